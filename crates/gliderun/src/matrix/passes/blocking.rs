//! Fitting a pass to the scratch.

use super::blocks::Pass;
use super::strips;
use crate::kernel::rows::{PADDING, Shape};
use crate::matrix::grid::Measures;
use crate::matrix::plan::Plan;
use crate::matrix::scratch;
use crate::topology::Beyond;

/// How a matrix is cut to fit the scratch.
pub struct Blocking {
    pub scratch: usize,
    /// Of one block with the rows around it.
    pub shape: Shape,
    pub depth: usize,
    /// The words of the old cells that strips keep; 0 if there are no strips.
    pub strip_words: usize,
}

impl Blocking {
    pub fn new(measures: &Measures, plan: &Plan, band_height: usize) -> Blocking {
        /// A block's cells stay in the second-level cache between being read and being written. From
        /// 16 to 128 KiB, one generation of 4096x4096 `i32` took the same time.
        const BLOCK_BYTES: usize = 64 << 10;
        /// Converting a cell takes about as long as this many generations.
        const CONVERSION_COST: usize = 12;
        let mut shape = Shape { height: 0, ends: Beyond::Dead, ..Shape::of(&plan.topology) };
        let (strip_words, mut generations) =
            (strips::space(&plan.topology), plan.generations.clamp(1, 64) as usize);
        if strip_words > 0 {
            (shape.width, shape.sides, generations) =
                (shape.width.min(strips::WIDTH), Beyond::Given, 1);
        }
        // The rows outside a band take up to half as much as a block.
        let (stride, halves) = (shape.stride(), if generations == 1 { 6 } else { 7 });
        let kept =
            Pass::space(&shape) + 2 * PADDING + 2 * stride + strip_words.min(strips::MOST_ON_STACK);
        let rows_within = |scratch: usize| 2 * scratch.saturating_sub(kept) / halves / stride;
        let frugal = scratch::SIZES
            .into_iter()
            .find(|&size| !cfg!(feature = "std") && rows_within(size) >= 5);
        let scratch = frugal.unwrap_or(scratch::LARGEST);

        let rows = rows_within(scratch);
        let depth = generations
            .min(band_height)
            .min(rows / 4)
            .min((CONVERSION_COST * rows / 2).isqrt())
            .max(1);
        let cached = BLOCK_BYTES / (shape.width * measures.integer_size.unwrap_or(1)).max(64);
        shape.height = rows.min(cached.max(4 * depth * depth) + 2 * depth);
        Blocking { scratch, shape, depth, strip_words }
    }
}
