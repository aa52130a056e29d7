//! Finding and adding squares and their results, from any number of threads, without locks.
//!
//! A thread writes a new square to a place that it has reserved, and then enters its id in a free
//! slot. The square never changes after that. Ids reach other threads only through slots, memos
//! and the [`team`](super::team), each of which is written with `Release` and read with `Acquire`.

use core::marker::PhantomData;
use core::ops::Range;
use core::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use bytemuck::{Pod, Zeroable, cast};

use super::hash::{Place, hash_children, hash_leaf, words_of};
use super::node::{EMPTY, Id, LEAF, Memo, Node};
use super::nodes::Nodes;
use super::sync::{AtomicU32, AtomicU64, Prefetch};
use crate::base::bits;

/// Squares whose cache misses are waited for together. 16 and 64 were some 5% slower.
const GROUP: usize = 32;
/// The places of the groups that are under way.
pub type Places = [[Place; GROUP]; 4];

/// The store has no room; growing it or a collection makes some.
#[derive(Debug)]
pub struct Full;

/// One thread's access to the store.
pub struct Table<'a, L> {
    /// The arena, whole and as nodes.
    words: &'a [AtomicU64],
    nodes: &'a [[AtomicU64; 3]],
    /// Open addressing. A slot is 0, or an id with hash bits in the gap between index and flag,
    /// so that most mismatches never touch the arena.
    slots: &'a [AtomicU32],
    index_mask: u32,
    /// The places reserved for nodes and for leaves, as two `u32`, and the most of both together.
    counts: &'a AtomicU64,
    most: usize,
    /// The places of each kind that this thread has yet to use, and how many it has had in all.
    free: [Range<u32>; 2],
    reserved: usize,
    /// Must be set while another thread may be using the table. Otherwise stores do for swaps.
    pub is_shared: bool,
    leaf: PhantomData<fn() -> L>,
}

#[inline(always)]
fn has_children([north, south, _]: &[AtomicU64; 3], children: [Id; 4]) -> bool {
    let wanted: [u64; 2] = cast(children);
    north.load(Relaxed) ^ wanted[0] | south.load(Relaxed) ^ wanted[1] == 0
}

impl<L> Table<'_, L> {
    const LEAF_WORDS: usize = size_of::<L>() / 8;

    #[inline(always)]
    fn leaf_words(&self, id: Id) -> &[AtomicU64] {
        let start = self.words.len() - ((id & !LEAF) as usize + 1) * Self::LEAF_WORDS;
        &self.words[start..][..Self::LEAF_WORDS]
    }
}

impl<L> Drop for Table<'_, L> {
    /// Empties the places left over, which may hold anything. A rebuild passes over empty ones.
    #[inline]
    fn drop(&mut self) {
        let clear = |words: &[AtomicU64]| words.iter().for_each(|word| word.store(0, Relaxed));
        self.free[0].clone().for_each(|id| clear(&self.nodes[id as usize]));
        self.free[1].clone().for_each(|id| clear(self.leaf_words(id)));
    }
}

impl<'a, L: Pod> Table<'a, L> {
    /// `most` is less than the number of `slots`.
    #[inline]
    pub fn new(
        words: &'a [AtomicU64],
        slots: &'a [AtomicU32],
        counts: &'a AtomicU64,
        most: usize,
    ) -> Self {
        Table {
            words,
            nodes: words.as_chunks().0,
            slots,
            index_mask: (slots.len().next_power_of_two() - 1) as u32,
            counts,
            most,
            free: [0..0, 0..0],
            reserved: 0,
            is_shared: false,
            leaf: PhantomData,
        }
    }

    /// The same store, for one of several threads.
    pub fn shared(&self) -> Self {
        let mut table = Table::new(self.words, self.slots, self.counts, self.most);
        table.is_shared = true;
        table
    }

    /// The places that all threads have reserved for nodes and for leaves.
    pub fn counts(&self) -> [usize; 2] {
        cast::<_, [u32; 2]>(self.counts.load(Relaxed)).map(|count| count as usize)
    }

