//! The Rust types that count as a matrix.

#[cfg(feature = "std")]
use std::{boxed::Box, vec::Vec};

use super::MatrixError;
use super::rows::{Grid, Rows};

/// A primitive integer type, in which 1 is a live cell and 0 a dead one.
///
/// This trait is sealed: only gliderun implements it.
pub trait Cell: sealed::Cell {}

/// One row of a [`Matrix`]: an array, `Vec`, boxed slice or mutable slice of any [`Cell`].
///
/// This trait is sealed: only gliderun implements it.
pub trait Row: sealed::Row {}

/// What [`step`](crate::step) takes: an array, `Vec` or slice of [`Row`]s, or a [`Flat`].
///
/// This trait is sealed: only gliderun implements it.
pub trait Matrix: sealed::Matrix {}

pub(super) mod sealed {
    use super::{Grid, MatrixError};

    pub trait Cell: bytemuck::Pod + Send {}

    pub trait Row: Send {
        type Cell: Cell;
        fn cells(&mut self) -> &mut [Self::Cell];
    }

    pub trait Matrix {
        /// Checks the shape, then lends the rows to `work`.
        fn with_grid<R>(
            &mut self,
            work: impl FnOnce(Grid<'_>) -> Result<R, MatrixError>,
        ) -> Result<R, MatrixError>;
    }
}

macro_rules! cells {
    ($($integer:ty),*) => {$(
        impl sealed::Cell for $integer {}
        impl Cell for $integer {}
    )*};
}
cells!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);

macro_rules! rows {
    ($([$($generics:tt)*] $row:ty),*) => {$(
        impl<T: Cell, $($generics)*> sealed::Row for $row {
            type Cell = T;
            fn cells(&mut self) -> &mut [T] {
                &mut self[..]
            }
        }
        impl<T: Cell, $($generics)*> Row for $row {}
    )*};
}
rows!([const N: usize] [T; N], [const N: usize] &mut [T; N], [] &mut [T]);
#[cfg(feature = "std")]
rows!([] Vec<T>, [] &mut Vec<T>, [] Box<[T]>);

macro_rules! nested {
    ($([$($generics:tt)*] $matrix:ty),*) => {$(
        impl<R: Row, $($generics)*> sealed::Matrix for $matrix {
            fn with_grid<O>(
                &mut self,
                work: impl FnOnce(Grid<'_>) -> Result<O, MatrixError>,
            ) -> Result<O, MatrixError> {
                work(Nested(&mut self[..]).grid()?)
            }
        }
        impl<R: Row, $($generics)*> Matrix for $matrix {}
    )*};
}
nested!([] [R], [const N: usize] [R; N]);
#[cfg(feature = "std")]
nested!([] Vec<R>, [] Box<[R]>);

impl<M: Matrix + ?Sized> sealed::Matrix for &mut M {
    fn with_grid<R>(
        &mut self,
        work: impl FnOnce(Grid<'_>) -> Result<R, MatrixError>,
    ) -> Result<R, MatrixError> {
        (**self).with_grid(work)
    }
}
impl<M: Matrix + ?Sized> Matrix for &mut M {}

struct Nested<'a, R>(&'a mut [R]);

impl<R: Row> Nested<'_, R> {
    fn grid(&mut self) -> Result<Grid<'_>, MatrixError> {
        let width = self.0.first_mut().map_or(0, |row| row.cells().len());
        for (y, row) in self.0.iter_mut().enumerate() {
            if row.cells().len() != width {
                return Err(MatrixError::ragged(y, row.cells().len(), width));
            }
        }
        Ok(Grid { width, height: self.0.len(), cell_size: size_of::<R::Cell>(), rows: self })
    }
}

impl<R: Row> Rows for Nested<'_, R> {
    fn row(&mut self, y: usize) -> &mut [u8] {
        bytemuck::cast_slice_mut(self.0[y].cells())
    }

    #[cfg(feature = "std")]
    fn bands(&mut self, height: usize) -> Vec<Box<dyn Rows + '_>> {
        self.0.chunks_mut(height).map(|band| Box::new(Nested(band)) as Box<dyn Rows>).collect()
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

impl<'a, T: Cell> Flat<'a, T> {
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

impl<T: Cell> sealed::Matrix for Flat<'_, T> {
    fn with_grid<R>(
        &mut self,
        work: impl FnOnce(Grid<'_>) -> Result<R, MatrixError>,
    ) -> Result<R, MatrixError> {
        let (length, width, stride) = (self.cells.len(), self.width, self.stride);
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
        let height = whole_rows + usize::from(rest > 0);
        work(Grid { rows: self, width, height, cell_size: size_of::<T>() })
    }
}
impl<T: Cell> Matrix for Flat<'_, T> {}

impl<T: Cell> Rows for Flat<'_, T> {
    fn row(&mut self, y: usize) -> &mut [u8] {
        bytemuck::cast_slice_mut(&mut self.cells[y * self.stride..][..self.width])
    }

    #[cfg(feature = "std")]
    fn bands(&mut self, height: usize) -> Vec<Box<dyn Rows + '_>> {
        let (width, stride) = (self.width, self.stride);
        let bands = self.cells.chunks_mut(height * stride);
        bands.map(|cells| Box::new(Flat { cells, width, stride }) as Box<dyn Rows>).collect()
    }
}
