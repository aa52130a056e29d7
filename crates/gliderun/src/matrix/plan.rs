//! What one call is asked to do.

use crate::interleaved::schedule::rule_cost;
use crate::rule::Rule;
use crate::topology::Topology;

/// Told the generations done so far, it says whether to go on.
pub type KeepGoing<'a> = &'a mut dyn FnMut(u64) -> bool;

#[derive(Clone, Copy, Debug)]
pub struct Plan<'a> {
    pub generations: u64,
    pub rule: &'a Rule,
    /// Of one board, in a batch.
    pub topology: Topology,
    #[cfg(feature = "std")]
    pub threads: usize,
}

impl Plan<'_> {
    /// The generations that take some milliseconds as plain rows, on a board of `cells`.
    #[inline(always)]
    pub fn slice(&self, cells: usize) -> u64 {
        const CELL_UPDATES_PER_SLICE: u64 = 1 << 29;
        // However few its cells, a generation takes as long as this many.
        const SMALLEST_GENERATION: usize = 1 << 10;
        let cost = cells.max(SMALLEST_GENERATION).ilog2()
            + rule_cost(self.rule).ilog2()
            + 2 * u32::from(self.topology.is_twisted());
        CELL_UPDATES_PER_SLICE.unbounded_shr(cost).max(1)
    }
}
