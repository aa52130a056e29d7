//! Many generations in the dense engine's layout, which takes some to repay.

mod in_place;
mod on_stack;
mod plain_rows;
#[cfg(feature = "std")]
mod threaded;

use super::grid::{Grid, Invalid};
use super::plan::{KeepGoing, Plan};
use super::whole;
use crate::interleaved::layout::{Layout, Tiling};
use crate::kernel::rows::Shape;

/// No matrix repays the layout sooner.
pub const FEWEST_GENERATIONS: u64 = 12;

/// `None` if the layout would not pay, or there is no room for it.
#[inline(never)]
pub fn run(
    grid: &mut Grid<'_>,
    plan: &Plan,
    shape: &Shape,
    keep_going: KeepGoing<'_>,
) -> Option<Result<u64, Invalid>> {
    let (lanes, measures) = (grid.instructions.lanes(), grid.measures);
    // Passes convert the cells again and again.
    let as_rows = shape.cost(lanes) * if whole::fits(shape) { 1 } else { 2 };
    let best = |fits: &dyn Fn(&Tiling) -> bool, extra_cost: u64| -> Option<Layout> {
        let tiling =
            Tiling::all(shape.width, shape.height, lanes).filter(fits).min_by_key(Tiling::cost)?;
        let saving = as_rows.saturating_sub(tiling.cost()).saturating_mul(plan.generations);
        let pays = saving > tiling.conversion_cost() + extra_cost;
        pays.then(|| Layout::new(tiling, &plan.topology(&measures), measures.instructions))
    };
    // Without `std` the stack is taken to be small.
    if cfg!(feature = "std")
        && let Some(layout) = best(&|tiling| on_stack::fits(&measures, tiling), 0)
    {
        return Some(on_stack::run(grid, plan, &layout, keep_going));
    }
    let size = measures.integer_size.filter(|_| cfg!(feature = "std") || shape.width > 1024)?;
    // Packing and unpacking are a trip through memory each, where a pass makes one.
    let second_trip = (shape.width * size) as u64 * shape.height as u64 / 32;
    let layout =
        best(&|tiling| in_place::Places::new(&measures, tiling, 1).is_some(), second_trip)?;
    #[cfg(feature = "std")]
    if let Some(outcome) = threaded::run(grid, plan, &layout, keep_going) {
        return Some(outcome);
    }
    Some(in_place::run(grid, plan, &layout, keep_going))
}
