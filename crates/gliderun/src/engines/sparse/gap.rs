//! How far the changing cells of a bounded board are from its edge.

use core::ops::Range;
use std::vec::Vec;

use super::Sparse;
use super::tile::{REACH, SIDE};
use super::tile_map::Place;
use crate::rule::stored::StoredRule;

impl Sparse {
    /// The widest range of distances from the edge in which no cell is live, while all that lies
    /// nearer the edge repeats every [`REACH`] generations without coming near it. `None` on the
    /// plane.
    pub fn widest_gap(&self, rule: StoredRule) -> Option<Range<u64>> {
        let (topology, side) = (self.topology()?, SIDE as i64);
        let depth = |(column, row): Place| {
            let along =
                |tile: i64, length: u64| (tile * side).min(length as i64 - (tile + 1) * side);
            along(column, topology.width).min(along(row, topology.height)).max(0) as u64
        };
        let occupied = self.map.occupied().map(|(place, _)| depth(place));
        let awake = self.awake.iter().map(|&id| depth(self.map.tiles[id as usize].place));
        let changing = if self.is_in_stride(rule) { awake.min() } else { occupied.clone().min() };
        let changing = changing.unwrap_or(0);
        let mut asleep: Vec<u64> = occupied.filter(|&depth| depth < changing).collect();
        asleep.sort_unstable();
        let starts = asleep.iter().map(|depth| depth + (SIDE + 2 * REACH) as u64);
        let ends = asleep.iter().copied().chain([changing]);
        let gaps = [0].into_iter().chain(starts).zip(ends).map(|(start, end)| start.min(end)..end);
        gaps.max_by_key(|gap| gap.end - gap.start)
    }
}
