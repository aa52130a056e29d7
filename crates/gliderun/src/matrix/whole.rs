//! A matrix whose bits all fit on the stack.

use bytemuck::cast_slice_mut;

use super::grid::{Grid, Invalid};
use super::plan::{KeepGoing, Plan};
use super::scratch::{self, take};
use crate::control::in_slices;
use crate::kernel::rows::{self, Shape};
use crate::topology::Topology;
use crate::topology::border::Border;

/// Without `std`, a larger board goes through the same little memory in blocks.
const MOST_WORDS: usize = if cfg!(feature = "std") { scratch::LARGEST } else { scratch::SIZES[1] };

#[inline(always)]
fn space(topology: &Topology) -> usize {
    2 * Shape::of(topology).length() + Border::space(topology)
}

#[inline(always)]
pub fn fits(topology: &Topology) -> bool {
    topology.width.saturating_mul(topology.height) <= 64 * MOST_WORDS as u64
        && space(topology) <= MOST_WORDS
}

#[inline(always)]
pub fn run(
    grid: &mut Grid<'_>,
    plan: &Plan,
    shape: &Shape,
    keep_going: KeepGoing<'_>,
) -> Result<u64, Invalid> {
    let length = shape.length();
    scratch::with(space(&plan.topology), |space| {
        let mut rest = cast_slice_mut(space);
        let (first, second) = (take(&mut rest, length), take(&mut rest, length));
        let (mut buffers, area) = ([first, second], grid.area(0..grid.height, shape.stride()));
        grid.read(&area, &mut buffers[0][shape.start()..])?;
        let done =
            in_slices(plan.generations, plan.slice(64 * length), &mut *keep_going, |count| {
                rows::advance_board(
                    grid.instructions,
                    plan.rule,
                    &plan.topology,
                    &mut buffers,
                    rest,
                    count,
                );
            });
        if done > 0 {
            grid.write(&area, &buffers[0][shape.start()..]);
        }
        Ok(done)
    })
}