    #[inline(always)]
    pub fn nodes(&self) -> Nodes<'a> {
        Nodes(self.nodes)
    }

    #[inline(always)]
    pub fn leaf(&self, id: Id) -> L {
        let mut leaf = L::zeroed();
        let parts = bytemuck::bytes_of_mut(&mut leaf).as_chunks_mut().0;
        for (bytes, word) in parts.iter_mut().zip(self.leaf_words(id)) {
            *bytes = word.load(Relaxed).to_ne_bytes();
        }
        leaf
    }

    #[inline(always)]
    pub fn prefetch_leaf(&self, id: Id) {
        (0..Self::LEAF_WORDS).step_by(8).for_each(|index| self.leaf_words(id).prefetch(index));
    }

    #[inline(always)]
    pub fn prefetch_slot(&self, hash: u64) {
        Place::new(self.slots, hash).prefetch(self.slots);
    }

    #[inline(always)]
    fn after(&self, index: usize) -> usize {
        if index + 1 == self.slots.len() { 0 } else { index + 1 }
    }

    /// Fills a slot that was seen to be free, or returns what another thread has put there.
    #[inline(always)]
    fn occupy(&self, index: usize, entry: u32) -> Result<(), u32> {
        if self.is_shared {
            return self.slots[index].compare_exchange(0, entry, Release, Acquire).map(drop);
        }
        self.slots[index].store(entry, Relaxed);
        Ok(())
    }

    /// The square that `matches`. If there is none, `write` puts it in a free place.
    #[inline(always)]
    fn find_or_add(
        &mut self,
        place: Place,
        kind: Id,
        matches: impl Fn(&Self, Id) -> bool,
        write: impl Fn(&Self, Id),
    ) -> Result<Id, Full> {
        let (tag, mut index, list) =
            (place.tag(self.index_mask) | kind, place.home(), (kind / LEAF) as usize);
        loop {
            let mut slot = self.slots[index].load(Acquire);
            if slot == 0 {
                if self.free[list].is_empty() {
                    self.reserve(list)?;
                }
                let id = self.free[list].start | kind;
                write(self, id);
                let Err(other) = self.occupy(index, tag | id) else {
                    self.free[list].start += 1;
                    return Ok(id);
                };
                slot = other;
            }
            if slot & !self.index_mask == tag && matches(self, slot & self.index_mask | kind) {
                return Ok(slot & self.index_mask | kind);
            }
            index = self.after(index);
        }
    }

    /// Takes places for nodes or for leaves: many, so that threads seldom meet at the counts or in
    /// a cache line, but few enough that what is left over is a small part of what was used.
    #[cold]
    fn reserve(&mut self, list: usize) -> Result<(), Full> {
        loop {
            let [nodes, leaves] = self.counts();
            let old = [nodes as u32, leaves as u32];
            let bytes = 8 * self.words.len() - nodes * size_of::<Node>() - leaves * size_of::<L>();
            let room = (bytes / size_of::<L>().max(size_of::<Node>()))
                .min(self.most.saturating_sub(nodes + leaves));
            if room == 0 {
                return Err(Full);
            }
            let (count, mut new) = ((self.reserved / 32).min(room / 64).clamp(1, 256), old);
            new[list] += count as u32;
            if self.counts.compare_exchange(cast(old), cast(new), Relaxed, Relaxed).is_ok() {
                (self.free[list], self.reserved) = (old[list]..new[list], self.reserved + count);
                return Ok(());
            }
        }
    }

    #[inline]
    pub fn join(&mut self, children: [Id; 4]) -> Result<Id, Full> {
        self.join_at(children, Place::new(self.slots, hash_children(children)))
    }

    #[inline(always)]
    fn join_at(&mut self, children: [Id; 4], place: Place) -> Result<Id, Full> {
        if children == [EMPTY; 4] {
            return Ok(EMPTY);
        }
        let write = |table: &Self, id: Id| {
            let words: [u64; 3] = cast(Node { children, memo: Memo::zeroed() });
            table.nodes[id as usize].iter().zip(words).for_each(|(to, it)| to.store(it, Relaxed));
            // A swap waits for the stores before it, so the places to come should be in the cache.
            table.words.prefetch(3 * (id as usize + 8));
        };
        self.find_or_add(
            place,
            0,
            |table, id| has_children(&table.nodes[id as usize], children),
            write,
        )
    }

    /// Joins many squares, in groups. While one group is checked, the nodes of the next and the
    /// slots of the one after are on their way from memory. `places` is scratch space.
    pub fn join_all(
        &mut self,
        squares: &[[Id; 4]],
        ids: &mut [Id],
        places: &mut Places,
    ) -> Result<(), Full> {
        // An atomic load would have these read again each time.
        let Table { nodes, slots, index_mask, .. } = *self;
        let (count, groups) = (squares.len(), squares.len().div_ceil(GROUP));
        let range = |group: usize| group * GROUP..count.min(group * GROUP + GROUP);
        for step in 0..groups + 2 {
            if step < groups {
                for (place, &square) in places[step % 4].iter_mut().zip(&squares[range(step)]) {
                    *place = Place::new(slots, hash_children(square));
                    place.prefetch(slots);
                }
            }
            if let Some(group) = step.checked_sub(1).filter(|&group| group < groups) {
                // Most squares are found in their first or second slot.
                for (id, &place) in ids[range(group)].iter_mut().zip(&places[group % 4]) {
                    let (home, tag) = (place.home(), place.tag(index_mask));
                    let (second, first) =
                        (slots[home + 1].load(Acquire), slots[home].load(Acquire));
                    let guess = (first ^ tag).min(second ^ tag);
                    *id = core::hint::select_unpredictable(guess <= index_mask, guess, EMPTY);
                    Nodes(nodes).prefetch(*id);
                }
            }
            if let Some(group) = step.checked_sub(2) {
                let (ids, squares) = (&mut ids[range(group)], &squares[range(group)]);
                let mut wrong = 0_u64;
                for (&id, &square) in ids.iter().zip(squares).rev() {
                    wrong = 2 * wrong + u64::from(!has_children(&nodes[id as usize], square));
                }
                for index in bits::ones(wrong) {
                    ids[index] = self.join_at(squares[index], places[group % 4][index])?;
                }
            }
        }
        Ok(())
    }

    /// `hash` is that of [`hash_leaf`].
    #[inline(always)]
    pub fn add_leaf(&mut self, leaf: &L, hash: Option<u64>) -> Result<Id, Full> {
        let Some(hash) = hash else { return Ok(EMPTY) };
        let matches = |table: &Self, id| {
            let pairs = table.leaf_words(id).iter().zip(words_of(leaf));
            pairs.fold(0, |all, (stored, word)| all | stored.load(Relaxed) ^ word) == 0
        };
        let write = |table: &Self, id| {
            let pairs = table.leaf_words(id).iter().zip(words_of(leaf));
            pairs.for_each(|(stored, word)| stored.store(word, Relaxed));
        };
        self.find_or_add(Place::new(self.slots, hash), LEAF, matches, write)
    }

    /// Enters squares that are in the arena, are all of one kind, and have no slots. No other
    /// thread may be using these slots.
    pub fn enter(&self, ids: Range<Id>) {
        let mut hashes = [None; GROUP];
        for first in ids.clone().step_by(GROUP) {
            for (hash, id) in hashes.iter_mut().zip(first..ids.end) {
                *hash = match id & LEAF {
                    0 => Some(self.nodes().children(id))
                        .filter(|it| *it != [EMPTY; 4])
                        .map(hash_children),
                    _ => hash_leaf(&self.leaf(id)),
                };
                self.prefetch_slot(hash.unwrap_or(0));
            }
            for (&hash, id) in hashes.iter().zip(first..ids.end) {
                let Some(hash) = hash else { continue };
                let place = Place::new(self.slots, hash);
                let (entry, mut index) = (place.tag(self.index_mask) | id, place.home());
                while self.slots[index].load(Relaxed) != 0 {
                    index = self.after(index);
                }
                self.slots[index].store(entry, Relaxed);
            }
        }
    }
}
