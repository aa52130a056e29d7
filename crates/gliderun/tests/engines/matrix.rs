//! The caller's own matrix.

use std::fmt::Debug;

use gliderun::internals::InstructionSet;
use gliderun::{Cell, Edge, Flat, MatrixError, Stepper, step};
use gliderun_reference::bounded::{self, Board};
use gliderun_reference::{Rule, random};
use proptest::prelude::*;

use crate::support::{any_rule, around, edge, rule, seeded};

/// Vectors, words, and planes that fill or divide a strip.
const WIDTHS: &[usize] = &[2, 4, 8, 16, 32, 48, 64, 80, 128, 208, 256, 464, 512, 976];
/// Bands, buffers and the ring.
const HEIGHTS: &[usize] = &[2, 6, 8, 16, 64, 128];

fn convert<T: TryFrom<u8, Error: Debug>>(board: &Board) -> Vec<Vec<T>> {
    board.iter().map(|row| row.iter().map(|&cell| cell.try_into().unwrap()).collect()).collect()
}

fn check_type<T>(board: &Board, expected: &Board, stepper: Stepper)
where
    T: Cell + TryFrom<u8, Error: Debug> + PartialEq,
{
    let mut matrix = convert::<T>(board);
    stepper.step(&mut matrix).unwrap();
    assert!(matrix == convert::<T>(expected), "{} {stepper:?}", std::any::type_name::<T>());
}

fn check(
    width: usize,
    height: usize,
    reference: Rule,
    wrap: bool,
    generations: u64,
    threads: usize,
) {
    let board = random::board(width, height, 0.5, (width * 31 + height) as u64);
    let expected = bounded::run(&board, reference, wrap, generations);
    let stepper = Stepper::new().generations(generations).rule(rule(reference)).edge(edge(wrap));
    for set in InstructionSet::all() {
        let stepper = stepper.threads(threads).instruction_set(set);
        check_type::<u8>(&board, &expected, stepper);
        match (width + height) % 4 {
            0 => check_type::<i16>(&board, &expected, stepper),
            1 => check_type::<i32>(&board, &expected, stepper),
            2 => check_type::<u64>(&board, &expected, stepper),
            _ => check_type::<i128>(&board, &expected, stepper),
        }
    }
}

