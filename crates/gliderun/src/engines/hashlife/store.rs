//! Each distinct square once: the memory of the arena and of the [`Table`] over it.

use core::ops::Range;
use core::sync::atomic::AtomicU64;

use zerocopy::FromBytes;

use super::arena::{self, Arena};
use super::hash::hash_leaf;
use super::node::{Id, LEAF};
use super::preparer::{Backlog, Preparer};
use super::table::{Full, Table};
use crate::base::leaf::Leaf;
use crate::platform::memory;

/// Asked every millisecond or less during long work; `false` stops it.
pub type Poll<'a> = &'a mut dyn FnMut() -> bool;

const FIRST_ARENA: usize = 256 << 10;
/// Beyond this an arena takes its final size at once, since copying it would double its memory.
const LAST_COPIED_ARENA: usize = 4 << 20;
const FIRST_SLOTS: usize = 1 << 12;
/// A smaller table is rebuilt in less time than it takes to start a leap again.
const LEAST_SLOTS_TO_PREPARE: usize = 1 << 16;
const FIRST_IDS: [Id; 2] = [0, LEAF];

/// The slots that follow `slots`. Each new table costs a rebuild, but a large one costs memory.
fn larger_table(slots: usize) -> usize {
    match slots.ilog2() {
        ..17 => 16 * slots,
        17..23 => 4 * slots,
        _ => 2 * slots,
    }
}

/// Keeps a word that all threads use out of the cache lines of the first thread's stack.
#[repr(align(128))]
struct Alone(AtomicU64);

pub struct Store<L> {
    pub arena: Arena<L>,
    slots: memory::Reserved,
    /// The first node and leaf without slots, if the table is not up to date.
    stale_from: Option<[Id; 2]>,
    /// Larger slots, which a helper fills while leaps go on with the old ones.
    next: Option<(memory::Reserved, Backlog)>,
    /// The shares of the memory limit. A full arena of nodes fills two thirds of the slots.
    max_arena: usize,
    max_slots: usize,
}

impl<L: Leaf> Store<L> {
    pub fn new(limit: u64) -> Option<Self> {
        // Ids have 31 bits.
        let limit = limit.clamp(4096, 40 << 30).min(isize::MAX as u64 / 2) as usize;
        let (max_arena, max_slots) = (limit / 5 * 4, limit / 20);
        Some(Store {
            arena: Arena::new(if max_arena < 8 * FIRST_ARENA { max_arena } else { FIRST_ARENA })?,
            slots: arena::reserve(4 * FIRST_SLOTS.min(max_slots))?,
            stale_from: None,
            next: None,
            max_arena,
            max_slots,
        })
    }

    pub fn bytes(&self) -> u64 {
        let slots = if self.stale_from == Some(FIRST_IDS) { 0 } else { self.slots.len() };
        let next = self.next.as_ref().map_or(0, |(slots, _)| slots.len());
        (self.arena.resident_bytes() + slots + next) as u64
    }

    /// Gives back the arena's unused memory, unless the copy would take more than `spare` bytes.
    pub fn shrink(&mut self, spare: u64) {
        let bytes = self.arena.bytes();
        if let Some(arena) = (bytes as u64 <= spare).then(|| self.arena.resized(bytes)).flatten() {
            self.arena = arena;
        }
    }

    pub fn max_arena(&self) -> usize {
        self.max_arena
    }

