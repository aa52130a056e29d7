//! A matrix too large for the stack, stepped in passes of a few generations.

mod blocking;
mod blocks;
mod journal;
mod strips;
#[cfg(feature = "std")]
mod threaded;

use blocking::Blocking;
use blocks::Pass;
use bytemuck::cast_slice_mut;

use super::grid::{Grid, Invalid};
use super::plan::{KeepGoing, Plan};
use super::scratch;
use crate::control::in_slices;

#[cfg(not(feature = "std"))]
pub fn check_size(topology: &crate::topology::Topology) -> Result<(), super::error::MatrixError> {
    match strips::space(topology) > strips::MOST_ON_STACK {
        true => Err(super::error::MatrixError::TooLarge { most: strips::WIDTH }),
        false => Ok(()),
    }
}

pub fn run(grid: &mut Grid<'_>, plan: &Plan, keep_going: KeepGoing<'_>) -> Result<u64, Invalid> {
    #[cfg(feature = "std")]
    if let Some(workers) = grid.workers(plan.threads) {
        let band_height = grid.height.div_ceil(workers.count());
        let blocking = Blocking::new(grid, plan, (grid.height - 1) % band_height + 1);
        return run_with(grid, plan, &blocking, keep_going, &|grid, pass, _| {
            threaded::run(grid, pass, plan, &workers, band_height)
        });
    }
    let blocking = Blocking::new(grid, plan, grid.height);
    run_with(grid, plan, &blocking, keep_going, &|grid, pass, space| {
        let (space, edges) = space.split_at_mut(space.len() - 2 * pass.depth * pass.shape.stride());
        let outside = pass.read_outside(grid, &plan.topology, 0..grid.height, edges)?;
        pass.run(grid, outside, space)?;
        pass.finish(grid, grid.height, true, space);
        Ok(())
    })
}

/// Makes a pass over every row, with the given space.
type RunPass<'a> = &'a dyn Fn(&mut Grid<'_>, &Pass<'_>, &mut [u64]) -> Result<(), Invalid>;

fn run_with(
    grid: &mut Grid<'_>,
    plan: &Plan,
    blocking: &Blocking,
    keep_going: KeepGoing<'_>,
    run_pass: RunPass<'_>,
) -> Result<u64, Invalid> {
    let &Blocking { scratch, shape, depth, strip_words } = blocking;
    // Small blocks have no room for a journal, and strips would need their neighbours'.
    let has_journal = scratch == scratch::LARGEST && strip_words == 0 && plan.generations > 0;
    if !has_journal {
        grid.check()?;
    }
    #[cfg(feature = "std")]
    let mut heap = std::vec![0; if strip_words > strips::MOST_ON_STACK { strip_words } else { 0 }];
    #[cfg(not(feature = "std"))]
    let mut heap = [0; 0];
    let slice =
        plan.slice(grid.width.max(256).saturating_mul(grid.height)).next_multiple_of(depth as u64);
    scratch::with(scratch, |space| {
        let (space, stack) = cast_slice_mut(space).split_at_mut(scratch + heap.len() - strip_words);
        let strip_space = if heap.is_empty() { stack } else { &mut heap[..] };
        let mut advance = |generations: u64, is_unchecked: bool| -> Result<(), Invalid> {
            let (rule, depth, columns) =
                (plan.rule, generations.min(depth as u64) as usize, 0..grid.width);
            let pass = Pass {
                rule,
                depth,
                columns,
                shape,
                sides: &|_| [false; 2],
                ends: None,
                is_unchecked,
            };
            if strip_words == 0 {
                return run_pass(grid, &pass, space);
            }
            strips::run(grid, &plan.topology, &pass, strip_space, &mut |grid, strip| {
                run_pass(grid, strip, space)
            })
        };
        let first = if has_journal { plan.generations.min(depth as u64) } else { 0 };
        if has_journal {
            advance(first, true)?;
        }
        let keep_going = |done| keep_going(first + done);
        let later = in_slices(plan.generations - first, slice, keep_going, |count| {
            for done in (0..count).step_by(depth) {
                advance(count - done, false).expect("the cells were checked");
            }
        });
        Ok(first + later)
    })
}
