//! Boards and settings that several sections use.

use gliderun::internals::InstructionSet;
use gliderun::{Edge, Resources, Size, Universe};
use gliderun_reference::random;

pub type Matrix = Vec<Vec<i32>>;

pub fn soup(width: usize, height: usize, seed: u64) -> Matrix {
    let board = random::board(width, height, 0.5, seed);
    board.into_iter().map(|row| row.into_iter().map(i32::from).collect()).collect()
}

pub fn from_matrix(matrix: &[Vec<i32>]) -> Universe {
    let size = Size::new(matrix[0].len() as u64, matrix.len() as u64);
    let mut universe = Universe::bounded(size, Edge::Dead, threads(1)).expect("the board fits");
    let mut loader = universe.loader();
    for (y, row) in (0..).zip(matrix) {
        for (x, &cell) in (0..).zip(row) {
            loader.add_run(x, y, cell as u64).expect("the cell is on the board");
        }
    }
    loader.finish();
    universe
}

pub fn same_cells(a: &Universe, b: &Universe) -> bool {
    a.runs().expect("it is small").eq(b.runs().expect("it is small"))
}

/// `BENCH_LANES=4` measures AVX2 on a processor that has AVX-512.
pub fn instructions() -> InstructionSet {
    let Ok(lanes) = std::env::var("BENCH_LANES") else { return InstructionSet::best() };
    let named = InstructionSet::all().into_iter().find(|set| set.lanes().to_string() == lanes);
    named.expect("BENCH_LANES is 2, 4 or 8")
}

pub fn threads(count: usize) -> Resources {
    Resources::default().with_threads(count).with_instruction_set(instructions())
}
