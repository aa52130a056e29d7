//! Advancing a bounded board, and skipping whole laps once it is in a cycle.

use super::cycle::{self, Lookout};
use super::progress::Progress;
use crate::base::engine::Engine;
use crate::engines::dense::Dense;
use crate::resources::Resources;
use crate::rule::Rule;

/// A sample costs up to ten generations on two threads. These keep all of them within about a
/// hundredth of a run: a stride with many divisors, or a length that can afford thoroughness.
const THRIFTY_STRIDE: u64 = 720;
const THOROUGH_RUN: u64 = 1 << 24;

pub struct Run<'a, 'p> {
    pub dense: &'a mut Dense,
    pub rule: Rule,
    pub resources: &'a Resources,
    pub progress: &'a mut Progress<'p>,
}

struct Stopped;

impl Run<'_, '_> {
    pub fn advance(&mut self, engine: Engine) {
        if engine == Engine::Auto
            && let Some(lookout) = self.lookout()
        {
            let _ = self.skip_laps(lookout);
        }
        while self.progress.goes_on() {
            let _ = self.step(self.progress.remaining_up_to(u64::MAX));
        }
    }

    fn step(&mut self, mut generations: u64) -> Result<(), Stopped> {
        while generations > 0 {
            if !self.progress.is_wanted() {
                return Err(Stopped);
            }
            let count = generations.min(self.dense.slice());
            self.dense.advance(self.rule, count, self.resources);
            self.progress.record(count);
            generations -= count;
        }
        Ok(())
    }

    fn lookout(&self) -> Option<Lookout> {
        let length = self.progress.remaining_up_to(u64::MAX);
        if length < 4 * THRIFTY_STRIDE || 2 * self.dense.bytes() > self.resources.memory() {
            return None;
        }
        // Samples are taken on one thread, and on a small board the call itself counts.
        let dearness = self.resources.threads().div_ceil(2) as u64;
        let stride = THRIFTY_STRIDE * dearness.max((self.dense.slice() >> 14).min(8));
        let is_long = length / dearness.pow(2) >= THOROUGH_RUN;
        Some(if is_long { Lookout::thorough() } else { Lookout::every(stride) })
    }

    /// Runs until less than a period remains, or too little for another sample.
    fn skip_laps(&mut self, mut lookout: Lookout) -> Result<(), Stopped> {
        let mut now = 0;
        loop {
            let remaining = self.progress.remaining_up_to(u64::MAX);
            for distance in lookout.sample(self.dense, now) {
                if distance < remaining / 2
                    && let Some(period) = self.period(distance)?
                {
                    let remaining = &self.progress.remaining;
                    self.progress.record(remaining - remaining % period);
                    return Ok(());
                }
            }
            let next = lookout.next_sample(now);
            if next - now >= remaining {
                return Ok(());
            }
            self.step(next - now)?;
            now = next;
        }
    }

    fn period(&mut self, distance: u64) -> Result<Option<u64>, Stopped> {
        cycle::period(self.dense, distance, |copy, generations| {
            let finished = copy.advance_while(self.rule, generations, self.resources, || {
                self.progress.is_wanted()
            });
            if finished { Ok(()) } else { Err(Stopped) }
        })
    }
}
