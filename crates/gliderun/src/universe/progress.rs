//! The generations done and to do, and the caller's say in whether to go on.

use std::time::{Duration, Instant};

use crate::base::big_int::BigInt;

const ASKING_INTERVAL: Duration = Duration::from_millis(20);

pub struct Progress<'a> {
    generation: &'a mut BigInt,
    pub remaining: BigInt,
    keep_going: &'a mut dyn FnMut(&BigInt) -> bool,
    /// Unset until the first question, so that a short call never reads the clock.
    last_asked: Option<Instant>,
    stopped: bool,
}

impl<'a> Progress<'a> {
    pub fn new(
        generation: &'a mut BigInt,
        remaining: BigInt,
        keep_going: &'a mut dyn FnMut(&BigInt) -> bool,
    ) -> Self {
        Progress { generation, remaining, keep_going, last_asked: None, stopped: false }
    }

    pub fn record(&mut self, generations: impl Into<BigInt>) {
        let generations = generations.into();
        self.remaining -= &generations;
        *self.generation += generations;
    }

    /// The generations to do, or `most` if that is fewer.
    pub fn remaining_up_to(&self, most: u64) -> u64 {
        self.remaining.to_u64().map_or(most, |remaining| remaining.min(most))
    }

    /// Whether the caller still wants the run. Once it says no, it is not asked again.
    pub fn is_wanted(&mut self) -> bool {
        let now = Instant::now();
        if !self.stopped && now - *self.last_asked.get_or_insert(now) >= ASKING_INTERVAL {
            self.stopped = !(self.keep_going)(self.generation);
            self.last_asked = Some(Instant::now());
        }
        !self.stopped
    }

    /// Whether there is more to do, and it is wanted.
    pub fn goes_on(&mut self) -> bool {
        !self.remaining.is_zero() && self.is_wanted()
    }
}
