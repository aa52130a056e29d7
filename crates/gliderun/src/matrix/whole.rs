//! A matrix whose bits all fit on the stack.

use bytemuck::cast_slice_mut;

use super::grid::{Grid, Invalid};
use super::plan::{self, KeepGoing, Plan};
use super::scratch;
use crate::control::in_slices;
use crate::kernel::rows::{self, Shape};

/// Without `std`, a larger board goes through the same little memory in blocks.
const MOST_WORDS: usize = if cfg!(feature = "std") { scratch::LARGEST } else { scratch::SIZES[1] };

#[inline(always)]
pub fn fits(shape: &Shape) -> bool {
    shape.width.max(shape.height) <= 64 * MOST_WORDS && 2 * shape.length() <= MOST_WORDS
}

#[inline(always)]
pub fn run(
    grid: &mut Grid<'_>,
    plan: &Plan,
    shape: &Shape,
    keep_going: KeepGoing<'_>,
) -> Result<u64, Invalid> {
    let length = shape.length();
    scratch::with(2 * length, |space| {
        let (first, second) = cast_slice_mut(space).split_at_mut(length);
        let (mut buffers, area) = ([first, second], grid.area(0..grid.height, shape.stride()));
        grid.read(&area, &mut buffers[0][shape.start()..])?;
        let done =
            in_slices(plan.generations, plan::slice(64 * length), &mut *keep_going, |count| {
                rows::advance(grid.instructions, plan.rule, shape, &mut buffers, count);
            });
        if done > 0 {
            grid.write(&area, &buffers[0][shape.start()..]);
        }
        Ok(done)
    })
}
