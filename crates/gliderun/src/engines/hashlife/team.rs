//! Handing claimed nodes from a thread that has many to one that is waiting.
//!
//! Work is divided only when a thread has none, so batches stay large. A thread that waits for a
//! node takes nodes of that level or below. Those need only lower ones still, while all its own
//! claims are higher, so threads never wait for one another in a ring.

use core::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::vec::Vec;

use super::node::Id;
use super::sync::{AtomicBool, AtomicU32, SPINS, spin_loop};

/// A mailbox's state is one of these; or while its thread waits, the highest level that it takes.
const BUSY: u32 = 0;
const BEING_FILLED: u32 = 1 << 30;
/// With the level of the nodes in bits 16 to 29, and their number below that.
const FILLED: u32 = 1 << 31;
/// Its thread has no claims, and leaves the table alone until thread 0 calls it back.
const RESTING: u32 = BEING_FILLED + 1;

/// Aligned so that no two share a pair of cache lines.
#[repr(C, align(128))]
struct Mailbox<const N: usize> {
    state: AtomicU32,
    ids: [AtomicU32; N],
}

/// Threads, numbered from 0, that hand over up to `N` nodes at a time.
#[repr(align(128))]
pub struct Team<const N: usize = 511> {
    mailboxes: Vec<Mailbox<N>>,
    wants_helpers: AtomicBool,
    is_over: AtomicBool,
}

impl<const N: usize> Team<N> {
    /// All threads but thread 0 start at rest.
    pub fn new(threads: usize) -> Self {
        let mailbox = |number| Mailbox {
            state: AtomicU32::new(if number == 0 { BUSY } else { RESTING }),
            ids: core::array::from_fn(|_| AtomicU32::new(0)),
        };
        let [wants_helpers, is_over] = [false; 2].map(AtomicBool::new);
        Team { mailboxes: (0..threads).map(mailbox).collect(), wants_helpers, is_over }
    }

    /// Calls back the threads below `count` that rest, and returns whether there were any. Only
    /// thread 0 may, so when it has seen all helpers at rest, the table is its own.
    pub fn recall(&self, count: usize) -> bool {
        if !self.wants_helpers() {
            self.wants_helpers.store(true, Relaxed);
        }
        let mut has_recalled = false;
        for Mailbox { state, .. } in &self.mailboxes[..count] {
            if state.load(Relaxed) == RESTING {
                state.store(BUSY, Relaxed);
                has_recalled = true;
            }
        }
        has_recalled
    }

    /// Asks the helpers to give up their claims and rest.
    pub fn dismiss(&self) {
        self.wants_helpers.store(false, Relaxed);
    }

    pub fn wants_helpers(&self) -> bool {
        self.wants_helpers.load(Relaxed)
    }

    /// Whether a helper that has no claims is to rest.
    pub fn rests(&self, helper: usize) -> bool {
        let state = &self.mailboxes[helper].state;
        if state.load(Relaxed) == RESTING {
            return true;
        }
        let is_dismissed = !self.wants_helpers();
        if is_dismissed {
            state.store(RESTING, Release);
        }
        is_dismissed
    }

    pub fn all_helpers_rest(&self) -> bool {
        self.mailboxes[1..].iter().all(|mailbox| mailbox.state.load(Acquire) == RESTING)
    }

    /// Tells every thread to give up its claims and return.
    pub fn end(&self) {
        self.is_over.store(true, Relaxed);
    }

    #[inline]
    pub fn is_over(&self) -> bool {
        self.is_over.load(Relaxed)
    }

    /// Whether any thread is waiting for work.
    pub fn has_idle(&self) -> bool {
        self.mailboxes.iter().any(|it| (1..BEING_FILLED).contains(&it.state.load(Relaxed)))
    }

    /// Gives up to half of `ids`, which are of `level`, to a waiting thread. Returns the rest.
    #[inline]
    pub fn give<'a>(&self, giver: usize, ids: &'a [Id], level: u32) -> &'a [Id] {
        let (before, after) = self.mailboxes.split_at(giver);
        for Mailbox { state, ids: places } in after[1..].iter().chain(before) {
            let seen = state.load(Relaxed);
            if (level..BEING_FILLED).contains(&seen)
                && state.compare_exchange(seen, BEING_FILLED, Acquire, Relaxed).is_ok()
            {
                // Base cases are quickest in whole vectors.
                let half = ids.len() / 2;
                let count = if half < 4 { half } else { half - half % 4 };
                let (kept, given) = ids.split_at(ids.len() - N.min(count));
                places.iter().zip(given).for_each(|(place, &id)| place.store(id, Relaxed));
                state.store(FILLED | level << 16 | given.len() as u32, Release);
                return kept;
            }
        }
        ids
    }

    /// Waits a short while, or until `is_done`, for nodes of up to `level`. If it is given any, it
    /// puts them in `ids` and returns their level.
    pub fn take(
        &self,
        taker: usize,
        level: u32,
        is_done: impl Fn() -> bool,
        ids: &mut Vec<Id>,
    ) -> Option<u32> {
        let Mailbox { state, ids: places } = &self.mailboxes[taker];
        state.store(level, Release);
        for _ in 0..SPINS {
            if state.load(Relaxed) != level || is_done() || self.is_over() {
                break;
            }
            spin_loop();
        }
        let mut seen = state.load(Acquire);
        if seen == level {
            seen = state.compare_exchange(level, BUSY, Acquire, Acquire).err()?;
        }
        while seen == BEING_FILLED {
            spin_loop();
            seen = state.load(Acquire);
        }
        ids.clear();
        ids.extend(places[..seen as u16 as usize].iter().map(|place| place.load(Relaxed)));
        state.store(BUSY, Relaxed);
        Some((seen & !FILLED) >> 16)
    }
}
