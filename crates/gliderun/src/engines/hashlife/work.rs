//! Counting the results computed, which are the time in memos' `used`.

use core::sync::atomic::AtomicU64;
use core::sync::atomic::Ordering::Relaxed;

pub const RESULTS_PER_POLL: u64 = 512;
/// The first tick is as long as this many. After each, every result in use is written to again, and
/// most runs end before a collection needs to know its age.
const FIRST_TICK: u64 = 16;

/// One thread's count. It learns of the others' work when it reports its own.
#[derive(Clone, Copy)]
pub struct WorkCounter {
    /// The results of all threads at the last report, and this one's since.
    pub reported: u64,
    pub unreported: u64,
    pub shift: u32,
}

impl WorkCounter {
    /// A counter that ticks some tens of times while an arena of `bytes` fills.
    pub fn new(bytes: usize) -> Self {
        WorkCounter { reported: 0, unreported: 0, shift: (bytes / 4096).max(1).ilog2() }
    }

    #[inline]
    pub fn now(self) -> u16 {
        ((self.reported + self.unreported) >> self.shift).saturating_sub(FIRST_TICK - 1) as u16
    }

    /// Returns whether a report, and a poll, are due.
    #[inline]
    pub fn add(&mut self, results: usize) -> bool {
        self.unreported += results as u64;
        self.unreported >= RESULTS_PER_POLL
    }

    pub fn report(&mut self, total: &AtomicU64) {
        self.reported = total.fetch_add(self.unreported, Relaxed) + self.unreported;
        self.unreported = 0;
    }
}
