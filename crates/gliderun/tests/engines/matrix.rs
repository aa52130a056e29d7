//! The caller's own matrix.

use std::fmt::Debug;

use gliderun::internals::InstructionSet;
use gliderun::{Cell, Edge, Flat, MatrixError, Packed, Stepper, TwoState, step};
use gliderun_reference::bounded::{self, Board};
use gliderun_reference::{Grid, Rule, Table, random};
use proptest::prelude::*;

use crate::support::*;

/// Vectors, words, and rows that just have room for their halo.
const WIDTHS: &[usize] = &[2, 4, 8, 16, 32, 48, 64, 80, 126, 128, 256, 510, 976];
/// Vectors, and the sizes of the scratch.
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

/// A cell type of a user's own, with a field that stepping must leave alone.
#[derive(Clone, Debug, PartialEq)]
struct Square {
    is_live: bool,
    label: u8,
}

impl TwoState for Square {
    fn is_live(&self) -> bool {
        self.is_live
    }
    fn set_live(&mut self, live: bool) {
        self.is_live = live;
    }
}

fn check_mapped<T: gliderun::Element + PartialEq>(
    board: &Board,
    expected: &Board,
    stepper: Stepper,
    map: fn(u8) -> T,
) {
    let mapped = |board: &Board| -> Vec<Vec<T>> {
        board.iter().map(|row| row.iter().copied().map(map).collect()).collect()
    };
    let mut matrix = mapped(board);
    stepper.step(&mut matrix).unwrap();
    assert!(matrix == mapped(expected), "{} {stepper:?}", std::any::type_name::<T>());
}

/// Every bit that is no cell is set, in the rows and in `gap` integers after each.
fn check_packed<T>(
    board: &Board,
    expected: &Board,
    stepper: Stepper,
    is_msb_first: bool,
    gap: usize,
) where
    T: Cell + TryFrom<u128, Error: Debug> + PartialEq,
{
    let (width, bits) = (board[0].len(), 8 * size_of::<T>());
    let stride = width.div_ceil(bits) + gap;
    let integer = |row: &[u8], index: usize| -> T {
        let cell = |bit: usize| u128::from(*row.get(index * bits + bit).unwrap_or(&1));
        let place = |bit: usize| if is_msb_first { bits - 1 - bit } else { bit };
        (0..bits).map(|bit| cell(bit) << place(bit)).sum::<u128>().try_into().unwrap()
    };
    let pack = |board: &Board| -> Vec<T> {
        board.iter().flat_map(|row| (0..stride).map(|index| integer(row, index))).collect()
    };
    let mut integers = pack(board);
    let packed =
        if is_msb_first { Packed::msb_first } else { Packed::lsb_first }(&mut integers, width);
    stepper.step(&mut packed.with_stride(stride)).unwrap();
    assert!(integers == pack(expected), "packed {} {stepper:?}", std::any::type_name::<T>());
}

fn stepper_for(board: &Board, table: impl Into<Table>, grid: impl Into<Grid>) -> Stepper {
    Stepper::new().rule(rule_of_table(table)).topology(topology(grid, board))
}

fn check(
    width: usize,
    height: usize,
    table: impl Into<Table>,
    grid: impl Into<Grid>,
    generations: u64,
    threads: usize,
) {
    let (table, grid) = (table.into(), grid.into());
    let (width, height) = size_for(grid, width, height);
    let board = random::board(width, height, 0.5, (width * 31 + height) as u64);
    let expected = bounded::run(&board, table, grid, generations);
    check_types(
        &board,
        &expected,
        stepper_for(&board, table, grid).generations(generations).threads(threads),
    );
}

/// Bytes on every instruction set, and on each a different one of the other kinds of matrix.
fn check_types(board: &Board, expected: &Board, stepper: Stepper) {
    let seed = board.len() + board[0].len();
    for (index, set) in InstructionSet::all().into_iter().enumerate() {
        let (stepper, is_msb_first, gap) =
            (stepper.instruction_set(set), seed.is_multiple_of(3), seed % 5 / 4);
        check_type::<u8>(board, expected, stepper);
        match (seed + 3 * index) % 10 {
            0 => check_type::<i16>(board, expected, stepper),
            1 => check_type::<i32>(board, expected, stepper),
            2 => check_type::<u64>(board, expected, stepper),
            3 => check_type::<i128>(board, expected, stepper),
            4 => check_mapped(board, expected, stepper, |cell| cell == 1),
            5 => check_mapped(board, expected, stepper, |cell| Square {
                is_live: cell == 1,
                label: 7,
            }),
            6 => check_packed::<u8>(board, expected, stepper, is_msb_first, gap),
            7 => check_packed::<u16>(board, expected, stepper, is_msb_first, gap),
            8 => check_packed::<u64>(board, expected, stepper, is_msb_first, gap),
            _ => check_packed::<u128>(board, expected, stepper, is_msb_first, gap),
        }
    }
}

