//! Making many cells live at once.

use std::vec;
use std::vec::Vec;

use super::Board;
use crate::base::big_int::BigInt;
use crate::base::bits::{self, low_mask};
use crate::base::error::Error;
use crate::base::geometry::{NEAR, Size, Word};
use crate::base::soup::Soup;
use crate::engines::dense::Dense;
use crate::resources::Resources;

/// Makes cells live far faster than [`Universe::set`](crate::Universe::set) does, and fastest in
/// reading order. Cells that are live already stay so.
///
/// Every method fails on a live cell outside a bounded board, on a coordinate beyond ±2^62, and
/// at the memory limit. The cells before that one are then live.
pub struct Loader<'a> {
    board: &'a mut Board,
    resources: Resources,
    /// On a bounded board, the row being collected and its cells: the dense engine takes whole rows.
    pending: Option<usize>,
    row: Vec<u64>,
}

impl<'a> Loader<'a> {
    pub(super) fn new(board: &'a mut Board, resources: Resources) -> Self {
        let length = if let Board::Bounded(dense) = board { dense.row_length() } else { 0 };
        Loader { board, resources, pending: None, row: vec![0; length] }
    }

    /// Makes `length` cells live, from `(x, y)` to the right.
    #[inline]
    pub fn add_run(&mut self, x: i64, y: i64, length: u64) -> Result<(), Error> {
        if length > 64 {
            self.check_room(x, y, length, 1)?;
        }
        for offset in (0..length).step_by(64) {
            let bits = low_mask((length - offset).min(64) as usize);
            self.add_word(Word { x: x + offset as i64, y, bits })?;
        }
        Ok(())
    }

    /// Makes the cell at `(x + 64 * j + i, y)` live for each set bit `i` of `words[j]`.
    #[inline]
    pub fn add_bits(&mut self, x: i64, y: i64, words: &[u64]) -> Result<(), Error> {
        for (offset, &bits) in (0..).step_by(64).zip(words) {
            self.add_word(Word { x: x.saturating_add(offset), y, bits })?;
        }
        Ok(())
    }

    /// Makes each cell of a rectangle at `(0, 0)` live with probability `density`. The same
    /// size, density and seed give the same cells on every machine and in every release.
    pub fn add_soup(&mut self, size: Size, density: f64, seed: u64) -> Result<(), Error> {
        let mut soup = Soup::new(density, seed)?;
        if size.width == 0 || size.height == 0 {
            return Ok(());
        }
        self.check_room(0, 0, size.width, size.height)?;
        for y in 0..size.height as i64 {
            for x in (0..size.width).step_by(64) {
                let bits = soup.next_word() & low_mask((size.width - x).min(64) as usize);
                self.add_word(Word { x: x as i64, y, bits })?;
            }
        }
        Ok(())
    }

    /// Ends the loading, as dropping the loader does.
    pub fn finish(self) {}

    /// Refuses at once a rectangle that could only fail after a long time.
    fn check_room(&self, x: i64, y: i64, width: u64, height: u64) -> Result<(), Error> {
        let (right, bottom) = (BigInt::from(x) + width - 1, BigInt::from(y) + height - 1);
        match &*self.board {
            Board::Bounded(dense) => super::locate(dense, right, bottom).map(drop),
            Board::Plane(_) if right.bits().max(bottom.bits()) > 62 => Err(TOO_FAR),
            Board::Plane(_) => super::plane::check_room(width, height, &self.resources),
        }
    }

    #[inline]
    fn add_word(&mut self, word: Word) -> Result<(), Error> {
        let Word { x, y, bits } = word;
        if bits == 0 {
            return Ok(());
        }
        if x.unsigned_abs().max(y.unsigned_abs()) >= NEAR as u64 {
            return Err(TOO_FAR);
        }
        let dense = match self.board {
            Board::Bounded(dense) => dense,
            Board::Plane(plane) => return plane.add_word(word, &self.resources),
        };
        let (left, right) = (x + i64::from(bits.trailing_zeros()), x + i64::from(bits.ilog2()));
        let size = dense.size();
        if left < 0 || right as u64 >= size.width || y as u64 >= size.height {
            let x = if left < 0 || y as u64 >= size.height { left } else { right };
            return Err(Error::OutsideBoard { x: x.into(), y: y.into(), size });
        }
        if self.pending != Some(y as usize) {
            flush(dense, self.pending.replace(y as usize), &mut self.row);
        }
        bits::merge(&mut self.row, left as usize, bits >> bits.trailing_zeros());
        Ok(())
    }
}

const TOO_FAR: Error = Error::TooLarge { limit: "cells are loaded less than 2^62 from the origin" };

fn flush(dense: &mut Dense, pending: Option<usize>, row: &mut [u64]) {
    if let Some(y) = pending {
        dense.merge_row(y, row);
        row.fill(0);
    }
}

impl Drop for Loader<'_> {
    fn drop(&mut self) {
        if let Board::Bounded(dense) = self.board {
            flush(dense, self.pending, &mut self.row);
        }
    }
}

impl core::fmt::Debug for Loader<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Loader").finish_non_exhaustive()
    }
}
