//! Whether a long command must stop early.

use crate::exit::{Failure, Outcome};
use crate::signals::Signals;
use gliderun::BigInt;
use std::time::{Duration, Instant};

/// When a `--time-limit` that starts now runs out.
pub fn deadline(limit: Option<Duration>) -> Option<Instant> {
    limit.and_then(|limit| Instant::now().checked_add(limit))
}

/// Fails if a signal has come or the time is up.
pub fn check_for_stop(
    signals: Option<&Signals>,
    deadline: Option<Instant>,
    generation: &BigInt,
    target: &BigInt,
) -> Outcome {
    check_for_stop_at(signals, deadline, || format!("at generation {generation} of {target}"))
}

/// As [`check_for_stop`], for work that `place` says how far it has come.
pub fn check_for_stop_at(
    signals: Option<&Signals>,
    deadline: Option<Instant>,
    place: impl Fn() -> String,
) -> Outcome {
    if let Some(signal) = signals.and_then(Signals::received) {
        Err(Failure::Interrupted(signal, format!("interrupted {}", place())))
    } else if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
        Err(Failure::StoppedEarly(format!("stopped by the time limit {}", place())))
    } else {
        Ok(())
    }
}
