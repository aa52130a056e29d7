//! A board in the shift-free [`Layout`]: its storage, and reading and writing it.

use core::hash::Hasher;
use std::boxed::Box;
use std::vec;
use std::vec::Vec;

use super::layout::Layout;
use crate::base::bits::{self, low_mask};
use crate::base::geometry::{Extent, Word};
use crate::kernel::{Aligned, InstructionSet};

/// Each line is its own allocation, so that moving one is moving a pointer.
pub type Line = Box<[Aligned]>;

pub fn blank_line(layout: &Layout) -> Line {
    vec![Aligned::ZERO; layout.line_bytes() / size_of::<Aligned>()].into()
}

fn words(line: &Line) -> &[u64] {
    bytemuck::cast_slice(line)
}

#[derive(Clone)]
pub struct Woven {
    pub layout: Layout,
    pub instructions: InstructionSet,
    pub lines: Vec<Line>,
    /// Lines kept from one advance to the next for the rows around each thread's share.
    pub spare_lines: Vec<Line>,
    /// Whether halos and the copies in short tiles are up to date. Readers never look at them.
    pub sealed: bool,
}

impl Woven {
    pub fn new(layout: Layout, instructions: InstructionSet) -> Self {
        let lines = (0..layout.bands.length).map(|_| blank_line(&layout)).collect();
        Woven { layout, instructions, lines, spare_lines: Vec::new(), sealed: true }
    }

    pub fn get(&self, x: usize, y: usize) -> bool {
        let (line, word, bit) = self.layout.locate(x, y);
        words(&self.lines[line])[word] >> bit & 1 == 1
    }

    pub fn set(&mut self, x: usize, y: usize, live: bool) {
        let (line, word, bit) = self.layout.locate(x, y);
        let word = &mut bytemuck::cast_slice_mut::<_, u64>(&mut self.lines[line])[word];
        *word = *word & !(1 << bit) | u64::from(live) << bit;
        self.sealed = false;
    }

    /// Makes the set bits of `row` live in row `y`.
    pub fn merge_row(&mut self, y: usize, row: &[u64]) {
        self.sealed = false;
        let (layout, segments) = (&self.layout, self.layout.segments);
        let (band, line) = layout.bands.locate(y);
        let line: &mut [u64] = bytemuck::cast_slice_mut(&mut self.lines[line]);
        self.instructions.vectorize(
            #[inline(always)]
            || {
                for piece in pieces(layout, band) {
                    let mut block = [0; 64];
                    for (cells, segment) in
                        block.iter_mut().zip(piece.first_segment..segments.parts)
                    {
                        *cells = bits::extract(row, segments.start(segment) + piece.first_column)
                            & low_mask(segments.length_of(segment) - piece.first_column);
                    }
                    bits::transpose(&mut block);
                    let columns = line[piece.first_word..].iter_mut().step_by(layout.lanes);
                    for (word, column) in columns.zip(&block[..piece.columns]) {
                        *word |= column << piece.first_bit;
                    }
                }
            },
        );
    }

    /// Makes the live cells of row `y` live in `row`.
    pub fn read_row(&self, y: usize, row: &mut [u64]) {
        let (layout, segments) = (&self.layout, self.layout.segments);
        let (band, line) = layout.bands.locate(y);
        let line = words(&self.lines[line]);
        self.instructions.vectorize(
            #[inline(always)]
            || {
                for piece in pieces(layout, band) {
                    let mut block = [0; 64];
                    let columns = line[piece.first_word..].iter().step_by(layout.lanes);
                    for (word, column) in columns.zip(&mut block[..piece.columns]) {
                        *column = word >> piece.first_bit;
                    }
                    bits::transpose(&mut block);
                    for (cells, segment) in block.iter().zip(piece.first_segment..segments.parts) {
                        let real = low_mask(segments.length_of(segment) - piece.first_column);
                        bits::merge(
                            row,
                            segments.start(segment) + piece.first_column,
                            cells & real,
                        );
                    }
                }
            },
        );
    }

    /// Calls `visit` with each line's number, its vectors but the last, and the last, and the
    /// masks of the bits in those two that are cells and not copies.
    #[inline(always)]
    fn for_each_line(&self, mut visit: impl FnMut(usize, [&[u64]; 2], [Aligned; 2])) {
        let (layout, lanes) = (&self.layout, self.layout.lanes);
        for (index, line) in self.lines.iter().enumerate() {
            let is_last = index + 1 == self.lines.len();
            let bands = if is_last { layout.long_bands } else { Aligned([u64::MAX; 8]) };
            let tiles = Aligned(core::array::from_fn(|i| bands.0[i] & layout.long_segments.0[i]));
            let (most, last) = words(line)[lanes..].split_at((layout.segments.length - 1) * lanes);
            visit(index, [most, &last[..lanes]], [bands, tiles]);
        }
    }

