//! One generation, a row at a time: each is stepped and unpacked as soon as the next is packed,
//! while its cells are still in the first-level cache.

use bytemuck::{cast_slice, cast_slice_mut};

use super::MatrixError;
use super::packed::{self, MARGIN, Planes};
use super::plan::Plan;
use super::rows::Grid;
use crate::kernel::cells::{self, Packer, PackerJob};
use crate::kernel::row::{self, GUARD};
use crate::kernel::stencil::Stencil;
use crate::kernel::{Aligned, InstructionSet, Isa, StencilJob};

/// Narrower rows do not repay the calls that each one takes.
const MIN_WIDTH: usize = 1 << 10;
const MAX_WIDTH: usize = 1 << 15;
/// Three rows of cells, two of sums, and the result.
const BUFFERS: usize = 6;
/// In cache lines.
const MAX_BUFFER: usize = MAX_WIDTH / 512 + 2;

pub fn suits(grid: &Grid<'_>, plan: &Plan) -> bool {
    plan.generations == 1
        && (MIN_WIDTH..=MAX_WIDTH).contains(&grid.width)
        && grid.height >= 32
        && cfg!(target_endian = "little")
}

/// Packs every row into its first plane. All but the first and the last are also stepped: into
/// the second plane as far as the first free column, and into cells from there on.
#[inline(never)]
pub fn run(grid: &mut Grid<'_>, plan: &Plan) -> Result<(), MatrixError> {
    let mut space = [Aligned::ZERO; BUFFERS * MAX_BUFFER];
    let job = Roll { grid, plan, space: cast_slice_mut(&mut space) };
    plan.instructions.run_rule(plan.rule, job).map_err(|bad_row| {
        packed::unpack(grid, plan, 0, 0..bad_row, 0..grid.width);
        grid.bad_cell(bad_row)
    })
}

struct Roll<'a, 'g> {
    grid: &'a mut Grid<'g>,
    plan: &'a Plan,
    space: &'a mut [u64],
}

impl StencilJob for Roll<'_, '_> {
    /// On failure, the bad row, which is untouched.
    type Output = Result<(), usize>;

    #[inline(always)]
    fn run<I: Isa, C: Stencil<I>>(self, isa: I, stencil: &C) -> Self::Output {
        let Roll { grid, plan, space } = self;
        let Grid { width, height, cell_size, .. } = *grid;
        let planes = Planes::new(grid, plan);
        let covered = planes.first_free_column(cell_size);
        let words = width.div_ceil(512) * 8;
        let mut buffers = space.chunks_exact_mut(words + 2 * GUARD);
        let [mut above, mut middle, mut below, lows, highs, next]: [_; BUFFERS] =
            core::array::from_fn(|_| buffers.next().expect("the space is sized for the widest"));

        for y in 0..height {
            (above, middle, below) = (middle, below, above);
            let row = grid.rows.row(y);
            let job = PackRow(&row[..width * cell_size], cast_slice_mut(&mut below[GUARD..]));
            if !cells::run(plan.instructions, cell_size, job) {
                return Err(y);
            }
            // With the nearest bytes of its guards, a row of bits is a plane.
            let plane = &mut cast_slice_mut(below)[8 * GUARD - MARGIN..][..planes.length];
            if plan.wraps() {
                planes.wrap(plane);
            }
            row[planes.start(y, 0)..][..planes.length].copy_from_slice(plane);
            if y >= 2 {
                prefetch(grid, y + 1, 0);
                row::step(isa, stencil, [above, middle, below], [lows, highs], &mut next[..words]);
                prefetch(grid, y + 1, 1);
                let (waiting, free) = next.split_at(covered / 64);
                let row = grid.rows.row(y - 1);
                row[planes.start(y - 1, 1) + MARGIN..][..covered / 8]
                    .copy_from_slice(cast_slice(waiting));
                let cells = &mut row[covered * cell_size..width * cell_size];
                cells::run(plan.instructions, cell_size, UnpackRow(cast_slice(free), cells));
            }
        }
        Ok(())
    }
}

/// Starts to fetch one part of a row: as many cache lines as can be under way at once.
#[inline(always)]
fn prefetch(grid: &mut Grid<'_>, y: usize, part: usize) {
    const LINES: usize = 24;
    const CACHED_BYTES: usize = 8 << 20;
    if y < grid.height && grid.height * grid.width * grid.cell_size >= CACHED_BYTES {
        let lines = grid.rows.row(y).iter().step_by(64);
        lines.skip(part * LINES).take(LINES).for_each(InstructionSet::prefetch);
    }
}

struct PackRow<'a>(&'a [u8], &'a mut [[u8; 8]]);

impl PackerJob for PackRow<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<P: Packer>(self, packer: P) -> bool {
        packer.pack_all(self.0, self.1)
    }
}

struct UnpackRow<'a>(&'a [[u8; 8]], &'a mut [u8]);

impl PackerJob for UnpackRow<'_> {
    type Output = ();

    #[inline(always)]
    fn run<P: Packer>(self, packer: P) {
        packer.unpack_all(self.0, self.1);
    }
}
