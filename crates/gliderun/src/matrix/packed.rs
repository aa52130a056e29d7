//! A matrix wider than 64 cells, packed to bits inside its own rows.
//!
//! A row has room for eight or more packed copies of itself. It keeps two, its *planes*: a pass
//! reads one and writes the other. Cell `x` is bit `x % 8` of a plane's byte `MARGIN + x / 8`.

use super::MatrixError;
use super::plan::Plan;
use super::rows::{Grid, Rows};
use crate::kernel::cells::{self, Packer, PackerJob};

/// Bytes on either side of a plane's cells, where a torus repeats the cells of the other side.
pub const MARGIN: usize = 3;

/// Cells converted at once, by way of the stack: a plane overlaps the cells it is made from.
const CHUNK: usize = 4096;

/// Where the planes lie in each row.
#[derive(Clone, Copy, Debug)]
pub struct Planes {
    width: usize,
    /// Bytes in a plane, margins included.
    pub length: usize,
    stagger_mask: usize,
}

impl Planes {
    pub fn new(width: usize, cell_size: usize) -> Self {
        let length = width.div_ceil(8) + 2 * MARGIN;
        // Rows a power of two apart would all keep their planes in the same few cache sets.
        // The first plane must start early enough to stay behind the chunk being converted.
        let room = (width * cell_size - 2 * length).min(CHUNK - CHUNK / 8 - MARGIN);
        Planes { width, length, stagger_mask: (1 << (room / 64 + 1).ilog2()) - 1 }
    }

    #[inline(always)]
    pub fn start(&self, y: usize, plane: usize) -> usize {
        ((y * 17) & self.stagger_mask) * 64 + plane * self.length
    }

    /// Repeats the cells of either end of a plane beyond its other end.
    #[inline(always)]
    pub fn wrap(&self, plane: &mut [u8]) {
        let word_at = |plane: &[u8], byte: usize| -> u32 {
            u32::from_le_bytes([plane[byte], plane[byte + 1], plane[byte + 2], plane[byte + 3]])
        };
        let (whole_bytes, odd_bits) = (self.width / 8, self.width % 8);
        let last_cells = word_at(plane, whole_bytes) >> odd_bits;
        let end = word_at(plane, MARGIN) << odd_bits
            | last_cells >> (24 - odd_bits) & ((1 << odd_bits) - 1);
        plane[..MARGIN].copy_from_slice(&last_cells.to_le_bytes()[..MARGIN]);
        let tail = &mut plane[MARGIN + whole_bytes..self.length];
        tail[..MARGIN].copy_from_slice(&end.to_le_bytes()[..MARGIN]);
        if odd_bits > 0 {
            tail[MARGIN] = end.to_le_bytes()[MARGIN];
        }
    }
}

/// Packs every row into its first plane, or finds a bad cell and leaves the rows as they were.
pub fn pack(grid: &mut Grid<'_>, plan: &Plan) -> Result<(), MatrixError> {
    let planes = Planes::new(grid.width, grid.cell_size);
    let job = Pack { rows: grid.rows, height: grid.height, planes, wraps: plan.wraps() };
    let Err((bad_row, packed_cells)) = cells::run(plan.instructions, grid.cell_size, job) else {
        return Ok(());
    };
    for (rows, width) in [(0..bad_row, grid.width), (bad_row..bad_row + 1, packed_cells)] {
        let job = Unpack { rows: grid.rows, range: rows, width, planes, plane: 0 };
        cells::run(plan.instructions, grid.cell_size, job);
    }
    Err(grid.bad_cell(bad_row))
}

/// Turns `plane` of every row back into cells.
pub fn unpack(grid: &mut Grid<'_>, plan: &Plan, plane: usize) {
    let planes = Planes::new(grid.width, grid.cell_size);
    let job = Unpack { rows: grid.rows, range: 0..grid.height, width: grid.width, planes, plane };
    cells::run(plan.instructions, grid.cell_size, job);
}

struct Pack<'a> {
    rows: &'a mut dyn Rows,
    height: usize,
    planes: Planes,
    wraps: bool,
}

impl PackerJob for Pack<'_> {
    /// On failure, the bad row and how many of its cells were already packed.
    type Output = Result<(), (usize, usize)>;

    #[inline(always)]
    fn run<P: Packer>(self, packer: P) -> Self::Output {
        let width = self.planes.width;
        let mut words = [[0; 8]; CHUNK / 64];
        for y in 0..self.height {
            let row = self.rows.row(y);
            let bits_start = self.planes.start(y, 0) + MARGIN;
            for x in (0..width).step_by(CHUNK) {
                let count = CHUNK.min(width - x);
                let cells = &row[x * P::SIZE..][..count * P::SIZE];
                let mut binary = packer.pack_words(cells, &mut words);
                if !count.is_multiple_of(64) {
                    let (bits, rest_is_binary) = packer.pack(&cells[count / 64 * 64 * P::SIZE..]);
                    words[count / 64] = bits.to_le_bytes();
                    binary &= rest_is_binary;
                }
                if !binary {
                    return Err((y, x));
                }
                let bits = &words.as_flattened()[..count.div_ceil(8)];
                row[bits_start + x / 8..][..bits.len()].copy_from_slice(bits);
            }
            if self.wraps {
                self.planes.wrap(&mut row[bits_start - MARGIN..]);
            }
        }
        Ok(())
    }
}

struct Unpack<'a> {
    rows: &'a mut dyn Rows,
    range: core::ops::Range<usize>,
    /// Cells to restore in each row.
    width: usize,
    planes: Planes,
    plane: usize,
}

impl PackerJob for Unpack<'_> {
    type Output = ();

    #[inline(always)]
    fn run<P: Packer>(self, packer: P) {
        let mut words = [[0; 8]; CHUNK / 64];
        // The rows packed last are the likeliest to be in the cache still.
        for y in self.range.rev() {
            let row = self.rows.row(y);
            let mut bits_start = self.planes.start(y, self.plane) + MARGIN;
            if self.width > CHUNK && self.plane > 0 {
                // The cells of one chunk would overwrite the bits of the next, so far along.
                row.copy_within(bits_start..bits_start + self.width.div_ceil(8), 0);
                bits_start = 0;
            }
            for chunk in (0..self.width.div_ceil(CHUNK)).rev() {
                let x = chunk * CHUNK;
                let count = CHUNK.min(self.width - x);
                let bits = &row[bits_start + x / 8..][..count.div_ceil(8)];
                words.as_flattened_mut()[..bits.len()].copy_from_slice(bits);
                let mut pieces =
                    row[x * P::SIZE..][..count * P::SIZE].chunks_exact_mut(64 * P::SIZE);
                for (cells, word) in pieces.by_ref().zip(&words) {
                    packer.unpack(u64::from_le_bytes(*word), cells);
                }
                if !count.is_multiple_of(64) {
                    packer.unpack(u64::from_le_bytes(words[count / 64]), pieces.into_remainder());
                }
            }
        }
    }
}
