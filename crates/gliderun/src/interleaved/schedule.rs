//! Fitting the work to caches and threads.

use super::layout::Tiling;
use super::twisted;
use crate::rule::Rule;
use crate::rule::table::Form;
use crate::topology::Topology;

/// What a core is assumed to keep close at hand, in bytes. Lower than most caches are, since
/// guessing low costs little.
const FIRST_LEVEL: usize = 30 << 10;
const SECOND_LEVEL: usize = 512 << 10;
const LAST_LEVEL: usize = 8 << 20;

/// The time to start a pass on all threads, in vectors stepped.
const MEETING_COST: usize = 4000;

/// The time that a rule takes, in those of Life.
pub fn rule_cost(rule: &Rule) -> usize {
    if matches!(rule.form(), Form::Totalistic(_)) { 1 } else { 8 }
}

/// The most generations in a pass. Each adds a line of work at the edges, but spreads the cost of
/// fetching the lines and of meeting the other threads.
pub fn depth(tiling: &Tiling, threads: usize) -> usize {
    let (lines, line_bytes) = (tiling.bands.length / threads, tiling.line_bytes());
    // In lines stepped.
    let fetching = match lines * line_bytes {
        bytes if bytes <= 2 * FIRST_LEVEL => 0,
        bytes if bytes <= SECOND_LEVEL => lines / 10,
        bytes if bytes * threads <= LAST_LEVEL => lines / 4,
        _ => 2 * lines,
    };
    let meeting = if threads > 1 { MEETING_COST / tiling.segments.length } else { 0 };
    (fetching + meeting).isqrt().min(SECOND_LEVEL / (2 * line_bytes)).min(lines / 4).max(1)
}

/// [`depth`], for a given grid and rule.
pub fn depth_for(tiling: &Tiling, topology: &Topology, rule: &Rule, threads: usize) -> usize {
    match twisted::allows_depth(topology, rule) {
        // The longer that stepping takes, the less the other costs count.
        true => depth(tiling, threads).div_ceil(rule_cost(rule).isqrt()),
        false => 1,
    }
}

/// The lines that go through a pass together.
pub fn block(tiling: &Tiling, depth: usize) -> usize {
    let cached = (FIRST_LEVEL / tiling.line_bytes()).saturating_sub(2).max(4);
    if depth == 1 { usize::MAX / 2 } else { cached }
}

/// The generations that take some milliseconds, or make one pass of `depth` if that takes longer.
pub fn slice(tiling: &Tiling, rule: &Rule, depth: usize) -> u64 {
    const VECTORS_PER_SLICE: usize = 1 << 23;
    let vectors = tiling.line_vectors() * (tiling.bands.length + 8);
    (VECTORS_PER_SLICE / rule_cost(rule) / vectors).max(1).next_multiple_of(depth) as u64
}
