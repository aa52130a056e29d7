//! Thread pools of a chosen size.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock};
use std::vec::Vec;

use rayon::{Scope, ThreadPool, ThreadPoolBuilder};

use super::memory;

/// More threads than this are taken as this many.
const MAX_THREADS: usize = 1024;

/// `threads`, with 0 standing for the cores that this process may use.
pub fn resolve(threads: usize) -> usize {
    static CORES: OnceLock<usize> = OnceLock::new();
    match threads {
        _ if cfg!(target_family = "wasm") => 1,
        0 => *CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, usize::from)),
        _ => threads.min(MAX_THREADS),
    }
}

/// How many of `threads` may allocate. Under `ulimit -v` a thread's stack and heap count, and glibc
/// reserves 128 MiB for the heap.
pub fn with_heaps(threads: usize) -> usize {
    memory::process_limit().map_or(threads, |bytes| threads.min(1 + (bytes >> 30) as usize))
}

/// A pool in which rayon's parallel iterators use a given number of threads.
#[derive(Clone)]
pub struct Workers {
    pool: Arc<ThreadPool>,
    process: u32,
}

/// Pools kept for later calls. Starting one takes longer than a generation of a large board, and
/// Linux may leave a new thread on its parent's core for some 10 ms; one that is woken runs in 0.1.
fn kept() -> Option<MutexGuard<'static, Vec<Workers>>> {
    static POOLS: Mutex<Vec<Workers>> = Mutex::new(Vec::new());
    // A forked child inherits the pools without their threads, and the lock in any state.
    let mut pools = POOLS.try_lock().ok()?;
    if pools.first().is_some_and(|pool| pool.process != std::process::id()) {
        std::mem::forget(std::mem::take(&mut *pools));
    }
    Some(pools)
}

impl Workers {
    /// A pool of `threads` that other callers may be using, or `None` if the system refuses them.
    pub fn new(threads: usize) -> Option<Workers> {
        let Some(mut pools) = kept() else { return Self::start(threads) };
        if let Some(pool) = pools.iter().find(|pool| pool.count() == threads) {
            return Some(pool.clone());
        }
        Self::start(threads).inspect(|pool| pool.keep(&mut pools))
    }

    fn start(threads: usize) -> Option<Workers> {
        if cfg!(target_family = "wasm") {
            return None;
        }
        let pool = ThreadPoolBuilder::new().num_threads(threads).build().ok()?;
        // Waiting gives the new threads this core, so that they can sleep and be woken on others.
        pool.broadcast(|_| ());
        Some(Workers { pool: Arc::new(pool), process: std::process::id() })
    }

    fn keep(&self, pools: &mut Vec<Workers>) {
        const KEPT: usize = 4;
        if pools.len() == KEPT {
            pools.remove(0);
        }
        pools.push(self.clone());
    }

    pub fn count(&self) -> usize {
        self.pool.current_num_threads()
    }

    pub fn run<R: Send>(&self, work: impl FnOnce() -> R + Send) -> R {
        self.pool.install(work)
    }
}

/// A pool that no other caller uses, for tasks that last as long as the calling thread's work.
pub struct Helpers(Workers);

impl Helpers {
    /// `None` if the system refuses the threads.
    pub fn new(threads: usize) -> Option<Helpers> {
        let is_free = |it: &Workers| it.count() == threads && Arc::strong_count(&it.pool) == 1;
        let free = kept()
            .and_then(|mut pools| pools.iter().position(is_free).map(|index| pools.remove(index)));
        free.or_else(|| Workers::start(threads)).map(Helpers)
    }

    /// Runs `work` on the calling thread, and waits for the tasks that it has spawned.
    pub fn scope<'a, R>(&self, work: impl FnOnce(&Scope<'a>) -> R) -> R {
        self.0.pool.in_place_scope(work)
    }
}

impl Drop for Helpers {
    fn drop(&mut self) {
        if let Some(mut pools) = kept() {
            self.0.keep(&mut pools);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_caller_gets_helpers_that_another_is_using() {
        let shared = Workers::new(5).unwrap();
        let first = Helpers::new(5).unwrap();
        let (second, later) = (Helpers::new(5).unwrap(), Workers::new(5).unwrap());
        for other in [&shared, &second.0, &later] {
            assert!(!Arc::ptr_eq(&first.0.pool, &other.pool));
        }
    }
}
