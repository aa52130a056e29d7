//! The Rust types that count as a matrix.

#[cfg(feature = "std")]
use std::{boxed::Box, vec::Vec};

use super::element::{Element, sealed::Element as _};
use super::error::MatrixError;
use super::grid::Rows;
use super::table::Table;

/// One row of a [`Matrix`]: an array, `Vec`, boxed slice or mutable slice of any [`Element`].
///
/// This trait is sealed: only gliderun implements it.
pub trait Row: sealed::Row {}

/// What [`step`](crate::step) takes: an array, `Vec` or slice of [`Row`]s, a [`Flat`], or a
/// [`Packed`](crate::Packed).
///
/// This trait is sealed: only gliderun implements it.
pub trait Matrix: sealed::Matrix {}

pub(super) mod sealed {
    pub use crate::kernel::InstructionSet;
    pub use crate::matrix::grid::Grid;

    pub type Outcome = Result<u64, super::MatrixError>;

    pub trait Row: Send {
        type Element: super::Element;
        fn cells(&mut self) -> &mut [Self::Element];
    }

    pub trait Matrix {
        /// Lends the rows to `work`. Only rows of integers may yet prove to be invalid.
        fn with_grid(
            &mut self,
            instructions: InstructionSet,
            work: impl FnOnce(&mut Grid<'_>) -> Outcome,
        ) -> Outcome;
    }
}
use sealed::{Grid, InstructionSet, Outcome};

macro_rules! rows {
    ($([$($generics:tt)*] $row:ty),*) => {$(
        impl<T: Element, $($generics)*> sealed::Row for $row {
            type Element = T;
            fn cells(&mut self) -> &mut [T] {
                &mut self[..]
            }
        }
        impl<T: Element, $($generics)*> Row for $row {}
    )*};
}
rows!([const N: usize] [T; N], [const N: usize] &mut [T; N], [] &mut [T]);
#[cfg(feature = "std")]
rows!([] Vec<T>, [] &mut Vec<T>, [] Box<[T]>);

macro_rules! nested {
    ($([$($generics:tt)*] $matrix:ty),*) => {$(
        impl<R: Row, $($generics)*> sealed::Matrix for $matrix {
            fn with_grid(
                &mut self,
                instructions: InstructionSet,
                work: impl FnOnce(&mut Grid<'_>) -> Outcome,
            ) -> Outcome {
                work(&mut Nested(&mut self[..]).measured(instructions)?)
            }
        }
        impl<R: Row, $($generics)*> Matrix for $matrix {}
    )*};
}
nested!([] [R], [const N: usize] [R; N]);
#[cfg(feature = "std")]
nested!([] Vec<R>, [] Box<[R]>);

impl<M: Matrix + ?Sized> sealed::Matrix for &mut M {
    fn with_grid(
        &mut self,
        instructions: InstructionSet,
        work: impl FnOnce(&mut Grid<'_>) -> Outcome,
    ) -> Outcome {
        (**self).with_grid(instructions, work)
    }
}
impl<M: Matrix + ?Sized> Matrix for &mut M {}

struct Nested<'a, R>(&'a mut [R]);

impl<R: Row> Nested<'_, R> {
    #[inline(always)]
    fn measured(&mut self, instructions: InstructionSet) -> Result<Grid<'_>, MatrixError> {
        let width = self.0.first_mut().map_or(0, |row| row.cells().len());
        let grid = self.grid(width, self.0.len(), instructions);
        // Integers are checked as they are read, which saves a tall matrix a trip through memory.
        if (width == 0 || !R::Element::IS_INTEGER)
            && let Some(error) = grid.rows.fault(&grid.measures)
        {
            return Err(error);
        }
        Ok(grid)
    }
}

