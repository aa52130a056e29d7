//! Many generations in the dense engine's layout, which takes some to repay.

mod in_place;
mod on_stack;
mod plain_rows;
#[cfg(feature = "std")]
mod threaded;

use super::grid::{Grid, Invalid, Measures};
use super::plan::{KeepGoing, Plan};
use super::whole;
use crate::interleaved::layout::{Layout, Tiling};
use crate::kernel::rows::Shape;

/// No matrix repays the layout sooner.
pub const FEWEST_GENERATIONS: u64 = 12;

/// Room for several lines of the best length.
const ROOMY_ROW_BYTES: usize = 16 << 10;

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
    let as_rows = shape.cost(lanes) * if whole::fits(&plan.topology) { 1 } else { 2 };
    let best = |fits: &dyn Fn(&Tiling) -> bool, extra_cost: u64| -> Option<Layout> {
        let tiling =
            Tiling::all(shape.width, shape.height, lanes).filter(fits).min_by_key(Tiling::cost)?;
        let saving = as_rows.saturating_sub(tiling.cost()).saturating_mul(plan.generations);
        let pays = saving > tiling.conversion_cost() + extra_cost;
        pays.then(|| Layout::new(tiling, &plan.topology, measures.instructions))
    };
    // Without `std` the stack is taken to be small.
    if cfg!(feature = "std")
        && let Some(layout) = best(&|tiling| on_stack::fits(&plan.topology, tiling), 0)
    {
        return Some(on_stack::run(grid, plan, &layout, keep_going));
    }
    let size = measures.integer_size.filter(|_| {
        !whole::fits(&plan.topology) && (cfg!(feature = "std") || shape.width > 1024)
    })?;
    // Packing and unpacking are a trip through memory each, where a pass makes one.
    let second_trip = (shape.width * size) as u64 * shape.height as u64 / 32;
    let mut run_in_rows = |grid: &mut Grid<'_>| -> Option<Result<u64, Invalid>> {
        let layout =
            best(&|tiling| in_place::Places::new(grid, plan, tiling, 1).is_some(), second_trip)?;
        #[cfg(feature = "std")]
        if let Some(outcome) = threaded::run(grid, plan, &layout, keep_going) {
            return Some(outcome);
        }
        Some(in_place::run(grid, plan, &layout, keep_going))
    };
    // Short rows have room only for short lines, so they are joined if they can be.
    let (fewest, mut outcome) = (ROOMY_ROW_BYTES.div_ceil(shape.width * size), None);
    if let Some(count) = (fewest..8 * fewest)
        .chain((2..fewest).rev())
        .find(|&count| shape.height.is_multiple_of(count))
    {
        let measures =
            Measures { width: shape.width * count, height: shape.height / count, ..measures };
        grid.rows
            .with_joined(count, &mut |rows| outcome = run_in_rows(&mut Grid { rows, measures }));
    }
    outcome.or_else(|| run_in_rows(grid))
}
