//! A matrix that is a stack of independent boards.

use rayon::prelude::*;

use super::grid::{Grid, Invalid};
use super::plan::{KeepGoing, Plan};
use crate::control::in_slices;
use crate::kernel::{Aligned, batch};
use crate::platform::threads::Workers;

/// Boards up to this height, and a word in width, share vectors.
const MAX_SHARED_HEIGHT: usize = 256;
/// The least work that pays for waking a thread, in cell updates.
const MIN_SHARE_WORK: u64 = 1 << 24;

/// `run_board` advances one board.
pub fn run(
    grid: &mut Grid<'_>,
    plan: &Plan,
    run_board: fn(&mut Grid<'_>, &Plan, KeepGoing<'_>) -> Result<u64, Invalid>,
    keep_going: KeepGoing<'_>,
) -> Result<u64, Invalid> {
    let height = plan.topology.height as usize;
    let (boards, cells) = (grid.height / height, grid.width.saturating_mul(grid.height));
    let work = (cells as u64).saturating_mul(plan.generations.saturating_add(32));
    let share_count = plan.threads.min(boards).min((work / MIN_SHARE_WORK).max(1) as usize);
    let workers = (share_count > 1).then(|| Workers::new(share_count)).flatten();
    let threads = if workers.is_some() { 1 } else { plan.threads };

    grid.with_bands(boards.div_ceil(share_count) * height, |mut shares| {
        let mut on_each =
            |work: &(dyn Fn(&mut Grid<'_>) -> Result<(), Invalid> + Sync)| match &workers {
                Some(workers) => workers.run(|| shares.par_iter_mut().try_for_each(work)),
                None => shares.iter_mut().try_for_each(work),
            };
        // No board may move until all are known to be good.
        on_each(&|share| share.check())?;
        // Every slice converts all the cells again, so slices are long.
        let slice = plan.slice(cells / share_count / 16).next_multiple_of(16);
        Ok(in_slices(plan.generations, slice, keep_going, |generations| {
            let plan = &Plan { generations, threads, ..*plan };
            let outcome = on_each(&|share| {
                if share.width <= 64 && height <= MAX_SHARED_HEIGHT && !plan.topology.is_twisted() {
                    return step_together(share, plan, height);
                }
                share.with_bands(height, |mut boards| {
                    boards
                        .iter_mut()
                        .try_for_each(|board| run_board(board, plan, &mut |_| true).map(drop))
                })
            });
            outcome.expect("the boards were checked");
        }))
    })
}

/// Steps small boards, as many at a time as fit side by side in a cache line.
fn step_together(grid: &mut Grid<'_>, plan: &Plan, height: usize) -> Result<(), Invalid> {
    let (width, per_word, topology) = (grid.width, 64 / grid.width, plan.topology);
    let (sides, ends) = (topology.sides(), topology.ends());
    let (mut rows, mut words) = ([Aligned::ZERO; MAX_SHARED_HEIGHT], [0; MAX_SHARED_HEIGHT]);
    let (rows, words) = (&mut rows[..height], &mut words[..height]);
    for first in (0..grid.height).step_by(8 * per_word * height) {
        let tops = (first..grid.height).step_by(height).take(8 * per_word).enumerate();
        let places = tops
            .map(|(board, top)| (top..top + height, board / per_word, board % per_word * width));
        rows.fill(Aligned::ZERO);
        for (range, lane, shift) in places.clone() {
            grid.read(&grid.area(range, 1), words)?;
            rows.iter_mut().zip(&*words).for_each(|(row, word)| row.0[lane] |= word << shift);
        }
        let job = batch::Advance { rows, width, sides, ends, generations: plan.generations };
        grid.instructions.run_rule(plan.rule, job);
        for (range, lane, shift) in places {
            rows.iter().zip(&mut *words).for_each(|(row, word)| *word = row.0[lane] >> shift);
            grid.write(&grid.area(range, 1), words);
        }
    }
    Ok(())
}