impl<R: Row> Table for Nested<'_, R> {
    type Element = R::Element;

    #[inline(always)]
    fn row(&mut self, y: usize) -> &mut [R::Element] {
        self.0[y].cells()
    }

    fn lend_rows<'a>(
        &'a mut self,
        first: usize,
        mut take: impl FnMut(&'a mut [R::Element]) -> Option<usize>,
    ) {
        lend_from(self.0.iter_mut(), first, |row| take(row.cells()));
    }

    #[cfg(feature = "std")]
    fn split(&mut self, height: usize) -> Vec<Box<dyn Rows + '_>> {
        self.0.chunks_mut(height).map(|band| Box::new(Nested(band)) as Box<dyn Rows>).collect()
    }
}

fn lend_from<T>(
    mut rows: impl Iterator<Item = T>,
    first: usize,
    mut take: impl FnMut(T) -> Option<usize>,
) {
    let (mut passed, mut wanted) = (0, Some(first));
    while let Some(y) = wanted {
        wanted = rows.nth(y - passed).and_then(&mut take);
        passed = y + 1;
    }
}

/// A matrix kept row after row in one buffer.
///
/// ```
/// let mut blinker = [0u8, 0, 0, 1, 1, 1, 0, 0, 0];
/// gliderun::step(&mut gliderun::Flat::new(&mut blinker, 3))?;
/// assert_eq!(blinker, [0, 1, 0, 0, 1, 0, 0, 1, 0]);
/// # Ok::<(), gliderun::MatrixError>(())
/// ```
#[derive(Debug)]
pub struct Flat<'a, T> {
    cells: &'a mut [T],
    width: usize,
    stride: usize,
}

impl<'a, T: Element> Flat<'a, T> {
    /// Rows of `width` cells with nothing between them.
    pub fn new(cells: &'a mut [T], width: usize) -> Self {
        Self::with_stride(cells, width, width)
    }

    /// Rows of `width` cells that start `stride` cells apart. What lies between rows is neither
    /// read nor written, and the buffer may end anywhere after the last row's last cell.
    pub fn with_stride(cells: &'a mut [T], width: usize, stride: usize) -> Self {
        Flat { cells, width, stride }
    }
}

/// The rows of `width` elements, `stride` apart, in a buffer of `length`.
pub(super) fn count_rows(length: usize, width: usize, stride: usize) -> Result<usize, MatrixError> {
    if stride < width {
        return Err(MatrixError::Overlapping { width, stride });
    }
    let (whole_rows, rest) = match stride {
        0 if length > 0 => return Err(MatrixError::ragged(0, length, 0)),
        0 => (0, 0),
        _ => (length / stride, length % stride),
    };
    if (1..width).contains(&rest) {
        return Err(MatrixError::ragged(whole_rows, rest, width));
    }
    Ok(whole_rows + usize::from(rest > 0))
}

impl<T: Element> sealed::Matrix for Flat<'_, T> {
    fn with_grid(
        &mut self,
        instructions: InstructionSet,
        work: impl FnOnce(&mut Grid<'_>) -> Outcome,
    ) -> Outcome {
        let height = count_rows(self.cells.len(), self.width, self.stride)?;
        work(&mut self.grid(self.width, height, instructions))
    }
}
impl<T: Element> Matrix for Flat<'_, T> {}

impl<T: Element> Table for Flat<'_, T> {
    type Element = T;

    #[inline(always)]
    fn row(&mut self, y: usize) -> &mut [T] {
        &mut self.cells[y * self.stride..][..self.width]
    }

    fn lend_rows<'a>(
        &'a mut self,
        first: usize,
        mut take: impl FnMut(&'a mut [T]) -> Option<usize>,
    ) {
        let width = self.width;
        lend_from(self.cells.chunks_mut(self.stride), first, |row| take(&mut row[..width]));
    }

    fn join(&mut self, count: usize, work: &mut dyn FnMut(&mut dyn Rows)) {
        if self.stride == self.width {
            work(&mut Flat::new(self.cells, count * self.width));
        }
    }

    #[cfg(feature = "std")]
    fn split(&mut self, height: usize) -> Vec<Box<dyn Rows + '_>> {
        let (width, stride) = (self.width, self.stride);
        let bands = self.cells.chunks_mut(height.saturating_mul(stride));
        bands.map(|cells| Box::new(Flat { cells, width, stride }) as Box<dyn Rows>).collect()
    }
}
