//! A matrix that is a stack of independent boards.

use std::vec::Vec;

use rayon::prelude::*;

use super::plan::{KeepGoing, Plan};
use super::rows::{Grid, Rows};
use super::{MatrixError, narrow};
use crate::kernel::cells::{self, Packer, PackerJob};
use crate::kernel::{Aligned, batch};
use crate::platform::threads::Workers;

/// Boards up to this height, and a word in width, share vectors.
const MAX_SHARED_HEIGHT: usize = 256;
/// The least work that pays for waking a thread, in cell updates.
const MIN_SHARE_WORK: u64 = 1 << 24;

/// `step_one` advances one board, with the given threads.
pub fn run(
    grid: Grid<'_>,
    plan: &Plan,
    height: usize,
    threads: usize,
    step_one: &(dyn Fn(Grid<'_>, &Plan, usize) + Sync),
    keep_going: KeepGoing<'_>,
) -> Result<u64, MatrixError> {
    let (boards, cells) = (grid.height / height, grid.width * grid.height);
    let work = (cells as u64).saturating_mul(plan.generations.saturating_add(32));
    let share_count = threads.min(boards).min((work / MIN_SHARE_WORK).max(1) as usize);
    let workers = (share_count > 1).then(|| Workers::new(share_count)).flatten();
    let threads_each = if workers.is_some() { 1 } else { threads };
    let share_height = boards.div_ceil(share_count) * height;

    grid.with_bands(share_height, |mut shares| {
        let mut on_each = |work: &(dyn Fn(&mut Grid<'_>) -> Option<MatrixError> + Sync)| -> Vec<_> {
            match &workers {
                Some(workers) => workers.run(|| shares.par_iter_mut().map(work).collect()),
                None => shares.iter_mut().map(work).collect(),
            }
        };
        // No board may move until all are known to be good.
        let faults = on_each(&|share| first_bad_cell(share, plan));
        if let Some(error) =
            (0..).zip(faults).find_map(|(n, fault)| Some(fault?.below(n * share_height)))
        {
            return Err(error);
        }
        // Every slice converts all the cells again, so slices are long.
        Ok(plan.in_slices(cells / share_count / 4, 16, keep_going, |generations| {
            let plan = &Plan { generations, ..*plan };
            on_each(&|share| {
                if share.width <= narrow::MAX_WIDTH && height <= MAX_SHARED_HEIGHT {
                    step_together(share, plan, height);
                } else {
                    let share = Grid { rows: share.rows, ..*share };
                    share.with_bands(height, |boards| {
                        boards.into_iter().for_each(|board| step_one(board, plan, threads_each));
                    });
                }
                None
            });
        }))
    })
}

fn first_bad_cell(grid: &mut Grid<'_>, plan: &Plan) -> Option<MatrixError> {
    struct Check<'a>(&'a mut dyn Rows, usize);
    impl PackerJob for Check<'_> {
        type Output = Option<usize>;
        #[inline(always)]
        fn run<P: Packer>(self, packer: P) -> Option<usize> {
            for y in 0..self.1 {
                for cells in self.0.row(y).chunks(64 * P::SIZE) {
                    if !packer.pack(cells).1 {
                        return Some(y);
                    }
                }
            }
            None
        }
    }
    cells::run(plan.instructions, grid.cell_size, Check(grid.rows, grid.height))
        .map(|y| grid.bad_cell(y))
}

/// Steps small, checked boards, as many at a time as fit side by side in a cache line.
fn step_together(grid: &mut Grid<'_>, plan: &Plan, height: usize) {
    let (width, per_word) = (grid.width, 64 / grid.width);
    let (mut rows, mut words) = ([Aligned::ZERO; MAX_SHARED_HEIGHT], [0; MAX_SHARED_HEIGHT]);
    let (rows, words) = (&mut rows[..height], &mut words[..height]);
    for first in (0..grid.height).step_by(8 * per_word * height) {
        let tops = (first..grid.height).step_by(height).take(8 * per_word).enumerate();
        let places = tops
            .map(|(board, top)| (top..top + height, board / per_word, board % per_word * width));
        rows.fill(Aligned::ZERO);
        for (range, lane, shift) in places.clone() {
            narrow::pack(grid, plan, range, words).expect("the boards were checked");
            rows.iter_mut().zip(&*words).for_each(|(row, word)| row.0[lane] |= word << shift);
        }
        let job =
            batch::Advance { rows, width, wraps: plan.wraps(), generations: plan.generations };
        plan.instructions.run_rule(plan.rule, job);
        for (range, lane, shift) in places {
            rows.iter().zip(&mut *words).for_each(|(row, word)| *word = row.0[lane] >> shift);
            narrow::unpack(grid, plan, range, words);
        }
    }
}
