//! Choosing between the sparse engine and HashLife by the time that each takes.
//!
//! The sparse engine's speed is steady and quickly measured. HashLife's is unknown until it has
//! run for a while, and can be better without bound. So HashLife gets trials: it keeps the cells
//! until it has taken a set allowance longer than the sparse engine would have. Allowances at
//! least double, and stay a small share of the run. All times are in seconds.

use crate::base::big_int::BigInt;

/// First guesses, for each occupied 32x32 square of a soup: the time to move it between engines,
/// and for a generation of the sparse engine.
const CONVERSION_COST: f64 = 1e-6;
const GENERATION_COST: f64 = 1e-8;

pub struct EngineSelector {
    /// The time in both engines so far.
    elapsed: f64,
    /// The allowances of all trials so far, and what is left of the latest.
    granted: f64,
    allowance: f64,
    /// The sparse engine's time for a generation, with the pattern's occupied squares and
    /// `elapsed` when that was last estimated.
    generation_cost: f64,
    pub squares: f64,
    estimated_at: f64,
}

impl Default for EngineSelector {
    fn default() -> Self {
        EngineSelector {
            elapsed: 0.0,
            granted: 0.0,
            allowance: 0.0,
            generation_cost: GENERATION_COST,
            squares: 1.0,
            estimated_at: 0.0,
        }
    }
}

impl EngineSelector {
    pub fn record_sparse(&mut self, time: f64, generations: u64, squares: f64) {
        self.elapsed += time;
        (self.generation_cost, self.squares) = (time / generations as f64, squares);
        self.estimated_at = self.elapsed;
    }

    /// Whether HashLife should have a trial now.
    pub fn start_trial(&mut self, remaining: &BigInt) -> bool {
        let forecast = self.generation_cost * remaining.to_f64();
        let total = (0.04 * forecast).clamp(0.06 * self.elapsed, 16.0 * self.elapsed);
        let least = self.granted.max(4.0 * CONVERSION_COST * self.squares).max(5e-4);
        let starts = total - self.granted >= least && remaining.bits() > 6;
        if starts {
            (self.allowance, self.granted) = (total - self.granted, total);
        }
        starts
    }

    /// Leaves the cells with HashLife for as long again, because tiles cannot take them.
    pub fn extend_trial(&mut self) {
        self.allowance = self.elapsed;
    }

    /// The time after which a leap of `2^exponent` generations should be given up.
    pub fn time_for_leap(&self, exponent: u32) -> f64 {
        self.allowance + self.generation_cost * f64::from(exponent).exp2()
    }

    /// `finished` is the exponent of a leap that was completed.
    pub fn record_leap(&mut self, time: f64, finished: Option<u32>) {
        self.elapsed += time;
        self.allowance = match finished {
            // Time saved long ago must not keep HashLife on after a pattern has turned chaotic.
            Some(exponent) => {
                (self.time_for_leap(exponent) - time).min(self.allowance.max(self.elapsed / 2.0))
            }
            None => self.allowance - time,
        };
    }

    /// Whether a leap that has run out of time deserves more, by the latest estimate.
    pub fn leap_may_go_on(&self, exponent: u32) -> bool {
        self.time_for_leap(exponent) > self.elapsed / 8.0
    }

    pub fn estimate_is_stale(&self) -> bool {
        self.elapsed >= 4.0 * self.estimated_at
    }

    /// Scales the sparse engine's cost to a pattern of `squares`. Returns whether measuring it
    /// on a copy would be cheap enough.
    pub fn rescale(&mut self, squares: f64) -> bool {
        self.generation_cost *= squares / core::mem::replace(&mut self.squares, squares);
        if self.elapsed == 0.0 {
            self.allowance = 1e-3 + 8.0 * CONVERSION_COST * squares;
        }
        CONVERSION_COST * squares < self.elapsed / 32.0
    }

    /// Ends an estimate that took `time`, and may have `measured` a generation's cost.
    pub fn record_estimate(&mut self, time: f64, measured: Option<f64>) {
        self.generation_cost = measured.unwrap_or(self.generation_cost);
        self.elapsed += time;
        self.estimated_at = self.elapsed.max(1e-3);
    }
}
