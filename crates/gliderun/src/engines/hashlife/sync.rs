//! What the files `hash`, `nodes`, `table` and `team` need of the processor. The crate `gliderun-loom`
//! compiles those four with loom's models in place of these.

pub use core::hint::spin_loop;
use core::sync::atomic::Ordering::Relaxed;
pub use core::sync::atomic::{AtomicBool, AtomicU32, AtomicU64};

use crate::kernel::InstructionSet;

/// How often a thread looks for work before it gives up its core: some tens of microseconds.
pub const SPINS: u32 = 1000;

/// A list whose items can be fetched ahead of their use.
pub trait Prefetch {
    /// `index` may be past the end.
    fn prefetch(&self, index: usize);
}

macro_rules! prefetch {
    ($($word:ty),*) => {$(
        impl Prefetch for [$word] {
            #[inline(always)]
            fn prefetch(&self, index: usize) {
                if cfg!(target_arch = "x86_64") {
                    InstructionSet::prefetch_soon(self.as_ptr().wrapping_add(index).cast());
                } else if let Some(word) = self.get(index) {
                    core::hint::black_box(word.load(Relaxed));
                }
            }
        }
    )*};
}
prefetch!(AtomicU32, AtomicU64);
