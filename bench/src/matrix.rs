//! The caller's `Vec<Vec<i32>>`, against the marker method.

use std::hint::black_box;

use gliderun::Stepper;
use gliderun_reference::{marker, random};

use crate::dense;
use crate::timing::{compare, comparison_header, race, seconds};

type Matrix = Vec<Vec<i32>>;

pub fn soup(width: usize, height: usize, seed: u64) -> Matrix {
    let board = random::board(width, height, 0.5, seed);
    board.into_iter().map(|row| row.into_iter().map(i32::from).collect()).collect()
}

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
        let (mut stepped, mut marked) = (start.clone(), start.clone());
        let [ours, theirs] = race(
            if count > 1 { 100 } else { 9 },
            [&mut || per_board(&mut stepped, &start, step), &mut || {
                per_board(&mut marked, &start, |board| marker::step(board))
            }],
        );
        assert!(stepped == marked);
        compare(&format!("{width}x{height}, 1 generation"), ours, "marker method", theirs);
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
    let mut universe = dense::from_matrix(&start[0]);
    universe.advance(GENERATIONS).expect("a bounded board cannot fail");
    assert!(dense::same_cells(&universe, &dense::from_matrix(&far[0])));

    compare("4096x4096, 1 generation", once, "marker method", marking);
    compare("the same", once, "flipping each cell", flipping);
    compare(
        "4096x4096, each of 1000 generations",
        long / GENERATIONS as f64,
        "marker method",
        marking,
    );
}