    #[inline]
    pub fn with_table<R>(&mut self, work: impl FnOnce(&mut Table<'_, L>) -> R) -> R {
        self.lend(|table, _| work(table))
    }

    /// Lends the store to `work`, which may share it between threads.
    #[inline]
    pub fn lend<R>(&mut self, work: impl FnOnce(&mut Table<'_, L>, Preparer<'_, L>) -> R) -> R {
        const ALIGNED: &str = "reserved memory is aligned, and is whole words";
        let counts = [self.arena.nodes, self.arena.leaves].map(|count| count as u32);
        let counts = Alone(AtomicU64::new(bytemuck::cast(counts)));
        let most = match self.slots.len() / 4 {
            _ if self.stale_from.is_some() => 0,
            slots if slots == self.max_slots || self.next.is_some() => slots / 4 * 3,
            slots => slots / 2,
        };
        let words = <[_]>::mut_from_bytes(self.arena.memory()).expect(ALIGNED);
        let slots = <[_]>::mut_from_bytes(&mut self.slots).expect(ALIGNED);
        let next = self
            .next
            .as_mut()
            .map(|(slots, backlog)| (&*<[_]>::mut_from_bytes(slots).expect(ALIGNED), backlog));
        let preparer = Preparer::new(words, &counts.0, next);
        let outcome = work(&mut Table::new(words, slots, &counts.0, most), preparer);
        let counts: [u32; 2] = bytemuck::cast(counts.0.into_inner());
        [self.arena.nodes, self.arena.leaves] = counts.map(|count| count as usize);
        outcome
    }

    pub fn join(&mut self, children: [Id; 4]) -> Result<Id, Full> {
        self.with_table(|table| table.join(children))
    }

    pub fn leaf(&mut self, leaf: &L) -> Result<Id, Full> {
        self.with_table(|table| table.add_leaf(leaf, hash_leaf(leaf)))
    }

    /// Enlarges whichever of arena and table is full, if the limit and the system allow it.
    /// A new table is stale until it is rebuilt. If the caller `has_helper`, the old one may fill
    /// further instead, until the next call.
    pub fn grow(&mut self, has_helper: bool) -> bool {
        if self.arena.is_full() {
            let capacity = self.arena.capacity();
            let modest = capacity <= LAST_COPIED_ARENA.min(self.max_arena / 8) / 16;
            let large = if memory::IS_LAZY { usize::MAX } else { 2 * capacity };
            let wanted = if modest { 16 * capacity } else { self.max_arena.min(large) };
            // A system that limits address space may still grant a part. Half as much again is
            // left for the table, and for saving the pattern.
            let halves = core::iter::successors(Some(wanted), |size| Some(size / 2));
            let mut sizes = halves.take_while(|&size| size > capacity);
            let size = sizes.find(|&size| memory::is_available(size as u64 / 2 * 3));
            let Some(larger) = size.and_then(|size| self.arena.resized(size)) else { return false };
            self.arena = larger;
            return true;
        }
        if let Some((slots, Backlog { squares, .. })) = self.next.take() {
            (self.slots, self.stale_from) = (slots, Some(squares.map(|ids| ids.start)));
            return true;
        }
        let slots = self.slots.len() / 4;
        let wanted = larger_table(slots).min(self.max_slots);
        let may_grow = wanted > slots && memory::is_available(4 * wanted as u64);
        let Some(larger) = may_grow.then(|| arena::reserve(4 * wanted)).flatten() else {
            return false;
        };
        // Two tables must fit in the share of one.
        if has_helper && slots >= LEAST_SLOTS_TO_PREPARE && slots + wanted <= self.max_slots {
            let backlog = Backlog { slots: 0..wanted, squares: self.ids_from(FIRST_IDS) };
            self.next = Some((larger, backlog));
        } else {
            (self.slots, self.stale_from) = (larger, Some(FIRST_IDS));
        }
        true
    }

    fn ids_from(&self, [node, leaf]: [Id; 2]) -> [Range<Id>; 2] {
        [node..self.arena.nodes as Id, leaf..self.arena.leaves as Id | LEAF]
    }

    /// Forgets where everything is, before a collection moves it.
    pub fn clear_table(&mut self) {
        self.next = None;
        match arena::reserve(self.slots.len()) {
            Some(blank) => self.slots = blank,
            None => self.slots.fill(0),
        }
        self.stale_from = Some(FIRST_IDS);
    }

    /// Enters every square in the table, if it is stale. Returns `false` if `poll` stopped it.
    pub fn rebuild(&mut self, poll: Poll<'_>) -> bool {
        const SQUARES_PER_POLL: Id = 1 << 13;
        let Some(firsts) = self.stale_from else { return true };
        // Two threads took up to three times as long, since each wanted the other's cache lines.
        for ids in self.ids_from(firsts) {
            for first in ids.clone().step_by(SQUARES_PER_POLL as usize) {
                if first > ids.start && !poll() {
                    self.clear_table();
                    return false;
                }
                let end = ids.end.min(first + SQUARES_PER_POLL);
                self.with_table(|table| table.enter(first..end));
            }
        }
        self.stale_from = None;
        true
    }
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use super::super::preparer::Step;
    use super::*;
    use crate::base::quadtree::Block;

    /// Adds a leaf and a node for each number, or finds them.
    fn add(store: &mut Store<Block>, number: u32) -> Result<Id, Full> {
        let leaf = store.leaf(&[number + 1; 32])?;
        store.join([leaf; 4])
    }

    #[test]
    fn every_square_keeps_its_id_however_much_of_the_next_table_was_filled() {
        for steps in [0, 300, usize::MAX] {
            let (mut store, mut ids) = (Store::<Block>::new(1 << 30).unwrap(), Vec::new());
            let mut was_ready = false;
            while store.slots.len() / 4 <= LEAST_SLOTS_TO_PREPARE {
                if let Ok(id) = add(&mut store, ids.len() as u32) {
                    ids.push(id);
                    continue;
                }
                assert!(store.grow(true) && store.rebuild(&mut || true));
                store.lend(|_, mut preparer| {
                    let last = (0..steps).map(|_| preparer.step()).find(|it| *it != Step::Worked);
                    was_ready |= last == Some(Step::TableReady);
                });
            }
            assert_eq!(was_ready, steps == usize::MAX);
            assert!(ids.len() > LEAST_SLOTS_TO_PREPARE / 3, "the old table filled further");
            assert!((0..).zip(ids).all(|(number, id)| add(&mut store, number).unwrap() == id));
        }
    }
}
