//! What the threads of one attempt at a leap share, besides the table.

use core::sync::atomic::AtomicU64;
use std::sync::{Condvar, Mutex, OnceLock};
use std::time::Duration;

use super::team::Team;

#[derive(Default)]
#[repr(align(128))]
pub struct Attempt {
    /// The leap is `2^exponent` generations.
    pub exponent: u32,
    /// The most nodes that go through the stages together.
    pub batch: usize,
    /// The results that all threads have reported.
    pub computed: AtomicU64,
    /// Made during a poll of the first thread, before it starts another.
    pub team: OnceLock<Team>,
    pub sleepers: (Mutex<()>, Condvar),
}

impl Attempt {
    pub fn end(&self) {
        if let Some(team) = self.team.get() {
            team.end();
            self.wake_all();
        }
    }

    /// Sleeps for `time` at most, unless the attempt has ended.
    pub fn sleep(&self, time: Duration) {
        let (lock, signal) = &self.sleepers;
        if let Ok(guard) = lock.lock()
            && !self.team.get().is_some_and(Team::is_over)
        {
            drop(signal.wait_timeout(guard, time));
        }
    }

    pub fn wake_all(&self) {
        drop(self.sleepers.0.lock());
        self.sleepers.1.notify_all();
    }
}
