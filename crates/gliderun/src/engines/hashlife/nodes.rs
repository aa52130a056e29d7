//! Reading nodes, and claiming and recording their results, from any number of threads.

use core::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use bytemuck::cast;

use super::node::{EMPTY, Id, Memo};
use super::sync::{AtomicU64, Prefetch};

/// In a memo's `leap`: some thread has claimed the node, and will compute its result.
const PENDING: u16 = u16::MAX;

/// The arena as nodes. It is a value, so that a loop keeps it in registers across atomic loads.
#[derive(Clone, Copy)]
pub struct Nodes<'a>(pub &'a [[AtomicU64; 3]]);

impl Nodes<'_> {
    #[inline(always)]
    pub fn children(self, id: Id) -> [Id; 4] {
        let [north, south, _] = &self.0[id as usize];
        cast([north.load(Relaxed), south.load(Relaxed)])
    }

    /// A node may lie across two cache lines.
    #[inline(always)]
    pub fn prefetch(self, id: Id) {
        self.0.as_flattened().prefetch(3 * id as usize);
        self.0.as_flattened().prefetch(3 * id as usize + 2);
    }

    #[inline(always)]
    pub fn memo(self, id: Id) -> Memo {
        cast(self.0[id as usize][2].load(Acquire))
    }

    /// Replaces each of up to 64 nodes by its result, if that is for `leap` and was last wanted `now`.
    /// Returns a bit for each that remains.
    #[inline(always)]
    pub fn replace_known(self, ids: &mut [Id], leap: u16, now: u16) -> u64 {
        let [_, wanted]: [u32; 2] = cast(Memo { result: EMPTY, leap, used: now });
        let mut remaining = 0;
        // Without branches, which would be mispredicted and keep the loads from overlapping.
        for id in ids.iter_mut().rev() {
            let [result, stamp]: [u32; 2] = cast(self.memo(*id));
            // The empty square is its own result for every leap.
            let remains = u64::from(stamp ^ wanted) * u64::from(*id) != 0;
            *id = core::hint::select_unpredictable(remains, *id, result);
            remaining = 2 * remaining + u64::from(remains);
        }
        remaining
    }

    /// Notes that a node's result for `leap` is wanted `now`. Returns whether this call has claimed
    /// it: that is, whether it was neither known nor claimed.
    ///
    /// Two threads may claim a node at the same moment, which costs less than a swap for every
    /// node. Both then compute the same result, and each ends its own claim, so none is left.
    #[inline(always)]
    pub fn claim(self, id: Id, leap: u16, now: u16) -> bool {
        let old = self.memo(id);
        if old.leap == PENDING {
            return false;
        }
        let is_known = old.leap == leap;
        self.set_memo(id, Memo { leap: if is_known { leap } else { PENDING }, used: now, ..old });
        !is_known
    }

    #[inline]
    pub fn is_claimed(self, id: Id) -> bool {
        self.memo(id).leap == PENDING
    }

    /// This is also how a claim ends.
    #[inline(always)]
    pub fn set_memo(self, id: Id, memo: Memo) {
        self.0[id as usize][2].store(cast(memo), Release);
    }
}
