//! A matrix too large for the stack, stepped in passes of a few generations.
//!
//! A pass takes the whole width, or if that is too wide one strip of columns after another. Threads
//! take one band of rows each.

use core::ops::Range;

use bytemuck::cast_slice_mut;

use super::blocks::{Outside, Pass};
use super::grid::{Grid, Invalid, Measures};
use super::plan::{self, KeepGoing, Plan};
use super::scratch::{self, take};
use crate::base::bits;
use crate::control::in_slices;
use crate::kernel::rows::Shape;
use crate::topology::Beyond;

/// Wider rows leave the scratch too few of them.
const MAX_WIDTH: usize = 1 << 15;
const STRIP_WIDTH: usize = 1 << 14;
/// Strips keep four old columns: on the stack up to this height, and past it on the heap.
const MAX_STRIP_HEIGHT: usize = 1 << 15;

#[cfg(not(feature = "std"))]
pub fn check_size(measures: &Measures, _: &Plan) -> Result<(), super::error::MatrixError> {
    match measures.width > MAX_WIDTH && measures.height > MAX_STRIP_HEIGHT {
        true => Err(super::error::MatrixError::TooLarge { most: MAX_STRIP_HEIGHT }),
        false => Ok(()),
    }
}

/// How a matrix is cut to fit the scratch.
struct Blocking {
    scratch: usize,
    /// Of one block with the rows around it.
    shape: Shape,
    depth: usize,
    /// The words of all the old columns, if there are strips.
    column_words: usize,
}

impl Blocking {
    fn new(measures: &Measures, plan: &Plan, band_height: usize) -> Blocking {
        /// A block's cells stay in the second-level cache between being read and being written.
        const BLOCK_BYTES: usize = 64 << 10;
        /// Converting a cell takes about as long as this many generations.
        const CONVERSION_COST: usize = 12;
        let mut shape =
            Shape { height: 0, ends: Beyond::Dead, ..Shape::of(&plan.topology(measures)) };
        let (mut column_words, mut generations) = (0, plan.generations.clamp(1, 64) as usize);
        if measures.width > MAX_WIDTH {
            (shape.width, shape.sides, generations) = (STRIP_WIDTH, Beyond::Given, 1);
            column_words = 4 * measures.height.div_ceil(64);
        }
        // The rows outside a band take up to half as much as a block.
        let (stride, halves) = (shape.stride(), if generations == 1 { 6 } else { 7 });
        let kept = Pass::space(&shape) + 16 + 2 * stride + column_words.min(MAX_STRIP_HEIGHT / 16);
        let rows_within = |scratch: usize| 2 * scratch.saturating_sub(kept) / halves / stride;
        let frugal = scratch::SIZES
            .into_iter()
            .find(|&size| !cfg!(feature = "std") && rows_within(size) >= 12);
        let scratch = frugal.unwrap_or(scratch::LARGEST);

        let rows = rows_within(scratch);
        let depth = generations
            .min(band_height)
            .min(rows / 4)
            .min((CONVERSION_COST * rows / 2).isqrt())
            .max(1);
        let cached = BLOCK_BYTES / (shape.width * measures.integer_size.unwrap_or(1)).max(64);
        shape.height = rows.min(cached.max(4 * depth * depth) + 2 * depth);
        Blocking { scratch, shape, depth, column_words }
    }
}

pub fn run(grid: &mut Grid<'_>, plan: &Plan, keep_going: KeepGoing<'_>) -> Result<u64, Invalid> {
    #[cfg(feature = "std")]
    if let Some(workers) = grid.workers(plan.threads) {
        let band_height = grid.height.div_ceil(workers.count());
        let blocking =
            Blocking::new(grid, plan, grid.height - (grid.height - 1) / band_height * band_height);
        return run_with(grid, plan, &blocking, keep_going, &|grid, pass, _| {
            threaded::run(grid, pass, plan, &workers, band_height)
        });
    }
    run_with(
        grid,
        plan,
        &Blocking::new(grid, plan, grid.height),
        keep_going,
        &|grid, pass, space| {
            let edge_words = pass.depth * pass.shape.stride();
            let (space, edges) = space.split_at_mut(space.len() - 2 * edge_words);
            let outside = read_outside(grid, pass, plan, 0..grid.height, edges)?;
            pass.run(grid, outside, space)?;
            pass.finish(grid, grid.height, true, space);
            Ok(())
        },
    )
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
    let &Blocking { scratch, shape, depth, column_words } = blocking;
    // Small blocks have no room for a journal, and strips would need their neighbours'.
    let has_journal = scratch == scratch::LARGEST && column_words == 0 && plan.generations > 0;
    if !has_journal {
        grid.check()?;
    }
    #[cfg(feature = "std")]
    let mut heap = std::vec![0; if grid.height > MAX_STRIP_HEIGHT { column_words } else { 0 }];
    #[cfg(not(feature = "std"))]
    let mut heap = [0; 0];
    let slice =
        plan::slice(grid.width.max(256).saturating_mul(grid.height)).next_multiple_of(depth as u64);
    scratch::with(scratch, |space| {
        let space: &mut [u64] = cast_slice_mut(space);
        let (space, stack) = space.split_at_mut(scratch - column_words + heap.len());
        let columns = if heap.is_empty() { stack } else { &mut heap[..] };
        let mut advance = |generations: u64, is_unchecked: bool| -> Result<(), Invalid> {
            let depth = generations.min(depth as u64) as usize;
            let sides = &|_| [false; 2];
            let pass =
                Pass { rule: plan.rule, depth, columns: 0..grid.width, shape, sides, is_unchecked };
            match column_words {
                0 => run_pass(grid, &pass, space),
                _ => run_strips(grid, plan, &pass, columns, &mut |grid, pass| {
                    run_pass(grid, pass, space)
                }),
            }
        };
        let first = if has_journal { plan.generations.min(depth as u64) } else { 0 };
        if has_journal {
            advance(first, true)?;
        }
        let done = in_slices(
            plan.generations - first,
            slice,
            |done| keep_going(first + done),
            |count| {
                for done in (0..count).step_by(depth) {
                    advance(count - done, false).expect("the cells were checked");
                }
            },
        );
        Ok(first + done)
    })
}

