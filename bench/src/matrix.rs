//! The caller's `Vec<Vec<i32>>`, against the marker method.

use std::hint::black_box;

use gliderun::{Engine, Flat, Packed, Stepper};
use gliderun_reference::marker;

use crate::boards::{Matrix, from_matrix, instructions, same_cells, soup};
use crate::timing::{compare, comparison_header, header, percent, race, seconds, time};

/// Restores `boards` to `start`, then times `step` on each of them.
fn per_board(boards: &mut Vec<Matrix>, start: &Vec<Matrix>, step: impl Fn(&mut Matrix)) -> f64 {
    boards.clone_from(start);
    seconds(|| boards.iter_mut().for_each(|board| step(black_box(board)))) / start.len() as f64
}

fn step(board: &mut Matrix) {
    gliderun::step(board).expect("the board is valid");
}

fn flip(board: &mut Matrix) {
    for row in board {
        row.iter_mut().for_each(|cell| *cell ^= 1);
    }
}

pub fn run() {
    comparison_header();
    large();
    let small = [(4, 3), (3, 4), (8, 8), (25, 25), (65, 3), (65, 65), (256, 256)];
    for (width, height) in small.into_iter().chain([(1_000_000, 3), (3, 1_000_000)]) {
        // Many boards, so that the processor cannot learn one's branches.
        let count = (100_000 / (width * height)).clamp(1, 1000);
        let start: Vec<Matrix> = (0..count).map(|seed| soup(width, height, seed as u64)).collect();
        let [mut stepped, mut marked, mut flipped] = [(); 3].map(|()| start.clone());
        let [ours, theirs, flipping] = race(
            if count > 1 { 100 } else { 9 },
            [
                &mut || per_board(&mut stepped, &start, step),
                &mut || per_board(&mut marked, &start, |board| marker::step(board)),
                &mut || per_board(&mut flipped, &start, flip),
            ],
        );
        assert!(stepped == marked);
        compare(&format!("{width}x{height}, 1 generation"), ours, "marker method", theirs);
        if width * height > 1_000_000 {
            compare("the same", ours, "flipping each cell", flipping);
        }
    }
    println!();
    header(&["1000 generations", "Each", "The dense engine", "Share"]);
    [4096, 1024, 256].into_iter().for_each(against_dense);
}

fn against_dense(side: usize) {
    const GENERATIONS: u64 = 1000;
    let stepper = Stepper::new().generations(GENERATIONS).instruction_set(instructions());
    let nested = soup(side, side, 1);
    let bytes: Vec<u8> = nested.iter().flatten().map(|&cell| cell as u8).collect();
    let bools: Vec<bool> = bytes.iter().map(|&cell| cell == 1).collect();
    let pack = |bytes: &[u8]| -> Vec<u64> {
        let word =
            |cells: &[u8]| cells.iter().rev().fold(0, |word, &cell| word << 1 | u64::from(cell));
        bytes.chunks(64).map(word).collect()
    };
    let (words, mut universe) = (pack(&bytes), from_matrix(&nested));
    universe.set_engine(Engine::Dense).expect("it is bounded");

    /// Restores `board` to `start`, then times `run` on it.
    fn timed<T: Clone, E: std::fmt::Debug>(
        board: &mut T,
        start: &T,
        run: impl Fn(&mut T) -> Result<(), E>,
    ) -> f64 {
        board.clone_from(start);
        seconds(|| run(board).expect("the board is valid")) / GENERATIONS as f64
    }
    let mut ends = (universe.clone(), nested.clone(), bytes.clone(), bools.clone(), words.clone());
    let [dense, times @ ..] = race(
        7,
        [
            &mut || timed(&mut ends.0, &universe, |board| board.advance(GENERATIONS)),
            &mut || timed(&mut ends.1, &nested, |board| stepper.step(board)),
            &mut || timed(&mut ends.2, &bytes, |cells| stepper.step(&mut Flat::new(cells, side))),
            &mut || timed(&mut ends.3, &bools, |cells| stepper.step(&mut Flat::new(cells, side))),
            &mut || {
                timed(&mut ends.4, &words, |words| {
                    stepper.step(&mut Packed::lsb_first(words, side))
                })
            },
        ],
    );
    assert!(same_cells(&ends.0, &from_matrix(&ends.1)));
    assert!(ends.1.iter().flatten().zip(&ends.2).all(|(&a, &b)| a == i32::from(b)));
    assert!(ends.3.iter().zip(&ends.2).all(|(&a, &b)| u8::from(a) == b) && pack(&ends.2) == ends.4);
    for (kind, ours) in ["`Vec<Vec<i32>>`", "flat `u8`", "flat `bool`", "packed"].iter().zip(times)
    {
        println!(
            "| {side}x{side} {kind} | {} | {} | {} |",
            time(ours),
            time(dense),
            percent(dense / ours)
        );
    }
}

fn large() {
    const GENERATIONS: u64 = 1000;
    let start = vec![soup(4096, 4096, 1)];
    let [mut stepped, mut marked, mut flipped, mut far] = [(); 4].map(|()| start.clone());
    let many = Stepper::new().generations(GENERATIONS);
    let [once, marking, flipping, long] = race(
        9,
        [
            &mut || per_board(&mut stepped, &start, step),
            &mut || per_board(&mut marked, &start, |board| marker::step(board)),
            &mut || per_board(&mut flipped, &start, flip),
            &mut || per_board(&mut far, &start, |board| many.step(board).expect("it is valid")),
        ],
    );
    assert!(stepped == marked);
    let mut universe = from_matrix(&start[0]);
    universe.advance(GENERATIONS).expect("a bounded board cannot fail");
    assert!(same_cells(&universe, &from_matrix(&far[0])));

    compare("4096x4096, 1 generation", once, "marker method", marking);
    compare("the same", once, "flipping each cell", flipping);
    compare(
        "4096x4096, each of 1000 generations",
        long / GENERATIONS as f64,
        "marker method",
        marking,
    );
}
