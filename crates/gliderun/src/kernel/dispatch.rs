//! Run-time choice of instruction set and circuit.

use fearless_simd::{Level, Simd};

use super::circuit::{AnyRule, Circuit, Life};
use super::vector::{self, Isa};
use crate::Rule;

/// Work that is compiled once for each instruction set. Mark `run` `#[inline(always)]`.
pub trait Job {
    type Output;
    fn run<I: Isa>(self, isa: I) -> Self::Output;
}

/// Work that is compiled once for each instruction set and circuit. Mark `run` likewise.
pub trait RuleJob {
    type Output;
    fn run<I: Isa, C: Circuit<I>>(self, isa: I, circuit: &C) -> Self::Output;
}

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug)]
pub struct InstructionSet {
    level: Level,
    backend: Backend,
}

#[derive(Clone, Copy, Debug)]
enum Backend {
    Scalar,
    TwoLanes(Baseline),
    #[cfg(target_arch = "x86_64")]
    Avx2(fearless_simd::x86::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(fearless_simd::x86::Avx512),
    #[cfg(feature = "unstable-internals")]
    EmulatedEightLanes(Baseline),
}

#[cfg(target_arch = "x86_64")]
type Baseline = fearless_simd::x86::Sse2;
#[cfg(target_arch = "aarch64")]
type Baseline = fearless_simd::aarch64::Neon;
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
type Baseline = fearless_simd::Fallback;

fn baseline(level: Level) -> Option<Baseline> {
    #[cfg(target_arch = "x86_64")]
    return level.as_sse2();
    #[cfg(target_arch = "aarch64")]
    return level.as_neon();
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    return level.is_fallback().then(Baseline::new);
}

impl InstructionSet {
    /// The widest that the processor has; without `std`, the widest that the build assumes.
    #[inline]
    pub fn best() -> Self {
        Self::widest_of(Level::try_detect().unwrap_or(Level::baseline()))
    }

    #[inline]
    fn widest_of(level: Level) -> Self {
        let backend = match level {
            #[cfg(target_arch = "x86_64")]
            Level::Avx512(token) => Backend::Avx512(token),
            #[cfg(target_arch = "x86_64")]
            Level::Avx2(token) => Backend::Avx2(token),
            _ => baseline(level).map_or(Backend::Scalar, Backend::TwoLanes),
        };
        Self { level, backend }
    }

    /// Every back end that runs here, the best first.
    #[cfg(feature = "unstable-internals")]
    pub fn all() -> std::vec::Vec<Self> {
        let best = Self::best();
        let mut all = std::vec![best];
        #[cfg(target_arch = "x86_64")]
        {
            let avx2 = best.level.as_avx2().map(Level::Avx2);
            let sse42 = best.level.as_sse4_2().map(Level::Sse4_2);
            let sse2 = best.level.as_sse2().map(Level::Sse2);
            let below = |level: &Level| {
                core::mem::discriminant(level) != core::mem::discriminant(&best.level)
            };
            all.extend(
                [avx2, sse42, sse2].into_iter().flatten().filter(below).map(Self::widest_of),
            );
        }
        all.push(best.scalar());
        let emulated = baseline(best.level).map(Backend::EmulatedEightLanes);
        all.extend(emulated.map(|backend| Self { backend, ..best }));
        all
    }

    /// The same processor, working on one word at a time.
    pub(crate) fn scalar(self) -> Self {
        Self { backend: Backend::Scalar, ..self }
    }

    pub(super) fn level(self) -> Level {
        self.level
    }

    /// The number of 64-bit words in a vector.
    #[cfg(feature = "std")]
    pub fn lanes(self) -> usize {
        struct Lanes;
        impl Job for Lanes {
            type Output = usize;
            fn run<I: Isa>(self, _: I) -> usize {
                I::LANES
            }
        }
        self.run(Lanes)
    }

    /// Starts to fetch `value` into the cache, where the processor can.
    #[cfg(feature = "std")]
    #[inline(always)]
    pub(crate) fn prefetch(value: &u32) {
        #[cfg(target_arch = "x86_64")]
        {
            use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            fearless_simd::kernel!(
                #[inline(always)]
                fn fetch(_token: Sse2, value: &u32) {
                    _mm_prefetch::<_MM_HINT_T0>(core::ptr::from_ref(value).cast());
                }
            );
            if let Some(token) = baseline(Level::baseline()) {
                fetch(token, value);
            }
        }
        #[cfg(not(target_arch = "x86_64"))]
        core::hint::black_box(*value);
    }

    /// Runs plain code, compiled so that it may use every instruction of the processor.
    #[cfg(feature = "std")]
    #[inline(always)]
    pub(crate) fn vectorize<R>(self, code: impl FnOnce() -> R) -> R {
        struct Plain<F>(F);
        impl<R, F: FnOnce() -> R> Job for Plain<F> {
            type Output = R;
            #[inline(always)]
            fn run<I: Isa>(self, _: I) -> R {
                self.0()
            }
        }
        self.run(Plain(code))
    }

    #[inline(always)]
    pub(crate) fn run<J: Job>(self, job: J) -> J::Output {
        match self.backend {
            Backend::Scalar => run_scalar(job),
            Backend::TwoLanes(token) => run_with(token, vector::TwoLanes(token), job),
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2(token) => run_with(token, vector::x86::FourLanes(token), job),
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512(token) => run_with(token, vector::x86::EightLanes(token), job),
            #[cfg(feature = "unstable-internals")]
            Backend::EmulatedEightLanes(token) => {
                run_with(token, vector::EmulatedEightLanes(token), job)
            }
        }
    }

    #[inline(always)]
    pub(crate) fn run_rule<J: RuleJob>(self, rule: Rule, job: J) -> J::Output {
        struct WithLife<J>(J);
        impl<J: RuleJob> Job for WithLife<J> {
            type Output = J::Output;
            #[inline(always)]
            fn run<I: Isa>(self, isa: I) -> J::Output {
                self.0.run(isa, &Life)
            }
        }
        struct WithAnyRule<J>(Rule, J);
        impl<J: RuleJob> Job for WithAnyRule<J> {
            type Output = J::Output;
            #[inline(always)]
            fn run<I: Isa>(self, isa: I) -> J::Output {
                self.1.run(isa, &AnyRule::new(isa, self.0))
            }
        }
        if rule == Rule::LIFE { self.run(WithLife(job)) } else { self.run(WithAnyRule(rule, job)) }
    }
}

// Both stay out of line, so that a caller's stack frame never holds every back end's locals.
#[inline(never)]
fn run_scalar<J: Job>(job: J) -> J::Output {
    job.run(vector::Scalar)
}

#[inline(never)]
fn run_with<S: Simd, I: Isa, J: Job>(token: S, isa: I, job: J) -> J::Output {
    token.vectorize(
        #[inline(always)]
        || job.run(isa),
    )
}
