//! The baseline: the classic in-place answer, which marks changes with a cell's spare values.

const IS_BORN: i32 = 2;
const DIES: i32 = 3;

/// Advances `board` one generation of B3/S23 in place, with dead cells outside.
pub fn step(board: &mut [Vec<i32>]) {
    let height = board.len();
    let width = board.first().map_or(0, Vec::len);
    for y in 0..height {
        for x in 0..width {
            let mut live_in_block = 0;
            for row in &board[y.saturating_sub(1)..(y + 2).min(height)] {
                for &cell in &row[x.saturating_sub(1)..(x + 2).min(width)] {
                    // The odd values, 1 and DIES, are the cells that were live.
                    live_in_block += cell & 1;
                }
            }
            let cell = &mut board[y][x];
            let neighbours = live_in_block - *cell;
            if *cell == 1 && !(2..=3).contains(&neighbours) {
                *cell = DIES;
            } else if *cell == 0 && neighbours == 3 {
                *cell = IS_BORN;
            }
        }
    }
    for cell in board.iter_mut().flatten() {
        *cell = i32::from(*cell == 1 || *cell == IS_BORN);
    }
}

#[cfg(test)]
mod tests {
    use crate::{Rule, bounded, random};

    #[test]
    fn agrees_with_the_oracle() {
        let widen = |board: &bounded::Board| -> Vec<Vec<i32>> {
            board.iter().map(|row| row.iter().map(|&cell| cell.into()).collect()).collect()
        };
        for (width, height) in [(0, 0), (1, 1), (5, 1), (1, 5), (31, 17)] {
            let board = random::board(width, height, 0.5, 7);
            let mut marked = widen(&board);
            super::step(&mut marked);
            assert_eq!(marked, widen(&bounded::step(&board, Rule::LIFE, false)));
        }
    }
}
