//! LeetCode 289: advance a matrix of 0s and 1s by one generation, in place.

fn main() -> Result<(), gliderun::MatrixError> {
    let mut board = vec![vec![0, 1, 0], vec![0, 0, 1], vec![1, 1, 1], vec![0, 0, 0]];
    gliderun::step(&mut board)?;
    assert_eq!(board, [[0, 0, 0], [1, 0, 1], [0, 1, 1], [0, 1, 0]]);
    board.iter().for_each(|row| println!("{row:?}"));
    Ok(())
}
