//! What one call is asked to do.

use crate::kernel::InstructionSet;
use crate::rule::Rule;
use crate::topology::Edge;

/// Told the generations done so far, it says whether to go on.
pub type KeepGoing<'a> = &'a mut dyn FnMut(u64) -> bool;

#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub generations: u64,
    pub rule: Rule,
    pub edge: Edge,
    pub instructions: InstructionSet,
}

impl Plan {
    pub fn wraps(&self) -> bool {
        self.edge == Edge::Wrap
    }

    /// Whether converting the cells, and not stepping them, takes most of the time.
    pub fn is_short(&self) -> bool {
        self.generations <= 8
    }

    /// Calls `advance` with slices of the generations, each some milliseconds of work on a board
    /// of `cells` and a multiple of `multiple` if it can be. Returns the generations done.
    #[inline(always)]
    pub fn in_slices(
        &self,
        cells: usize,
        multiple: u64,
        keep_going: KeepGoing<'_>,
        advance: impl FnMut(u64),
    ) -> u64 {
        const CELL_UPDATES_PER_SLICE: u64 = 1 << 31;
        // However few its cells, a generation takes as long as this many.
        const SMALLEST_GENERATION: usize = 1 << 12;
        let size = cells.max(SMALLEST_GENERATION).ilog2();
        let slice = (CELL_UPDATES_PER_SLICE >> size).max(1).next_multiple_of(multiple);
        crate::control::in_slices(self.generations, slice, keep_going, advance)
    }
}
