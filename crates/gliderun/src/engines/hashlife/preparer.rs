//! What a helper does for the store, so that the leap need not stop for it: touching the memory
//! that will be needed next, and filling the next table.
//!
//! These take a fifth of a long run on one thread. They are all that a second thread can do for a
//! pattern with only a few squares to compute at once.

use core::ops::Range;
use core::sync::atomic::Ordering::Relaxed;
use core::sync::atomic::{AtomicU32, AtomicU64};

use super::node::{Id, Node};
use super::table::Table;
use crate::base::leaf::Leaf;

/// The smallest page of any system, in bytes.
const PAGE: usize = 4096;
/// How far ahead the arena is touched at most: two huge pages.
const MOST_AHEAD: usize = 4 << 20;
/// The end of an attempt waits for one step, which this keeps to some microseconds.
const SQUARES_PER_STEP: Id = 512;

/// What remains to do for the next table.
pub struct Backlog {
    /// The slots whose memory is untouched.
    pub slots: Range<usize>,
    /// The nodes and leaves to enter. All were made before this attempt, and so are whole.
    pub squares: [Range<Id>; 2],
}

#[derive(PartialEq, Eq)]
pub enum Step {
    Worked,
    Idle,
    /// The next table has all its backlog, and should replace the old one.
    TableReady,
}

pub struct Preparer<'a, L> {
    words: &'a [AtomicU64],
    /// The bytes of nodes and of leaves whose memory has been touched.
    touched: [usize; 2],
    /// A table on the next slots, which no other thread uses.
    table: Table<'a, L>,
    slots: &'a [AtomicU32],
    backlog: Option<&'a mut Backlog>,
}

impl<'a, L: Leaf> Preparer<'a, L> {
    pub fn new(
        words: &'a [AtomicU64],
        counts: &'a AtomicU64,
        next: Option<(&'a [AtomicU32], &'a mut Backlog)>,
    ) -> Self {
        let (slots, backlog) = next.unzip();
        let slots = slots.unwrap_or_default();
        let table = Table::new(words, slots, counts, 0);
        Preparer { words, touched: [0; 2], table, slots, backlog }
    }

    pub fn has_backlog(&self) -> bool {
        self.backlog.is_some()
    }

    pub fn step(&mut self) -> Step {
        if self.touch_arena() {
            return Step::Worked;
        }
        let Some(Backlog { slots, squares }) = &mut self.backlog else { return Step::Idle };
        if let Some(index) = slots.nth(PAGE / size_of::<u32>() - 1) {
            self.slots[index].store(0, Relaxed);
        } else if let Some(ids) = squares.iter_mut().find(|ids| ids.start < ids.end) {
            let end = ids.end.min(ids.start + SQUARES_PER_STEP);
            self.table.enter(core::mem::replace(&mut ids.start, end)..end);
        } else {
            return Step::TableReady;
        }
        Step::Worked
    }

    /// Touches one more page, unless enough lie ready.
    fn touch_arena(&mut self) -> bool {
        let [nodes, leaves] = self.table.counts();
        let used = [nodes * size_of::<Node>(), leaves * size_of::<L>()];
        for (kind, touched) in self.touched.iter_mut().enumerate() {
            let next = used[kind].max(*touched) + PAGE;
            let is_wanted = next <= used[kind] + (used[kind] / 2).min(MOST_AHEAD);
            if is_wanted && next + used[1 - kind] < size_of_val(self.words) {
                let index = if kind == 0 { next / 8 } else { self.words.len() - next / 8 };
                // A write that changes nothing, even if another thread has just taken the place.
                let _ = self.words[index].compare_exchange(0, 0, Relaxed, Relaxed);
                *touched = next;
                return true;
            }
        }
        false
    }
}
