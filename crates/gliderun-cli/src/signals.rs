//! SIGINT and SIGTERM, held back while there is work to save.

use crate::exit::{Failure, Outcome, status_of_signal};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

/// While this lives, a signal is only recorded; afterwards it ends the process at once.
///
/// A second signal changes nothing, because supervisors such as `timeout` send each one twice.
pub struct Signals {
    received: Arc<AtomicUsize>,
    released: Arc<AtomicBool>,
}

impl Signals {
    pub fn hold() -> Outcome<Self> {
        let signals = Self { received: Arc::default(), released: Arc::default() };
        for signal in [SIGINT, SIGTERM] {
            let status = status_of_signal(signal as u8).into();
            flag::register_conditional_shutdown(signal, status, Arc::clone(&signals.released))
                .and_then(|_| {
                    flag::register_usize(signal, Arc::clone(&signals.received), signal as usize)
                })
                .map_err(|error| Failure::Error(format!("cannot handle signals: {error}")))?;
        }
        Ok(signals)
    }

    /// The number of the signal that has come, if one has.
    pub fn received(&self) -> Option<u8> {
        Some(self.received.load(Ordering::SeqCst) as u8).filter(|&signal| signal != 0)
    }
}

impl Drop for Signals {
    fn drop(&mut self) {
        self.released.store(true, Ordering::SeqCst);
    }
}
