//! Working memory on the stack.

use crate::kernel::Aligned;

/// The sizes on offer, in words. Clearing it is much of a small board's time, and an embedded
/// program has little stack, so a call takes the smallest that will do.
pub const SIZES: [usize; 4] =
    [48, if cfg!(any(feature = "std", avx)) { 160 } else { 96 }, 2048, LARGEST];
/// Unoptimised, the kernels' own frames take tens of KiB.
pub const LARGEST: usize = if cfg!(unoptimized) { 7168 } else { 11_264 };

/// Lends at least `words`, which are at most [`LARGEST`].
#[inline(always)]
pub fn with<R>(words: usize, mut work: impl FnMut(&mut [Aligned]) -> R) -> R {
    #[inline(never)]
    fn lend<const LINES: usize, R>(work: &mut dyn FnMut(&mut [Aligned]) -> R) -> R {
        work(&mut [Aligned::ZERO; LINES])
    }
    match SIZES.iter().position(|&size| words <= size) {
        Some(0) => lend::<{ SIZES[0] / 8 }, R>(&mut work),
        Some(1) => lend::<{ SIZES[1] / 8 }, R>(&mut work),
        Some(2) => lend::<{ SIZES[2] / 8 }, R>(&mut work),
        _ => lend::<{ LARGEST / 8 }, R>(&mut work),
    }
}

/// Takes `count` words off the front of `words`.
#[inline(always)]
pub fn take<'a>(words: &mut &'a mut [u64], count: usize) -> &'a mut [u64] {
    words.split_off_mut(..count).expect("the scratch was sized for this")
}
