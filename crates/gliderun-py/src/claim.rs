//! Keeps two threads from stepping the same memory at once.

use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use pyo3::prelude::*;
use pyo3::types::IntoPyDict;

static CLAIMED: Mutex<Vec<Range<usize>>> = Mutex::new(Vec::new());

fn claimed() -> MutexGuard<'static, Vec<Range<usize>>> {
    CLAIMED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The sole right, among gliderun's calls, to a range of addresses.
pub struct Claim(Range<usize>);

impl Claim {
    /// `None` while another claim overlaps.
    pub fn new(addresses: Range<usize>) -> Option<Self> {
        let mut claimed = claimed();
        if claimed.iter().any(|other| other.start < addresses.end && addresses.start < other.end) {
            return None;
        }
        claimed.push(addresses.clone());
        Some(Claim(addresses))
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        claimed().retain(|other| *other != self.0);
    }
}

/// A forked child has its parent's claims, but not the threads that would give them up.
pub fn forget_at_fork(module: &Bound<'_, PyModule>) -> PyResult<()> {
    #[pyfunction]
    fn forget_claims() {
        claimed().clear();
    }

    if let Some(register) = module.py().import("os")?.getattr_opt("register_at_fork")? {
        let hook = [("after_in_child", wrap_pyfunction!(forget_claims, module)?)];
        register.call((), Some(&hook.into_py_dict(module.py())?))?;
    }
    Ok(())
}
