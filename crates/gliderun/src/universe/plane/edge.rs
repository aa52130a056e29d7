//! HashLife on a bounded board.
//!
//! HashLife knows no edge, but needs none for as many generations as the pattern is cells away
//! from it. A margin in which everything sleeps, such as the ash that a pattern has left on a
//! seam, is held still meanwhile, and the distance counts from there.

use super::{Plane, Storage, strip};
use crate::base::error::Error;
use crate::base::geometry::Bounds;
use crate::engines::hashlife::Region;
use crate::engines::sparse::REACH;
use crate::rule::stored::StoredRule;

/// With less room than this, the leaps are too short to beat tiles.
const LEAST_CLEARANCE: u64 = 256;

impl Plane {
    /// The part of a bounded board that HashLife advances.
    pub(super) fn interior(&self) -> Option<Region> {
        let (topology, margin) = (self.topology?, self.margin.map_or(0, |(_, cells)| cells));
        Some([topology.width, topology.height].map(|side| margin as i64..(side - margin) as i64))
    }

    /// While tiles have the cells: chooses the margin, and says whether HashLife would have room.
    pub(super) fn find_room_to_leap(&mut self, rule: StoredRule) -> bool {
        let Storage::Sparse(sparse) = &self.storage else { return false };
        let Some(gap) = sparse.widest_gap(rule) else { return true };
        self.margin = (gap.start > 0).then_some((rule, gap.start));
        gap.end - gap.start >= 2 * LEAST_CLEARANCE
    }

    /// While HashLife has the cells: the exponent of the longest leap up to `wanted` that the edge
    /// allows. `None` if tiles must take over.
    pub(super) fn allowed_exponent(
        &mut self,
        rule: StoredRule,
        wanted: u32,
    ) -> Result<Option<u32>, Error> {
        let wanted = self.strip_axis().map_or(wanted, |_| wanted.min(strip::LONGEST_LEAP));
        let (Some(interior), Storage::HashLife(engine)) = (self.interior(), &mut self.storage)
        else {
            return Ok(Some(wanted));
        };
        if self
            .margin
            .is_some_and(|(asleep_under, _)| asleep_under != rule || wanted < REACH.ilog2())
        {
            return Ok(None);
        }
        let Some(Bounds { x, y, width, height }) = engine.bounds_within(&interior)? else {
            return Ok(None);
        };
        let [columns, rows] = interior;
        let gaps =
            [&x - columns.start, &y - rows.start, -x - width + columns.end, -y - height + rows.end];
        let clearance = gaps.iter().min().and_then(|gap| gap.to_u64()).unwrap_or(0);
        Ok((clearance >= LEAST_CLEARANCE).then(|| wanted.min(clearance.ilog2())))
    }
}
