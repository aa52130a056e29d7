//! Whether a long command must stop early.

use crate::exit::{Failure, Outcome};
use crate::signals::{self, HeldSignals};
use gliderun::BigInt;
use std::time::{Duration, Instant};

/// When a `--time-limit` that starts now runs out.
pub fn deadline(limit: Option<Duration>) -> Option<Instant> {
    limit.and_then(|limit| Instant::now().checked_add(limit))
}

/// What may stop a command.
pub struct Stop {
    signals: Option<HeldSignals>,
    deadline: Option<Instant>,
}

impl Stop {
    /// Until this is dropped, a signal waits for the next [`check`](Self::check).
    pub fn with_signals(deadline: Option<Instant>) -> Outcome<Self> {
        let signals = HeldSignals::new()
            .map_err(|error| Failure::Error(format!("cannot handle signals: {error}")))?;
        Ok(Self { signals: Some(signals), deadline })
    }

    pub fn without_signals(deadline: Option<Instant>) -> Self {
        Self { signals: None, deadline }
    }

    /// Fails if a signal has come or the time is up. `place` says how far the work has come.
    pub fn check(&self, place: impl Fn() -> String) -> Outcome {
        if let Some(signal) = self.signals.as_ref().and_then(|_| signals::received()) {
            Err(Failure::Interrupted(signal, format!("interrupted {}", place())))
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Failure::StoppedEarly(format!("stopped by the time limit {}", place())))
        } else {
            Ok(())
        }
    }

    pub fn check_at(&self, generation: &BigInt, target: &BigInt) -> Outcome {
        self.check(|| format!("at generation {generation} of {target}"))
    }
}
