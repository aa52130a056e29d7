//! What one call is asked to do.

use super::grid::Measures;
use crate::rule::Rule;
use crate::topology::{Edge, Topology};

/// Told the generations done so far, it says whether to go on.
pub type KeepGoing<'a> = &'a mut dyn FnMut(u64) -> bool;

#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub generations: u64,
    pub rule: Rule,
    pub edge: Edge,
    #[cfg(feature = "std")]
    pub threads: usize,
}

impl Plan {
    #[inline(always)]
    pub fn topology(&self, measures: &Measures) -> Topology {
        Topology { width: measures.width as u64, height: measures.height as u64, edge: self.edge }
    }
}

/// The generations that take some milliseconds as plain rows, on a board of `cells`.
#[inline(always)]
pub fn slice(cells: usize) -> u64 {
    const CELL_UPDATES_PER_SLICE: u64 = 1 << 29;
    // However few its cells, a generation takes as long as this many.
    const SMALLEST_GENERATION: usize = 1 << 10;
    (CELL_UPDATES_PER_SLICE >> cells.max(SMALLEST_GENERATION).ilog2()).max(1)
}
