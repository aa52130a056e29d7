//! Undoing a pass over integers when a later cell proves bad.
//!
//! Checking first would take a second trip through memory. Instead, each block that is written
//! keeps its old bits in its own first cells, beside the new bits of the cells that this covers.
//! At the end, either those few cells are unpacked, or all the old ones are.

use core::ops::Range;

use bytemuck::{cast_slice, cast_slice_mut};

use crate::matrix::grid::{Area, Grid};

/// Where each block of a pass keeps its bits.
pub struct Journal {
    width: usize,
    stride: usize,
    /// The cells that are covered: the first of one row, or whole rows.
    rows: usize,
    columns: usize,
}

impl Journal {
    /// For blocks of up to `height` rows that lie `stride` words apart, and cells of `size` bytes.
    pub fn new(width: usize, height: usize, stride: usize, size: usize) -> Journal {
        let mut journal = Journal { width, stride, rows: 1, columns: width };
        let old_bytes = 8 * journal.length(height);
        let columns = (8 * old_bytes).div_ceil(8 * size - 1).next_multiple_of(64);
        if columns < width {
            return Journal { columns, ..journal };
        }
        journal.rows = old_bytes.div_ceil(width * size);
        while journal.rows * width * size < old_bytes + 8 * journal.length(journal.rows) {
            journal.rows += 1;
        }
        journal
    }

    /// Narrow rows share words, or their bits could outgrow their cells.
    fn length(&self, rows: usize) -> usize {
        if self.width <= 32 { rows.div_ceil(64 / self.width) } else { rows * self.stride }
    }

    /// The words of new bits.
    fn new_length(&self) -> usize {
        if self.columns < self.width { self.columns / 64 } else { self.length(self.rows) }
    }

    fn squeeze(&self, words: &mut [u64], rows: usize) {
        let (kept, rest) = words[..rows * self.stride].split_at_mut(self.length(rows));
        for (part, shift) in rest.chunks(kept.len()).zip((self.width..).step_by(self.width)) {
            kept.iter_mut().zip(part).for_each(|(word, row)| *word |= row << shift);
        }
    }

    fn spread(&self, words: &mut [u64], rows: usize) {
        let (kept, rest) = words[..rows * self.stride].split_at_mut(self.length(rows));
        for (part, shift) in rest.chunks_mut(kept.len()).zip((self.width..).step_by(self.width)) {
            kept.iter().zip(part).for_each(|(word, row)| *row = word >> shift);
        }
    }

    /// Records a block that has been written. Its `old` and `new` bits are lost.
    pub fn record(
        &self,
        grid: &mut Grid<'_>,
        block: Range<usize>,
        old: &mut [u64],
        new: &mut [u64],
    ) {
        self.squeeze(new, self.rows);
        self.squeeze(old, block.len());
        let records =
            [(0, &new[..self.new_length()]), (self.new_length(), &old[..self.length(block.len())])];
        for (offset, words) in records {
            let bytes: &[u8] = cast_slice(words);
            visit(grid, block.start, offset, bytes.len(), |kept, part| {
                kept.copy_from_slice(&bytes[part])
            });
        }
    }

    /// Unpacks the cells that the journal covers.
    pub fn commit(&self, grid: &mut Grid<'_>, block: Range<usize>, space: &mut [u64]) {
        fetch(grid, block.start, 0, &mut space[..self.new_length()]);
        self.spread(space, self.rows);
        let (rows, columns) = (block.start..block.start + self.rows, 0..self.columns);
        grid.write(&Area { rows, columns, stride: self.stride, ahead: 0 }, space);
    }

    /// Gives the block its old cells.
    pub fn undo(&self, grid: &mut Grid<'_>, block: Range<usize>, space: &mut [u64]) {
        fetch(grid, block.start, self.new_length(), &mut space[..self.length(block.len())]);
        self.spread(space, block.len());
        grid.write(&grid.area(block, self.stride), space);
    }
}

fn fetch(grid: &mut Grid<'_>, top: usize, offset: usize, words: &mut [u64]) {
    let bytes: &mut [u8] = cast_slice_mut(words);
    visit(grid, top, offset, bytes.len(), |kept, part| bytes[part].copy_from_slice(kept));
}

/// Shows `copy` the `length` bytes that start `offset` words into row `top` and run on into later
/// rows, a part at a time.
fn visit(
    grid: &mut Grid<'_>,
    top: usize,
    offset: usize,
    length: usize,
    mut copy: impl FnMut(&mut [u8], Range<usize>),
) {
    let row_length = grid.rows.bytes(top).len();
    let (mut y, mut skipped, mut done) =
        (top + 8 * offset / row_length, 8 * offset % row_length, 0);
    while done < length {
        let count = (row_length - skipped).min(length - done);
        copy(&mut grid.rows.bytes(y)[skipped..][..count], done..done + count);
        (y, skipped, done) = (y + 1, 0, done + count);
    }
}
