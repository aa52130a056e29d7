//! The oracle for bounded boards: read one buffer, write another.

use crate::{NEIGHBOURS, Rule};

/// Rows of 0 and 1.
pub type Board = Vec<Vec<u8>>;

/// The next generation of `board`, on a torus if `wrap`, else among dead cells.
pub fn step(board: &Board, rule: Rule, wrap: bool) -> Board {
    let height = board.len() as i64;
    let width = board.first().map_or(0, Vec::len) as i64;
    let live = |x: i64, y: i64| -> bool {
        if (0..width).contains(&x) && (0..height).contains(&y) {
            board[y as usize][x as usize] == 1
        } else {
            wrap && board[y.rem_euclid(height) as usize][x.rem_euclid(width) as usize] == 1
        }
    };
    let next = |x: i64, y: i64| -> u8 {
        let neighbours = NEIGHBOURS.iter().map(|(dx, dy)| u32::from(live(x + dx, y + dy))).sum();
        u8::from(rule.next(live(x, y), neighbours))
    };
    (0..height).map(|y| (0..width).map(|x| next(x, y)).collect()).collect()
}

/// `board` after `generations` calls of [`step`].
pub fn run(board: &Board, rule: Rule, wrap: bool, generations: u64) -> Board {
    (0..generations).fold(board.clone(), |board, _| step(&board, rule, wrap))
}

#[cfg(test)]
mod tests {
    use super::*;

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