    pub fn population(&self) -> u64 {
        let (lanes, last_line) = (self.layout.lanes, self.lines.len() - 1);
        let masked = |words: &[u64], mask: Aligned| -> u64 {
            let real = words.iter().zip(mask.0[..lanes].iter().cycle()).map(|(w, m)| w & m);
            real.map(|word| u64::from(word.count_ones())).sum()
        };
        let mut total = 0;
        self.instructions.vectorize(
            #[inline(always)]
            || {
                self.for_each_line(
                    #[inline(always)]
                    |index, [most, last], [bands, tiles]| {
                        total += masked(last, tiles);
                        if index == last_line {
                            total += masked(most, bands);
                        } else {
                            for word in most {
                                total += u64::from(word.count_ones());
                            }
                        }
                    },
                );
            },
        );
        total
    }

    pub fn hash(&self, hasher: &mut impl Hasher) {
        let (lanes, last_line) = (self.layout.lanes, self.lines.len() - 1);
        self.for_each_line(|index, [most, last], [bands, tiles]| {
            let mut write_masked = |vector: &[u64], mask: Aligned| {
                vector.iter().zip(mask.0).for_each(|(word, mask)| hasher.write_u64(word & mask));
            };
            write_masked(last, tiles);
            if index == last_line && !self.layout.bands.is_even() {
                most.chunks(lanes).for_each(|vector| write_masked(vector, bands));
            } else {
                hasher.write(bytemuck::cast_slice(most));
            }
        });
    }

    /// Whether the cells are those of `other`, which has the same layout.
    pub fn has_cells_of(&self, other: &Woven) -> bool {
        let (lanes, mut is_same) = (self.layout.lanes, true);
        let agree = |own: &[u64], others: &[u64], mask: Aligned| {
            let mut pairs = own.iter().zip(others).zip(mask.0[..lanes].iter().cycle());
            own == &others[..own.len()] || pairs.all(|((a, b), mask)| (a ^ b) & mask == 0)
        };
        self.for_each_line(|index, [most, last], [bands, tiles]| {
            let (other_most, other_last) = words(&other.lines[index])[lanes..].split_at(most.len());
            is_same = is_same && agree(most, other_most, bands) && agree(last, other_last, tiles);
        });
        is_same
    }

    pub fn extent(&self) -> Extent {
        let Layout { lanes, segments, bands, .. } = self.layout;
        let mut columns = vec![0; segments.length * lanes];
        let (mut top, mut bottom) = (usize::MAX, 0);
        self.for_each_line(|index, parts, masks| {
            let mut seen = [0; 8];
            let (most, last) = columns.split_at_mut(parts[0].len());
            for ((words, columns), mask) in parts.iter().zip([most, last]).zip(masks) {
                for (position, (word, column)) in words.iter().zip(columns).enumerate() {
                    let lane = position & (lanes - 1);
                    *column |= word & mask.0[lane];
                    seen[lane] |= word & mask.0[lane];
                }
            }
            for (lane, &word) in seen.iter().enumerate().filter(|(_, word)| **word != 0) {
                let row =
                    |bit: u32| bands.start((64 * lane + bit as usize) / segments.parts) + index;
                top = top.min(row(word.trailing_zeros()));
                bottom = bottom.max(row(word.ilog2()));
            }
        });
        let mut extent = Extent::default();
        for (position, &word) in columns.iter().enumerate() {
            // Folds the bands of a lane onto one another.
            let folded = (0..64).step_by(segments.parts).fold(0, |all, shift| all | word >> shift)
                & low_mask(segments.parts);
            if folded != 0 {
                for (bit, y) in [(folded.trailing_zeros(), top), (folded.ilog2(), bottom)] {
                    let segment = (64 * (position % lanes) + bit as usize) % segments.parts;
                    let x = segments.start(segment) + position / lanes;
                    extent.include(Word { x: x as i64, y: y as i64, bits: 1 });
                }
            }
        }
        extent
    }
}

/// Up to 64 columns of up to 64 segments of one row: what one transposition converts.
struct Piece {
    first_segment: usize,
    first_column: usize,
    columns: usize,
    /// Where the first column of the first segment lies in the line.
    first_word: usize,
    first_bit: usize,
}

#[inline(always)]
fn pieces(layout: &Layout, band: usize) -> impl Iterator<Item = Piece> {
    let Layout { lanes, segments, .. } = *layout;
    (0..segments.length).step_by(64).flat_map(move |first_column| {
        (0..segments.parts).step_by(64).map(move |first_segment| {
            let bit = band * segments.parts + first_segment;
            Piece {
                first_segment,
                first_column,
                columns: (segments.length - first_column).min(64),
                first_word: (1 + first_column) * lanes + bit / 64,
                first_bit: bit % 64,
            }
        })
    })
}