/// `board` after many generations, taken one at a time, which the other tests hold to the reference.
fn stepped_singly(board: &Board, stepper: Stepper, generations: u64) -> Board {
    let mut board = board.clone();
    (0..generations).for_each(|_| stepper.generations(1).threads(1).step(&mut board).unwrap());
    board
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
        width in around(WIDTHS), height in around(HEIGHTS), rule in any_table(), grid in any_grid(),
        generations in prop_oneof![0..4_u64, 4..20_u64],
    ) {
        check(width, height, rule, grid, generations, 1);
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_bad_cell_is_named_and_nothing_changes(
        (width, height) in prop_oneof![
            (around(WIDTHS), around(HEIGHTS)), (around(&[4096, 8192, 40_000]), 1..14_usize),
            (1..140_usize, around(&[6000])),
        ],
        place: usize, bit in 1..128_u32, wrap: bool,
        generations in prop::sample::select(&[0, 1, 1, 5, 500][..]),
    ) {
        let board = random::board(width, height, 0.5, place as u64);
        for set in InstructionSet::all() {
            let stepper = Stepper::new().generations(generations).edge(edge(wrap)).instruction_set(set);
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
    fn very_wide_rows_match(
        width in around(&[8192, 32_768, 49_152, 65_536]), height in 1..14_usize, rule in any_table(),
        grid in any_grid(), generations in 1..4_u64,
    ) {
        check(width, height, rule, grid, generations, 1);
    }

    #[test]
    fn passes_of_any_depth_match(
        width in 1..3000_usize, cells in 330_000..400_000_usize, rule in any_table(), grid in any_grid(),
        generations in 1..9_u64, place: usize,
    ) {
        check(width, cells / width.max(60), rule, grid, generations, 1);
        let board = random::board(width, cells / width.max(60), 0.5, 0);
        let edge = if grid == Grid::Cross { Edge::Cross } else { edge(grid != Grid::Dead) };
        let stepper = Stepper::new().generations(generations).edge(edge);
        check_refusal(&board, place, 2_u8, stepper);
        check_refusal(&board, place, -1_i32, stepper);
    }

    #[test]
    fn long_runs_on_the_stack_match(
        width in around(&[64, 128, 256]), height in around(&[32, 128]), rule in any_table(), grid in any_grid(),
        generations in 300..400_u64,
    ) {
        let (width, height) = size_for(grid, width, height);
        let board = random::board(width, height, 0.5, 0);
        let stepper = stepper_for(&board, rule, grid).generations(generations);
        check_types(&board, &stepped_singly(&board, stepper, generations), stepper);
    }

    #[test]
    fn each_board_of_a_batch_matches(
        (width, height) in prop_oneof![(around(&[2, 21, 32, 64]), 1..12_usize), (1..9_usize, around(&[256]))],
        count in 1..90_usize, reference in any_table(), grid in any_grid(), generations in 0..6_u64, place: usize,
    ) {
        let (width, height) = size_for(grid, width, height);
        let stack = random::board(width, height * count, 0.5, 0);
        let boards = stack.chunks(height).map(|board| bounded::run(&board.to_vec(), reference, grid, generations));
        let expected: Board = boards.flatten().collect();
        let stepper = stepper_for(&stack[..height].to_vec(), reference, grid).generations(generations);
        for set in InstructionSet::all() {
            let stepper = stepper.batch(height).instruction_set(set);
            check_type::<u8>(&stack, &expected, stepper);
            check_refusal(&stack, place, 2_i32, stepper);
        }
    }

    #[test]
    fn narrow_matrices_taller_than_a_block_match(
        width in 1..6_usize, height in 5600..9000_usize, rule in any_table(), grid in any_grid(),
        generations in prop::sample::select(&[1, 2, 3, 63, 65][..]),
    ) {
        check(width, height, rule, grid, generations, 1);
    }
}

#[test]
fn long_runs_in_the_rows_match() {
    for (width, height, wrap, name) in [
        (1024, 1024, true, "B3/S23"),
        (1203, 701, false, "B36/S23"),
        (4099, 259, true, "B013/S25"),
        (70_001, 11, false, "B3/S23"),
    ] {
        let board = random::board(width, height, 0.5, 0);
        let stepper = Stepper::new().generations(149).edge(edge(wrap)).rule(name.parse().unwrap());
        let expected = stepped_singly(&board, stepper, 149);
        check_types(&board, &expected, stepper);
        check_type::<i32>(&board, &expected, stepper);
        check_refusal(&board, width * (height - 3) + 4097, 3_u8, stepper);
    }
}

/// They are lent a window at a time.
#[test]
fn more_lines_than_the_stack_can_point_to_match() {
    let two_lanes = InstructionSet::all().into_iter().find(|set| set.lanes() == 2).unwrap();
    for (height, wrap) in [(9001, true), (8500, false)] {
        let board = random::board(1100, height, 0.5, 0);
        let stepper = Stepper::new().generations(90).edge(edge(wrap));
        let mut expected = board.clone();
        (0..9).for_each(|_| stepper.generations(10).step(&mut expected).unwrap());
        check_type::<u8>(&board, &expected, stepper.instruction_set(two_lanes));
    }
}

#[test]
fn threads_change_nothing() {
    check(2100, 1601, Rule::LIFE, true, 1, 3);
    check(40_001, 131, Rule::LIFE, Grid::Cross, 1, 2);
    check_refusal(&random::board(2100, 1601, 0.5, 0), 2100 * 1500, 2_u8, Stepper::new().threads(3));
    let board = random::board(1501, 2803, 0.5, 1);
    for (wrap, threads, name, generations) in [
        (false, 2, "B3/S23", 101),
        (true, 5, "B3/S23", 101),
        (true, 3, "B3/S23", 11),
        (false, 7, "B013/S25", 101),
    ] {
        let stepper =
            Stepper::new().generations(generations).edge(edge(wrap)).rule(name.parse().unwrap());
        let (expected, stepper) =
            (stepped_singly(&board, stepper, generations), stepper.threads(threads));
        check_type::<u8>(&board, &expected, stepper);
        check_packed::<u32>(&board, &expected, stepper, wrap, 1);
        let mut flat = board.concat();
        stepper.step(&mut Flat::new(&mut flat, 1501)).unwrap();
        assert!(flat == expected.concat());
        check_refusal(&board, 1501 * 1700 + 9, 7_u8, stepper);
    }
}

#[test]
fn a_panic_in_the_callback_leaves_cells() {
    for threads in [1, 2] {
        let mut board = random::board(1500, 1500, 0.5, 0);
        let (stepper, mut expected, mut reached) =
            (Stepper::new().threads(threads), board.clone(), 0);
        let run = std::panic::AssertUnwindSafe(|| {
            stepper.generations(u64::MAX).step_while(&mut board, |done| {
                reached = done;
                panic!("in the callback")
            })
        });
        assert!(std::panic::catch_unwind(run).is_err());
        stepper.generations(reached).step(&mut expected).unwrap();
        assert!(reached > 0 && board == expected);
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
    macro_rules! check_integers {
        ($($integer:ty),*) => { $(check_type::<$integer>(&board, &expected, Stepper::new());)* };
    }
    check_integers!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);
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

    assert!(matches!(step(&mut [vec![true], vec![]]), Err(MatrixError::Ragged { row: 1, .. })));

    // The shape is the graver fault, however far down, and whatever has been stepped by then.
    for (width, height, generations) in [(3, 20_000, 1), (900, 900, 1), (1200, 900, 500)] {
        let mut board = random::board(width, height, 0.5, 0);
        board[height - 9].pop();
        board[height - 7][0] = 2;
        let before = board.clone();
        let error = Stepper::new().generations(generations).step(&mut board);
        assert!(matches!(error, Err(MatrixError::Ragged { row, .. }) if row == height - 9));
        assert!(board == before);
    }

    let mut cells = [1_u8; 8];
    let error = Stepper::new().edge(Edge::Sphere).step(&mut Flat::new(&mut cells, 4)).unwrap_err();
    assert_eq!(error.to_string(), "a sphere is square, but the matrix is 4 wide and 2 high");
    let error =
        Stepper::new().topology("T4+1,3".parse().unwrap()).step(&mut Flat::new(&mut cells, 4));
    assert_eq!(
        error.unwrap_err().to_string(),
        "the matrix is 4 wide and 2 high, but the grid is T4+1,3"
    );
    let error = step(&mut Packed::lsb_first(&mut cells, 20)).unwrap_err();
    assert_eq!(error.to_string(), "row 2 has 16 cells, but the matrix is 20 wide");
    let error = step(&mut Packed::lsb_first(&mut cells, 20).with_stride(2)).unwrap_err();
    assert_eq!(error.to_string(), "rows of 20 cells overlap at a stride of 16");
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
