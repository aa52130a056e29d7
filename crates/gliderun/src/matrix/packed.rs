//! A matrix wider than 64 cells, packed to bits inside its own rows.
//!
//! A row has room for eight or more packed copies of itself. It keeps two, its *planes*: a pass
//! reads one and writes the other. Cell `x` is bit `x % 8` of a plane's byte `MARGIN + x / 8`.

use core::ops::Range;

use super::MatrixError;
use super::plan::Plan;
use super::rows::{Grid, Rows};
use crate::kernel::InstructionSet;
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
    pub fn new(&Grid { width, cell_size, .. }: &Grid<'_>, plan: &Plan) -> Self {
        let length = width.div_ceil(8) + 2 * MARGIN;
        // Rows a power of two apart would all keep their planes in the same few cache sets.
        // The first plane must start early enough to stay behind the chunk being converted.
        let room = (width * cell_size - 2 * length).min(CHUNK - CHUNK / 8 - MARGIN);
        let room = if plan.is_short() { 0 } else { room };
        Planes { width, length, stagger_mask: (1 << (room / 64 + 1).ilog2()) - 1 }
    }

    /// In a short run, the first column whose cell covers neither the first plane nor the second
    /// plane's bits for the columns before it; a multiple of 64.
    pub fn first_free_column(&self, cell_size: usize) -> usize {
        (8 * (self.length + MARGIN)).div_ceil(8 * cell_size - 1).next_multiple_of(64)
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

/// Packs `rows` into their first planes; those before them are packed already. On a bad cell,
/// all become cells again.
pub fn pack(grid: &mut Grid<'_>, plan: &Plan, rows: Range<usize>) -> Result<(), MatrixError> {
    let planes = Planes::new(grid, plan);
    let job = Pack { rows: grid.rows, range: rows, planes, wraps: plan.wraps() };
    let Err((bad_row, packed_cells)) = cells::run(plan.instructions, grid.cell_size, job) else {
        return Ok(());
    };
    unpack(grid, plan, 0, 0..bad_row, 0..grid.width);
    unpack(grid, plan, 0, bad_row..bad_row + 1, 0..packed_cells);
    Err(grid.bad_cell(bad_row))
}

/// Turns `plane` back into the cells of a rectangle that starts at a multiple of 64 columns.
/// The planes are lost unless it starts to their right.
pub fn unpack(
    grid: &mut Grid<'_>,
    plan: &Plan,
    plane: usize,
    rows: Range<usize>,
    columns: Range<usize>,
) {
    let planes = Planes::new(grid, plan);
    let job = Unpack { rows: grid.rows, range: rows, columns, planes, plane };
    cells::run(plan.instructions, grid.cell_size, job);
}

struct Pack<'a> {
    rows: &'a mut dyn Rows,
    range: Range<usize>,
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
        for y in self.range {
            let row = self.rows.row(y);
            let bits_start = self.planes.start(y, 0) + MARGIN;
            for x in (0..width).step_by(CHUNK) {
                let count = CHUNK.min(width - x);
                let cells = &row[x * P::SIZE..][..count * P::SIZE];
                if !packer.pack_all(cells, &mut words) {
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
    range: Range<usize>,
    columns: Range<usize>,
    planes: Planes,
    plane: usize,
}

impl PackerJob for Unpack<'_> {
    type Output = ();

    #[inline(always)]
    fn run<P: Packer>(self, packer: P) {
        let mut words = [[0; 8]; CHUNK / 64];
        let Range { start: left, end: right } = self.columns;
        for y in self.range.clone() {
            if left == 0 && y + 2 < self.range.end {
                let plane = &self.rows.row(y + 2)[self.planes.start(y + 2, self.plane)..];
                plane[..right / 8].iter().step_by(64).take(16).for_each(InstructionSet::prefetch);
            }
            let row = self.rows.row(y);
            let mut bits_start = self.planes.start(y, self.plane) + MARGIN;
            if left == 0 && right > CHUNK && self.plane > 0 {
                // The cells of one chunk would overwrite the bits of the next, so far along.
                row.copy_within(bits_start..bits_start + right.div_ceil(8), 0);
                bits_start = 0;
            }
            for chunk in (0..self.columns.len().div_ceil(CHUNK)).rev() {
                let x = left + chunk * CHUNK;
                let count = CHUNK.min(right - x);
                let bits = &row[bits_start + x / 8..][..count.div_ceil(8)];
                words.as_flattened_mut()[..bits.len()].copy_from_slice(bits);
                packer.unpack_all(&words, &mut row[x * P::SIZE..][..count * P::SIZE]);
            }
        }
    }
}