/// One generation. Each strip is stepped between the old columns on either side of it.
fn run_strips(
    grid: &mut Grid<'_>,
    plan: &Plan,
    whole: &Pass<'_>,
    mut columns: &mut [u64],
    run_pass: &mut dyn FnMut(&mut Grid<'_>, &Pass<'_>) -> Result<(), Invalid>,
) -> Result<(), Invalid> {
    let Measures { width, height, .. } = grid.measures;
    let [mut left, mut next_left, right, past_last] =
        [(); 4].map(|()| take(&mut columns, height.div_ceil(64)));
    if plan.topology(grid).sides() == Beyond::Opposite {
        grid.read_column(width - 1, left)?;
        grid.read_column(0, past_last)?;
    } else {
        left.fill(0);
        past_last.fill(0);
    }
    for start in (0..width).step_by(STRIP_WIDTH) {
        let end = width.min(start + STRIP_WIDTH);
        if end < width {
            grid.read_column(end - 1, next_left)?;
            grid.read_column(end, right)?;
        }
        let beside: [&[u64]; 2] = [left, if end < width { right } else { past_last }];
        let sides = &|y: isize| {
            beside.map(|column| bits::get(column, y.rem_euclid(height as isize) as usize))
        };
        let shape = Shape { width: end - start, ..whole.shape };
        run_pass(grid, &Pass { columns: start..end, shape, sides, ..*whole })?;
        (left, next_left) = (next_left, left);
    }
    Ok(())
}

/// Copies the rows around `band` into `space`.
fn read_outside<'a>(
    grid: &mut Grid<'_>,
    pass: &Pass<'_>,
    plan: &Plan,
    band: Range<usize>,
    mut space: &'a mut [u64],
) -> Result<Outside<'a>, Invalid> {
    let (depth, height, wraps) =
        (pass.depth, grid.height, plan.topology(grid).ends() == Beyond::Opposite);
    let mut read = |first: usize, is_at_edge: bool| -> Result<&'a [u64], Invalid> {
        let count = if is_at_edge && !wraps { 0 } else { depth };
        let words = take(&mut space, count * pass.shape.stride());
        grid.read(&pass.area(first..first + count), words).map(|()| &*words)
    };
    let above = read((band.start + height - depth) % height, band.start == 0)?;
    Ok(Outside { above, below: read(band.end % height, band.end == height)?, top: band.start })
}

#[cfg(feature = "std")]
mod threaded {
    use std::vec;
    use std::vec::Vec;

    use rayon::prelude::*;

    use super::*;
    use crate::platform::threads::Workers;

    pub fn run(
        grid: &mut Grid<'_>,
        pass: &Pass<'_>,
        plan: &Plan,
        workers: &Workers,
        band_height: usize,
    ) -> Result<(), Invalid> {
        let (height, edge_words) = (grid.height, 2 * pass.depth * pass.shape.stride());
        let mut edges = vec![0; height.div_ceil(band_height) * edge_words];
        let outsides = (0..height).step_by(band_height).zip(edges.chunks_mut(edge_words));
        let outsides = outsides.map(|(top, space)| {
            read_outside(grid, pass, plan, top..height.min(top + band_height), space)
        });
        let outsides = outsides.collect::<Result<Vec<_>, _>>()?;
        let words = Pass::space(&pass.shape);
        grid.with_bands(band_height, |mut bands| {
            workers.run(|| {
                let runs = bands.par_iter_mut().zip(outsides).map(|(band, outside)| {
                    scratch::with(words, |space| pass.run(band, outside, cast_slice_mut(space)))
                });
                let outcomes: Vec<_> = runs.collect();
                let outcome = outcomes.iter().copied().collect::<Result<(), _>>();
                if pass.is_unchecked {
                    bands.par_iter_mut().zip(&outcomes).filter(|(_, own)| own.is_ok()).for_each(
                        |(band, _)| {
                            scratch::with(words, |space| {
                                pass.finish(
                                    band,
                                    band.height,
                                    outcome.is_ok(),
                                    cast_slice_mut(space),
                                )
                            });
                        },
                    );
                }
                outcome
            })
        })
    }
}
