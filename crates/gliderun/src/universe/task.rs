//! One call's work: how far to go, under which rule, and for whom.

use crate::base::big_int::BigInt;
use crate::control::Control;
use crate::resources::Resources;
use crate::rule::Rule;
use crate::rule::stored::StoredRule;

pub struct Task<'a> {
    /// The rule as the dense engine runs it, and as the others do from the present generation.
    pub rule: Rule,
    pub stored_rule: StoredRule,
    pub resources: Resources,
    pub control: Control<'a>,
    /// The generations still to do.
    pub remaining: BigInt,
}

impl Task<'_> {
    /// Counts `generations` as done.
    pub fn record(&mut self, generations: impl Into<BigInt>) {
        let generations = generations.into();
        self.control.record_many(&generations);
        if generations.bit(0) {
            self.stored_rule = self.stored_rule.flipped();
        }
        self.remaining -= generations;
    }

    /// The generations to do, or `most` if that is fewer.
    pub fn remaining_up_to(&self, most: u64) -> u64 {
        self.remaining.to_u64().map_or(most, |remaining| remaining.min(most))
    }

    /// The seconds since some fixed moment.
    pub fn now(&self) -> f64 {
        (self.resources.clock)().as_secs_f64()
    }

    /// A function that gives the seconds since now.
    pub fn stopwatch(&self) -> impl Fn() -> f64 + use<> {
        let (clock, start) = (self.resources.clock, (self.resources.clock)());
        move || (clock() - start).as_secs_f64()
    }

    /// Whether there is more to do, and the caller wants it.
    pub fn goes_on(&mut self) -> bool {
        !self.remaining.is_zero() && self.control.check().is_ok()
    }
}
