//! Running Python's signal handlers during a call that has released the GIL.

use std::time::{Duration, Instant};

use pyo3::prelude::*;

/// The time between two runs of Python's signal handlers.
pub const SIGNAL_INTERVAL: Duration = Duration::from_millis(100);

pub struct Signals {
    last_check: Instant,
    /// What a handler has raised.
    pub outcome: PyResult<()>,
}

impl Signals {
    pub fn new() -> Self {
        Signals { last_check: Instant::now(), outcome: Ok(()) }
    }

    /// Runs the handlers if it is time to. Returns false once one has raised.
    pub fn keep_going(&mut self) -> bool {
        if self.outcome.is_ok() && self.last_check.elapsed() >= SIGNAL_INTERVAL {
            // A daemon thread cannot attach once Python is shutting down.
            self.outcome = Python::try_attach(|py| py.check_signals()).unwrap_or(Ok(()));
            self.last_check = Instant::now();
        }
        self.outcome.is_ok()
    }
}
