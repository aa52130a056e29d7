//! What a node of each level has lately cost one thread, with all that it needed from below.
//!
//! The unit is the work of one node's own lookups, a fifth of a microsecond or so.

/// A base case takes about this many units.
const BASE_CASE: u64 = 3;
/// The least work worth handing to another thread. Less is a little better where a cache line takes
/// 50 ns between cores; with no least, narrow patterns lost up to a fifth where it takes 220.
const LEAST_TO_HAND_OVER: f32 = 12.0;
/// Levels this far apart share an estimate.
const LEVELS: usize = 64;

pub struct Costs {
    spent: u64,
    per_node: [f32; LEVELS],
}

impl Default for Costs {
    /// Until a level has been measured, any node of it is worth handing over.
    fn default() -> Self {
        Costs { spent: 0, per_node: [LEAST_TO_HAND_OVER; LEVELS] }
    }
}

impl Costs {
    #[inline]
    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// Counts one or more `nodes` of `level`, which were begun when [`spent`](Self::spent) was `before`.
    #[inline]
    pub fn record(&mut self, before: u64, nodes: usize, level: u32, is_base: bool) {
        self.spent += nodes as u64 * if is_base { BASE_CASE } else { 1 };
        let cost = &mut self.per_node[level as usize % LEVELS];
        *cost += ((self.spent - before) as f32 / nodes as f32 - *cost) / 8.0;
    }

    #[inline]
    pub fn repays_handing_over(&self, nodes: usize, level: u32) -> bool {
        nodes as f32 * self.per_node[level as usize % LEVELS] >= LEAST_TO_HAND_OVER
    }
}
