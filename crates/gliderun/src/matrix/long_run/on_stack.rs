//! A long run whose lines fit on the stack.

use arrayvec::ArrayVec;

use crate::control::in_slices;
use crate::interleaved::halo::Line;
use crate::interleaved::layout::{Layout, Tiling};
use crate::interleaved::schedule;
use crate::interleaved::share::Share;
use crate::matrix::grid::{Grid, Invalid, Measures};
use crate::matrix::plan::{KeepGoing, Plan};
use crate::matrix::scratch;

const MAX_SLOTS: usize = 256;
const MAX_WIDTH: usize = 8192;

fn slot_count(tiling: &Tiling) -> usize {
    tiling.bands.length + 2 * schedule::depth(tiling, 1)
}

pub fn fits(measures: &Measures, tiling: &Tiling) -> bool {
    let slots = slot_count(tiling);
    measures.width <= MAX_WIDTH
        && slots <= MAX_SLOTS
        && slots * tiling.line_bytes() <= 8 * scratch::LARGEST
}

#[inline(never)]
pub fn run(
    grid: &mut Grid<'_>,
    plan: &Plan,
    layout: &Layout,
    keep_going: KeepGoing<'_>,
) -> Result<u64, Invalid> {
    let (tiling, mut row) = (&layout.tiling, [0; MAX_WIDTH / 64]);
    let (count, depth, row) =
        (slot_count(tiling), schedule::depth(tiling, 1), &mut row[..grid.width.div_ceil(64)]);
    scratch::with(count * tiling.line_bytes() / 8, |space| {
        let mut slots = ArrayVec::<Line, MAX_SLOTS>::new_const();
        slots.extend(space.chunks_exact_mut(tiling.line_length()).take(count));
        let mut share = Share { layout, rule: plan.rule, slots: &mut slots[..], depth, first: 0 };
        for y in 0..grid.height {
            let (band, line) = tiling.bands.locate(y);
            grid.read(&grid.area(y..y + 1, row.len()), row)?;
            layout.merge_row(share.slots[depth + line], band, row);
        }
        share.refresh();
        let slice = schedule::slice(tiling, depth);
        let done = in_slices(plan.generations, slice, &mut *keep_going, |count| {
            share.advance_alone(count)
        });
        for y in 0..grid.height {
            let (band, line) = tiling.bands.locate(y);
            row.fill(0);
            layout.read_row(share.slots[depth + line], band, row);
            grid.write(&grid.area(y..y + 1, row.len()), row);
        }
        Ok(done)
    })
}