/// Puts `bad` at one place and a 2 at the last, and expects the first of them to be named.
fn check_refusal<T>(board: &Board, place: usize, bad: T, stepper: Stepper)
where
    T: Cell + TryFrom<u8, Error: Debug> + PartialEq,
{
    let (width, height) = (board[0].len(), board.len());
    let (y, x) = (place / width % height, place % width);
    let mut matrix = convert::<T>(board);
    (matrix[height - 1][width - 1], matrix[y][x]) = (2.try_into().unwrap(), bad);
    let before = matrix.clone();
    let error = stepper.step(&mut matrix).unwrap_err();
    assert!(
        matches!(error, MatrixError::NotBinary { row, column, .. } if (row, column) == (y, x)),
        "{error}"
    );
    assert!(matrix == before);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn matches_the_reference(
        width in around(WIDTHS), height in around(HEIGHTS), rule in any_rule(), wrap: bool,
        generations in prop_oneof![0..4_u64, 4..20_u64],
    ) {
        check(width, height, rule, wrap, generations, 1);
    }

    #[test]
    fn a_bad_cell_is_named_and_nothing_changes(
        (width, height) in prop_oneof![
            (around(WIDTHS), around(HEIGHTS)), (around(&[4096, 8192, 30_000]), 1..5_usize),
            (1..65_usize, around(&[1024, 2048])),
        ],
        place: usize, bit in 1..128_u32, wrap: bool,
    ) {
        let board = random::board(width, height, 0.5, place as u64);
        for set in InstructionSet::all() {
            let stepper = Stepper::new().edge(edge(wrap)).instruction_set(set);
            check_refusal(&board, place, 2_u8 << (bit % 7), stepper);
            check_refusal(&board, place, -1_i16, stepper);
            check_refusal(&board, place, 1 | 2_i32 << (bit % 31), stepper);
            check_refusal(&board, place, 2_u64 << (bit % 63), stepper);
            check_refusal(&board, place, 1_u128 << bit, stepper);
        }
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn rows_longer_than_a_chunk_match(
        width in around(&[4096, 8192, 40_000]), height in 1..6_usize, rule in any_rule(), wrap: bool,
        generations in 1..4_u64,
    ) {
        check(width, height, rule, wrap, generations, 1);
    }

    #[test]
    fn rows_that_end_near_the_end_of_a_strip_match(
        width in prop::sample::select(&[464, 976, 2000, 4048][..]), off in 0..128_usize,
        height in 1..40_usize, rule in any_rule(), wrap: bool, generations in 1..10_u64,
    ) {
        check(width + off - 64, height, rule, wrap, generations, 1);
    }

    #[test]
    fn one_generation_of_long_rows_matches(
        width in around(&[1024, 1088, 1536, 4096, 32_768]), height in around(&[32]),
        rule in any_rule(), wrap: bool, place: usize,
    ) {
        check(width, height, rule, wrap, 1, 1);
        let (board, stepper) = (random::board(width, height, 0.5, 0), Stepper::new().edge(edge(wrap)));
        check_refusal(&board, place, 2_u8, stepper);
        check_refusal(&board, place, -1_i32, stepper);
    }

    #[test]
    fn each_board_of_a_batch_matches(
        (width, height) in prop_oneof![(around(&[2, 21, 32, 64]), 1..12_usize), (1..9_usize, around(&[256]))],
        count in 1..90_usize, reference in any_rule(), wrap: bool, generations in 0..6_u64, place: usize,
    ) {
        let stack = random::board(width, height * count, 0.5, 0);
        let boards = stack.chunks(height).map(|board| bounded::run(&board.to_vec(), reference, wrap, generations));
        let expected: Board = boards.flatten().collect();
        let stepper = Stepper::new().generations(generations).rule(rule(reference)).edge(edge(wrap));
        for set in InstructionSet::all() {
            let stepper = stepper.batch(height).instruction_set(set);
            check_type::<u8>(&stack, &expected, stepper);
            check_refusal(&stack, place, 2_i32, stepper);
        }
    }

    #[test]
    fn narrow_matrices_taller_than_a_block_match(
        width in 1..12_usize, height in around(&[896, 1024, 1792, 2044]), rule in any_rule(), wrap: bool,
        generations in prop::sample::select(&[1, 2, 63, 64, 65, 130][..]),
    ) {
        check(width, height, rule, wrap, generations, 1);
    }
}

#[test]
fn the_deepest_passes_and_those_behind_the_packing_match() {
    for (width, height, generations) in
        [(65, 9001, 1), (2100, 321, 1), (1300, 642, 2), (600, 865, 8), (40_000, 130, 2)]
    {
        check(width, height, Rule::LIFE, height % 2 == 0, generations, 1);
        let board = random::board(width, height, 0.5, 0);
        check_refusal(&board, width * (height - 9), 3_u8, Stepper::new());
    }
    check(470, 1160, Rule::LIFE, false, 25, 1);
    check(67, 1153, Rule { birth: 0b1001, survival: 0b1_0000_1100 }, true, 49, 1);
}

#[test]
fn threads_change_nothing() {
    check(2100, 3001, Rule::LIFE, true, 1, 3);
    check_refusal(&random::board(2100, 3001, 0.5, 0), 2100 * 2900, 2_u8, Stepper::new().threads(3));
    let board = random::board(1501, 2803, 0.5, 1);
    for (wrap, threads, name) in [(false, 2, "B3/S23"), (true, 5, "B3/S23"), (false, 7, "B013/S25")]
    {
        let stepper = Stepper::new().generations(61).edge(edge(wrap)).rule(name.parse().unwrap());
        let mut expected = board.clone();
        stepper.step(&mut expected).unwrap();
        check_type::<u8>(&board, &expected, stepper.threads(threads));
        let mut flat = board.concat();
        stepper.threads(threads).step(&mut Flat::new(&mut flat, 1501)).unwrap();
        assert!(flat == expected.concat());
        check_refusal(&board, 1501 * 1700 + 9, 7_u8, stepper.threads(threads));
    }
}

#[test]
fn a_batch_is_shared_among_threads() {
    for (side, count) in [(32, 1001), (300, 11)] {
        let stack = random::board(side, side * count, 0.5, 0);
        let (stepper, mut expected) = (Stepper::new().generations(40), stack.clone());
        expected.chunks_mut(side).for_each(|board| stepper.step(board).unwrap());
        let batch = stepper.batch(side).threads(3);
        check_type::<u8>(&stack, &expected, batch);
        check_refusal(&stack, side * side * (count - 1), 2_u8, batch);
        let error = batch.step(&mut expected[1..]);
        assert!(matches!(error, Err(MatrixError::UnevenBatch { .. })));
    }
}

#[test]
fn extreme_shapes_match() {
    for (width, height) in
        [(0, 0), (0, 3), (1, 1), (2, 2), (900, 1), (1, 900), (1_000_000, 3), (3, 1_000_000)]
    {
        let board = random::board(width, height, 0.5, 3);
        for wrap in [false, true] {
            let expected = bounded::step(&board, Rule::LIFE, wrap);
            check_type::<i32>(&board, &expected, Stepper::new().edge(edge(wrap)));
        }
    }
}

#[test]
fn every_kind_of_matrix_is_taken() {
    const START: [[i32; 3]; 3] = [[0, 0, 0], [1, 1, 1], [0, 0, 0]];
    const NEXT: [[i32; 3]; 3] = [[0, 1, 0]; 3];
    let mut array = START;
    step(&mut array).unwrap();
    assert_eq!(array, NEXT);
    step(&mut array[..]).unwrap();
    assert_eq!(array, START);
    step(&mut array.each_mut().map(|row| &mut row[..])).unwrap();
    assert_eq!(array, NEXT);
    step(&mut array.iter_mut().collect::<Vec<_>>()).unwrap();
    assert_eq!(array, START);
    let mut boxed: Box<[Box<[i32]>]> = START.iter().map(|row| row[..].into()).collect();
    step(&mut boxed).unwrap();
    assert_eq!(boxed.concat(), NEXT.concat());

    let board = random::board(70, 9, 0.5, 0);
    let expected = bounded::step(&board, Rule::LIFE, false);
    macro_rules! check_types {
        ($($integer:ty),*) => { $(check_type::<$integer>(&board, &expected, Stepper::new());)* };
    }
    check_types!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);
}

