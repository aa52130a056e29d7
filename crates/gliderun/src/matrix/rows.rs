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
    /// Lends the grid to `work` as bands of `band_height` rows; the last may be lower.
    #[cfg(feature = "std")]
    pub fn with_bands<R>(self, band_height: usize, work: impl FnOnce(Vec<Grid<'_>>) -> R) -> R {
        let Grid { rows, width, height, cell_size } = self;
        let mut bands = rows.bands(band_height);
        let grids = bands.iter_mut().zip((0..height).step_by(band_height)).map(|(rows, y)| Grid {
            rows: &mut **rows,
            width,
            height: band_height.min(height - y),
            cell_size,
        });
        work(grids.collect())
    }

    /// The error for the first cell of row `y` that is neither 0 nor 1.
    #[cold]
    pub fn bad_cell(&mut self, y: usize) -> MatrixError {
        let cells = self.rows.row(y).chunks_exact(self.cell_size);
        let column = cells.take_while(|cell| cells::value(cell) <= 1).count();
        MatrixError::NotBinary { row: y, column }
    }
}
