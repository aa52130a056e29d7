//! Where in the table a square belongs.

use bytemuck::{Pod, cast};

use super::node::{Id, LEAF};
use super::sync::{AtomicU32, Prefetch};

#[inline(always)]
fn fold(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    product as u64 ^ (product >> 64) as u64
}

const SCRAMBLE: [u64; 3] = [0x243F_6A88_85A3_08D3, 0x9E37_79B9_7F4A_7C15, 0xA409_3822_299F_31D1];

/// Only the high half is well mixed.
#[inline(always)]
pub fn hash_children(children: [Id; 4]) -> u64 {
    let [north, south]: [u64; 2] = cast(children);
    north.wrapping_mul(SCRAMBLE[2]).wrapping_add(south.wrapping_mul(SCRAMBLE[1]))
}

#[inline(always)]
pub fn words_of<L: Pod>(leaf: &L) -> impl Iterator<Item = u64> {
    bytemuck::bytes_of(leaf).as_chunks().0.iter().map(|&bytes| u64::from_ne_bytes(bytes))
}

/// `None` for the empty leaf, which is not in the table.
#[inline(always)]
pub fn hash_leaf<L: Pod>(leaf: &L) -> Option<u64> {
    if words_of(leaf).fold(0, |all, word| all | word) == 0 {
        return None;
    }
    let pairs = bytemuck::bytes_of(leaf).as_chunks::<16>().0;
    let mut sum = 0_u64;
    for (place, &pair) in (1..).zip(pairs) {
        let [a, b]: [u64; 2] = cast(pair);
        let keys = (SCRAMBLE[0].wrapping_mul(place), SCRAMBLE[1].wrapping_mul(place));
        sum = sum.wrapping_add(fold(a ^ keys.0, b ^ keys.1));
    }
    Some(fold(sum, SCRAMBLE[2]))
}

/// The high half of a hash as a place among the slots, with 32 bits after the point.
#[derive(Clone, Copy, Default)]
pub struct Place(u64);

impl Place {
    #[inline(always)]
    pub fn new(slots: &[AtomicU32], hash: u64) -> Self {
        Place((hash >> 32) * (slots.len() as u64 - 1))
    }

    /// The first slot to try, which is never the last of all.
    #[inline(always)]
    pub fn home(self) -> usize {
        (self.0 >> 32) as usize
    }

    #[inline(always)]
    pub fn prefetch(self, slots: &[AtomicU32]) {
        slots.prefetch(self.home());
        // A search that ran into the next cache line would wait for it alone.
        slots.prefetch(self.home() + 3);
    }

    #[inline(always)]
    pub fn tag(self, index_mask: u32) -> u32 {
        self.0 as u32 & !(index_mask | LEAF)
    }
}
