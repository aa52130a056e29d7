//! Matrices at most 64 cells wide. A row is one word, so blocks of rows are stepped on the stack.

use core::ops::Range;

use super::MatrixError;
use super::plan::{KeepGoing, Plan};
use super::rows::{Grid, Rows};
use crate::kernel::Aligned;
use crate::kernel::cells::{self, Packer, PackerJob};
use crate::kernel::narrow::{self, PADDING, Shape, buffer_length};

pub const MAX_WIDTH: usize = 64;

/// Heights up to these get a smaller buffer, because clearing it is much of a small board's time.
const TINY: usize = 8;
const SMALL: usize = 64;
/// The most rows on the stack at once.
const BLOCK: usize = 1024;
/// Generations in one trip down a matrix taller than a block.
const DEPTH: usize = 64;

/// Cache lines in a buffer for `rows` rows.
const fn lines(rows: usize) -> usize {
    buffer_length(rows) / 8
}

pub fn run(grid: Grid<'_>, plan: &Plan, keep_going: KeepGoing<'_>) -> Result<u64, MatrixError> {
    if grid.height <= TINY {
        run_whole::<{ lines(TINY) }>(grid, plan, keep_going)
    } else if grid.height <= SMALL {
        run_whole::<{ lines(SMALL) }>(grid, plan, keep_going)
    } else if grid.height <= BLOCK {
        run_whole::<{ lines(BLOCK) }>(grid, plan, keep_going)
    } else {
        run_in_blocks(grid, plan, keep_going)
    }
}

#[inline(never)]
fn run_whole<const LINES: usize>(
    mut grid: Grid<'_>,
    plan: &Plan,
    keep_going: KeepGoing<'_>,
) -> Result<u64, MatrixError> {
    let mut storage = [[Aligned::ZERO; LINES]; 2];
    let mut buffers = Buffers::new(&mut storage);
    let (width, height) = (grid.width, grid.height);
    pack(&mut grid, plan, 0..height, buffers.rows())?;
    let shape = Shape { width, height, wrap_sideways: plan.wraps(), wrap_vertically: plan.wraps() };
    let done = plan
        .in_slices(MAX_WIDTH * height, 1, keep_going, |count| buffers.advance(plan, shape, count));
    unpack(&mut grid, plan, 0..height, buffers.rows());
    Ok(done)
}

#[inline(never)]
fn run_in_blocks(
    mut grid: Grid<'_>,
    plan: &Plan,
    keep_going: KeepGoing<'_>,
) -> Result<u64, MatrixError> {
    let mut storage = [[Aligned::ZERO; lines(BLOCK)]; 2];
    let mut buffers = Buffers::new(&mut storage);
    let height = grid.height;
    for start in (0..height).step_by(BLOCK) {
        pack(&mut grid, plan, start..(start + BLOCK).min(height), buffers.rows())?;
    }
    Ok(plan.in_slices(height.saturating_mul(8 * MAX_WIDTH), DEPTH as u64, keep_going, |count| {
        for done in (0..count).step_by(DEPTH) {
            trip(&mut grid, plan, &mut buffers, DEPTH.min((count - done) as usize));
        }
    }))
}

/// Advances a checked matrix by `depth` generations. Each block is stepped with `depth` rows of
/// its neighbours on either side, which the errors from the cut ends just fail to cross.
fn trip(grid: &mut Grid<'_>, plan: &Plan, buffers: &mut Buffers<'_>, depth: usize) {
    let (width, height) = (grid.width, grid.height);
    let read = |grid: &mut Grid<'_>, rows: Range<usize>, words: &mut [u64]| {
        pack(grid, plan, rows, words).expect("the matrix was checked");
    };
    // These rows are overwritten before their last use.
    let (mut first_rows, mut rows_above) = ([0; DEPTH], [0; DEPTH]);
    read(grid, 0..depth, &mut first_rows);
    read(grid, height - depth..height, &mut rows_above);

    for start in (0..height).step_by(BLOCK - 2 * depth) {
        let end = (start + BLOCK - 2 * depth).min(height);
        let above = if start > 0 || plan.wraps() { depth } else { 0 };
        let read_end = (end + depth).min(height);
        let wrapped = if plan.wraps() { end + depth - read_end } else { 0 };
        let unwrapped = above + read_end - start;

        let words = buffers.rows();
        words[..above].copy_from_slice(&rows_above[..above]);
        read(grid, start..read_end, &mut words[above..]);
        words[unwrapped..][..wrapped].copy_from_slice(&first_rows[..wrapped]);
        rows_above[..depth].copy_from_slice(&words[above + end - start - depth..][..depth]);

        let height = unwrapped + wrapped;
        let shape = Shape { width, height, wrap_sideways: plan.wraps(), wrap_vertically: false };
        buffers.advance(plan, shape, depth as u64);
        unpack(grid, plan, start..end, &buffers.rows()[above..]);
    }
}

struct Buffers<'a> {
    current: &'a mut [u64],
    spare: &'a mut [u64],
}

impl<'a> Buffers<'a> {
    fn new<const LINES: usize>([current, spare]: &'a mut [[Aligned; LINES]; 2]) -> Self {
        Buffers {
            current: bytemuck::cast_slice_mut(current),
            spare: bytemuck::cast_slice_mut(spare),
        }
    }

    fn rows(&mut self) -> &mut [u64] {
        &mut self.current[PADDING..]
    }

    #[inline(always)]
    fn advance(&mut self, plan: &Plan, shape: Shape, generations: u64) {
        let Buffers { current, spare } = self;
        narrow::advance(plan.instructions, plan.rule, shape, [current, spare], generations);
        if generations % 2 == 1 {
            core::mem::swap(current, spare);
        }
    }
}

#[inline(always)]
pub fn pack(
    grid: &mut Grid<'_>,
    plan: &Plan,
    rows: Range<usize>,
    words: &mut [u64],
) -> Result<(), MatrixError> {
    struct Pack<'a>(&'a mut dyn Rows, Range<usize>, &'a mut [u64]);
    impl PackerJob for Pack<'_> {
        type Output = Result<(), usize>;
        #[inline(always)]
        fn run<P: Packer>(self, packer: P) -> Result<(), usize> {
            for (y, word) in self.1.zip(self.2) {
                match packer.pack(self.0.row(y)) {
                    (bits, true) => *word = bits,
                    (_, false) => return Err(y),
                }
            }
            Ok(())
        }
    }
    cells::run(plan.instructions, grid.cell_size, Pack(grid.rows, rows, words))
        .map_err(|y| grid.bad_cell(y))
}

#[inline(always)]
pub fn unpack(grid: &mut Grid<'_>, plan: &Plan, rows: Range<usize>, words: &[u64]) {
    struct Unpack<'a>(&'a mut dyn Rows, Range<usize>, &'a [u64]);
    impl PackerJob for Unpack<'_> {
        type Output = ();
        #[inline(always)]
        fn run<P: Packer>(self, packer: P) {
            for (y, &word) in self.1.zip(self.2) {
                packer.unpack(word, self.0.row(y));
            }
        }
    }
    cells::run(plan.instructions, grid.cell_size, Unpack(grid.rows, rows, words));
}
