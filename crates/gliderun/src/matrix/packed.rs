//! A matrix that the caller keeps as bits.

#[cfg(feature = "std")]
use std::{boxed::Box, vec::Vec};

use bytemuck::{cast_slice, cast_slice_mut};

use super::containers::sealed::{self, Outcome};
use super::containers::{Matrix, count_rows};
use super::element::Cell;
use super::error::MatrixError;
use super::grid::{Area, Grid, Invalid, Measures, Rows};
use crate::base::bits::low_mask;
use crate::kernel::InstructionSet;

/// A matrix at one bit a cell, row after row in one buffer of integers. Each row starts a new
/// integer. Bits beyond the width, and integers between rows, are left as they are.
///
/// ```
/// let mut display = [0b0000_0000_u8, 0b1110_0000, 0b0000_0000];
/// gliderun::step(&mut gliderun::Packed::msb_first(&mut display, 8))?;
/// assert_eq!(display, [0b0100_0000; 3]);
/// # Ok::<(), gliderun::MatrixError>(())
/// ```
#[derive(Debug)]
pub struct Packed<'a> {
    bytes: &'a mut [u8],
    order: Order,
    width: usize,
    /// In integers.
    stride: usize,
}

#[derive(Clone, Copy, Debug)]
struct Order {
    /// Bytes in one integer.
    size: usize,
    is_msb_first: bool,
}

impl Order {
    /// Cells `8 * n` and on are in byte `n ^ self.swap()` of their row.
    fn swap(self) -> usize {
        if self.is_msb_first == cfg!(target_endian = "little") { self.size - 1 } else { 0 }
    }

    /// Turns eight bytes, in the order of their cells, into a word of cells; or back.
    #[inline(always)]
    fn convert(self, word: u64) -> u64 {
        if self.is_msb_first { u64::from_be(word).reverse_bits() } else { u64::from_le(word) }
    }

    /// The cells of `row` from byte `first` on, of which `count` bytes are wanted.
    #[inline(always)]
    fn load(self, row: &[u8], first: usize, count: usize) -> u64 {
        let mut bytes = [0; 8];
        (first..first + count).zip(&mut bytes).for_each(|(n, byte)| *byte = row[n ^ self.swap()]);
        self.convert(u64::from_ne_bytes(bytes))
    }

    #[inline(always)]
    fn store(self, row: &mut [u8], first: usize, count: usize, word: u64) {
        let bytes = self.convert(word).to_ne_bytes();
        (first..first + count).zip(bytes).for_each(|(n, byte)| row[n ^ self.swap()] = byte);
    }
}

impl<'a> Packed<'a> {
    /// Rows of `width` cells, with the leftmost in an integer's highest bit: as most displays, PBM
    /// files and NumPy's `packbits` have them.
    pub fn msb_first<T: Cell>(integers: &'a mut [T], width: usize) -> Self {
        Self::new(integers, width, true)
    }

    /// Rows of `width` cells, with the leftmost in an integer's lowest bit.
    pub fn lsb_first<T: Cell>(integers: &'a mut [T], width: usize) -> Self {
        Self::new(integers, width, false)
    }

    /// Sets the integers from one row's start to the next.
    pub fn with_stride(self, stride: usize) -> Self {
        Packed { stride, ..self }
    }

    fn new<T: Cell>(integers: &'a mut [T], width: usize, is_msb_first: bool) -> Self {
        let order = Order { size: size_of::<T>(), is_msb_first };
        Packed {
            bytes: cast_slice_mut(integers),
            order,
            width,
            stride: width.div_ceil(8 * order.size),
        }
    }

    fn height(&self) -> Result<usize, MatrixError> {
        let (size, width) = (self.order.size, self.width);
        let cells = |integers: usize| integers.saturating_mul(8 * size);
        count_rows(self.bytes.len() / size, width.div_ceil(8 * size), self.stride).map_err(
            |error| match error {
                MatrixError::Ragged { row, length, .. } => {
                    MatrixError::ragged(row, cells(length), width)
                }
                _ => MatrixError::Overlapping { width, stride: cells(self.stride) },
            },
        )
    }

    fn row(&mut self, y: usize) -> &mut [u8] {
        &mut self.bytes[y * self.stride * self.order.size..]
    }
}

impl sealed::Matrix for Packed<'_> {
    fn with_grid(
        &mut self,
        instructions: InstructionSet,
        work: impl FnOnce(&mut Grid<'_>) -> Outcome,
    ) -> Outcome {
        let measures = Measures {
            width: self.width,
            height: self.height()?,
            integer_size: None,
            instructions,
        };
        work(&mut Grid { rows: self, measures })
    }
}
impl Matrix for Packed<'_> {}

impl Rows for Packed<'_> {
    fn read(&mut self, measures: &Measures, area: &Area, words: &mut [u64]) -> Result<(), Invalid> {
        let (order, first) = (self.order, area.columns.start / 8);
        let (whole, rest) = (area.columns.len() / 64, area.columns.len() % 64);
        measures.instructions.vectorize(
            #[inline(always)]
            || {
                for (y, words) in area.rows.clone().zip(words.chunks_mut(area.stride)) {
                    let (row, (words, last)) = (self.row(y), words.split_at_mut(whole));
                    if order.swap() == 0 {
                        let bytes: &[[u8; 8]] = cast_slice(&row[first..][..8 * whole]);
                        for (word, &bytes) in words.iter_mut().zip(bytes) {
                            *word = order.convert(u64::from_ne_bytes(bytes));
                        }
                    } else {
                        (first..)
                            .step_by(8)
                            .zip(words)
                            .for_each(|(n, word)| *word = order.load(row, n, 8));
                    }
                    if rest > 0 {
                        last[0] =
                            order.load(row, first + 8 * whole, rest.div_ceil(8)) & low_mask(rest);
                    }
                }
            },
        );
        Ok(())
    }

    fn write(&mut self, measures: &Measures, area: &Area, words: &[u64]) {
        let (order, first) = (self.order, area.columns.start / 8);
        let (whole, rest) = (area.columns.len() / 64, area.columns.len() % 64);
        measures.instructions.vectorize(
            #[inline(always)]
            || {
                for (y, words) in area.rows.clone().zip(words.chunks(area.stride)) {
                    let (row, (words, last)) = (self.row(y), words.split_at(whole));
                    if order.swap() == 0 {
                        let bytes: &mut [[u8; 8]] = cast_slice_mut(&mut row[first..][..8 * whole]);
                        for (&word, bytes) in words.iter().zip(bytes) {
                            *bytes = order.convert(word).to_ne_bytes();
                        }
                    } else {
                        (first..)
                            .step_by(8)
                            .zip(words)
                            .for_each(|(n, &word)| order.store(row, n, 8, word));
                    }
                    if rest > 0 {
                        let (first, count, inside) =
                            (first + 8 * whole, rest.div_ceil(8), low_mask(rest));
                        let word = order.load(row, first, count) & !inside | last[0] & inside;
                        order.store(row, first, count, word);
                    }
                }
            },
        );
    }

    #[cfg(feature = "std")]
    fn bands(&mut self, height: usize) -> Vec<Box<dyn Rows + '_>> {
        let Packed { order, width, stride, .. } = *self;
        let bands = self.bytes.chunks_mut(height.saturating_mul(stride).saturating_mul(order.size));
        bands
            .map(|bytes| Box::new(Packed { bytes, order, width, stride }) as Box<dyn Rows>)
            .collect()
    }
}
