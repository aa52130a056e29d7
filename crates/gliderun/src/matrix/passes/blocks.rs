//! One pass down a band of rows. Each block of them is packed, stepped and unpacked while it is in
//! the cache, with `depth` old rows on either side, which the errors from the cut just fail to cross.

use core::ops::Range;

use super::journal::Journal;
use crate::kernel::rows::{self, Shape};
use crate::matrix::grid::{Area, Grid, Invalid, Measures};
use crate::matrix::scratch::take;
use crate::rule::Rule;
use crate::topology::{Beyond, Topology};

/// The cells left and right of a row of the whole matrix.
pub type Sides<'a> = &'a (dyn Fn(isize) -> [bool; 2] + Sync);

pub struct Pass<'a> {
    pub rule: &'a Rule,
    pub depth: usize,
    pub columns: Range<usize>,
    /// The most rows that are stepped together.
    pub shape: Shape,
    /// Used if the shape's sides are given; the depth is then 1.
    pub sides: Sides<'a>,
    /// The rows beyond a twisted top and bottom, at their full width.
    pub ends: Option<[&'a [u64]; 2]>,
    /// Whether the cells are yet to be checked, and so blocks keep a [`Journal`].
    pub is_unchecked: bool,
}

/// The old rows just outside a band: `depth` of them, or none at a dead edge.
#[derive(Clone, Copy)]
pub struct Outside<'a> {
    pub above: &'a [u64],
    pub below: &'a [u64],
    /// The band's first row in the whole matrix.
    pub top: usize,
}

impl Pass<'_> {
    /// The words that [`Self::run`] needs for blocks of `shape`.
    pub fn space(shape: &Shape) -> usize {
        2 * shape.length() + shape.height * shape.stride()
    }

    fn area(&self, rows: Range<usize>) -> Area {
        Area { rows, columns: self.columns.clone(), stride: self.shape.stride(), ahead: 0 }
    }

    /// Copies the rows around `band` into `space`.
    pub fn read_outside<'s>(
        &self,
        grid: &mut Grid<'_>,
        topology: &Topology,
        band: Range<usize>,
        mut space: &'s mut [u64],
    ) -> Result<Outside<'s>, Invalid> {
        let (depth, height) = (self.depth, grid.height);
        let mut read = |end: usize, first: usize, is_at_edge: bool| -> Result<&'s [u64], Invalid> {
            let count = if is_at_edge && topology.ends() == Beyond::Dead { 0 } else { depth };
            let words = take(&mut space, count * self.shape.stride());
            match self.ends.filter(|_| is_at_edge) {
                Some(ends) => words
                    .iter_mut()
                    .zip(&ends[end][self.columns.start / 64..])
                    .for_each(|(word, cells)| *word = *cells),
                None => grid.read(&self.area(first..first + count), words)?,
            }
            Ok(words)
        };
        let above = read(0, (band.start + height - depth) % height, band.start == 0)?;
        Ok(Outside {
            above,
            below: read(1, band.end % height, band.end == height)?,
            top: band.start,
        })
    }

    /// Blocks of nearly equal height, so that the last has room for its journal too.
    fn blocks(
        &self,
        measures: &Measures,
    ) -> (impl Iterator<Item = Range<usize>> + use<>, Option<Journal>) {
        let count = measures.height.div_ceil(self.shape.height - 2 * self.depth);
        let (least, taller) = (measures.height / count, measures.height % count);
        let start = move |block: usize| block * least + block.min(taller);
        let size = measures.integer_size.filter(|_| self.is_unchecked);
        let journal =
            size.map(|size| Journal::new(measures.width, start(1), self.shape.stride(), size));
        ((0..count).map(move |block| start(block)..start(block + 1)), journal)
    }

    /// Steps `band`, or on a bad cell leaves it as it was. Then [`Self::finish`] must follow.
    pub fn run(
        &self,
        band: &mut Grid<'_>,
        outside: Outside<'_>,
        space: &mut [u64],
    ) -> Result<(), Invalid> {
        /// A smaller matrix is likely to be in a cache already.
        const CACHED_BYTES: usize = 2 << 20;
        let bytes =
            band.integer_size.unwrap_or(1).saturating_mul(band.width).saturating_mul(band.height);
        let (stride, length) = (self.shape.stride(), self.shape.length());
        let (blocks, journal) = self.blocks(band);
        let mut rest = &mut *space;
        let mut buffers = [take(&mut rest, length), take(&mut rest, length)];

        // The old rows of `top..bottom`.
        let window = rest;
        window[..outside.above.len()].copy_from_slice(outside.above);
        let (mut top, mut bottom) = (-((outside.above.len() / stride) as isize), 0);
        for block in blocks {
            let at = |y: usize| y.wrapping_add_signed(-top) * stride;
            let end = (block.end + self.depth).min(band.height + outside.below.len() / stride);
            let ahead = if bytes > CACHED_BYTES && self.depth == 1 { block.len() } else { 0 };
            let inside = Area { ahead, ..self.area(bottom.min(band.height)..end.min(band.height)) };
            if band.read(&inside, &mut window[at(inside.rows.start)..]).is_err() {
                self.finish(band, block.start, false, space);
                return Err(Invalid);
            }
            if let Some(beyond) = end.checked_sub(band.height) {
                window[at(band.height)..at(end)].copy_from_slice(&outside.below[..beyond * stride]);
            }

            let shape = Shape { height: at(end) / stride, ..self.shape };
            buffers[0][shape.start()..][..at(end)].copy_from_slice(&window[..at(end)]);
            if shape.sides == Beyond::Given {
                shape.fill_halo(buffers[0], |y, _| match (0..shape.height as isize).contains(&y) {
                    true => (self.sides)(outside.top as isize + top + y),
                    false => [false; 2],
                });
            }
            rows::advance(band.instructions, self.rule, &shape, &mut buffers, self.depth as u64);

            let [new, spare] = &mut buffers;
            let new = &mut new[shape.start() + at(block.start)..];
            band.write(&Area { ahead, ..self.area(block.clone()) }, new);
            if let Some(journal) = &journal {
                let old = &window[at(block.start)..at(block.end)];
                spare[..old.len()].copy_from_slice(old);
                journal.record(band, block.clone(), spare, new);
            }
            let passed = at(block.end).saturating_sub(self.depth * stride);
            window.copy_within(passed..at(end), 0);
            (top, bottom) = (top + (passed / stride) as isize, end);
        }
        Ok(())
    }

    /// Clears the journals above row `end`, and keeps the new cells or the old.
    pub fn finish(&self, band: &mut Grid<'_>, end: usize, keeps_new: bool, space: &mut [u64]) {
        let (blocks, Some(journal)) = self.blocks(band) else { return };
        for block in blocks.take_while(|block| block.start < end) {
            if keeps_new {
                journal.commit(band, block, space)
            } else {
                journal.undo(band, block, space)
            }
        }
    }
}