#[test]
fn a_stride_leaves_the_gaps_alone() {
    for width in [5, 100] {
        let board = random::board(width, 7, 0.5, 0);
        let mut cells = board.join(&[9, 9, 9][..]);
        Stepper::new()
            .generations(3)
            .step(&mut Flat::with_stride(&mut cells, width, width + 3))
            .unwrap();
        assert_eq!(cells, bounded::run(&board, Rule::LIFE, false, 3).join(&[9, 9, 9][..]));
    }
}

#[test]
fn bad_shapes_are_named() {
    let mut ragged = vec![vec![1, 1, 1], vec![1, 1, 1], vec![1, 1]];
    let error = step(&mut ragged).unwrap_err();
    assert!(matches!(error, MatrixError::Ragged { row: 2, column: 2, .. }));
    assert_eq!(error.to_string(), "row 2 has 2 cells, but the matrix is 3 wide");
    assert_eq!(ragged.concat(), [1; 8]);
    assert!(matches!(
        step(&mut [vec![], vec![1]]),
        Err(MatrixError::Ragged { row: 1, column: 0, .. })
    ));

    let mut cells = [1_u8; 8];
    let error = step(&mut Flat::new(&mut cells, 3));
    assert!(matches!(error, Err(MatrixError::Ragged { row: 2, column: 2, .. })));
    let error = step(&mut Flat::with_stride(&mut cells, 4, 2));
    assert!(matches!(error, Err(MatrixError::Overlapping { width: 4, stride: 2, .. })));
    assert!(step(&mut Flat::new(&mut cells, 0)).is_err());
    assert_eq!(cells, [1; 8]);
}

#[test]
fn birth_from_nothing_is_not_emulated() {
    let mut torus = [[0; 2]; 2];
    Stepper::new().rule("B0/S".parse().unwrap()).edge(Edge::Wrap).step(&mut torus).unwrap();
    assert_eq!(torus, [[1; 2]; 2]);
}

#[test]
fn a_stopped_call_leaves_the_generation_it_reports() {
    for (width, height, threads) in [(30, 600, 1), (9, 3000, 1), (700, 700, 1), (1500, 1500, 2)] {
        let mut stopped = random::board(width, height, 0.5, 5);
        let mut expected = stopped.clone();
        let stepper = Stepper::new().edge(Edge::Wrap).threads(threads);
        let done = stepper.generations(u64::MAX).step_while(&mut stopped, |_| false).unwrap();
        stepper.generations(done).step(&mut expected).unwrap();
        assert!(done > 0 && stopped == expected);
    }
}
