//! A matrix as rows of bytes, whatever its Rust type, so that the engine is compiled only once.

#[cfg(feature = "std")]
use std::{boxed::Box, vec::Vec};

use super::MatrixError;
use crate::kernel::cells;

pub trait Rows: Send {
    fn row(&mut self, y: usize) -> &mut [u8];

    /// Cuts the rows into bands of `height`; the last may be lower.
    #[cfg(feature = "std")]
    fn bands(&mut self, height: usize) -> Vec<Box<dyn Rows + '_>>;
}

/// Rows of equal length, with their measures.
pub struct Grid<'a> {
    pub rows: &'a mut dyn Rows,
    pub width: usize,
    pub height: usize,
    /// Bytes in one cell.
    pub cell_size: usize,
}

impl Grid<'_> {
    /// The error for the first cell of row `y` that is neither 0 nor 1.
    #[cold]
    pub fn bad_cell(&mut self, y: usize) -> MatrixError {
        let cells = self.rows.row(y).chunks_exact(self.cell_size);
        let column = cells.take_while(|cell| cells::value(cell) <= 1).count();
        MatrixError::NotBinary { row: y, column }
    }
}
