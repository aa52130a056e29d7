//! The time, from a source that a test can replace.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

/// Gives the time since some fixed moment. It never runs backwards.
pub type Clock = fn() -> Duration;

/// The system's monotonic clock.
pub fn system() -> Duration {
    static FIRST_READING: OnceLock<Instant> = OnceLock::new();
    FIRST_READING.get_or_init(Instant::now).elapsed()
}
