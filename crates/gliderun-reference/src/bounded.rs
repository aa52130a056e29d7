//! The oracle for bounded boards: read one buffer, write another.

use crate::{Grid, Table};

/// Rows of 0 and 1.
pub type Board = Vec<Vec<u8>>;

/// The next generation of `board`.
pub fn step(board: &Board, rule: impl Into<Table>, grid: impl Into<Grid>) -> Board {
    next_generation(board, &rule.into(), grid.into())
}

fn next_generation(board: &Board, table: &Table, grid: Grid) -> Board {
    let (width, height) = (board.first().map_or(0, Vec::len) as i64, board.len() as i64);
    let live = |x: i64, y: i64| -> bool {
        grid.cell((width, height), (x, y)).is_some_and(|(x, y)| board[y as usize][x as usize] == 1)
    };
    let next = |x: i64, y: i64| u8::from(table.next(|dx, dy| live(x + dx, y + dy)));
    (0..height).map(|y| (0..width).map(|x| next(x, y)).collect()).collect()
}

/// `board` after `generations` calls of [`step`].
pub fn run(
    board: &Board,
    rule: impl Into<Table>,
    grid: impl Into<Grid>,
    generations: u64,
) -> Board {
    let (table, grid) = (rule.into(), grid.into());
    (0..generations).fold(board.clone(), |board, _| step(&board, table, grid))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rule;

    #[test]
    fn a_glider_takes_its_known_step() {
        let board = vec![vec![0, 1, 0], vec![0, 0, 1], vec![1, 1, 1], vec![0, 0, 0]];
        assert_eq!(step(&board, Rule::LIFE, false), [[0, 0, 0], [1, 0, 1], [0, 1, 1], [0, 1, 0]]);
    }

    #[test]
    fn a_torus_carries_a_blinker_over_its_edge() {
        let board = vec![vec![0, 1, 1, 1], vec![0; 4], vec![0; 4], vec![0; 4]];
        let expected = [[0, 0, 1, 0], [0, 0, 1, 0], [0, 0, 0, 0], [0, 0, 1, 0]];
        assert_eq!(step(&board, Rule::LIFE, true), expected);
    }
}
