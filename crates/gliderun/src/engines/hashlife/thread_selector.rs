//! Choosing between one thread and several by the results that each computes in a second.
//!
//! Threads lose when a pattern has too few squares to compute at once, or when they must wait for
//! one that has no core. So now and then the way that is not in use gets a short trial.

/// The seconds over which a rate is measured. A change of way takes up to a millisecond.
const WINDOW: f64 = 0.01;
/// The least windows between trials, and those for each unit of `gain`. So trials lose about a
/// hundredth of the time or less, and come soonest when the choice is in doubt.
const LEAST_STAY: u32 = 6;
const STAY_PER_GAIN: f64 = 200.0;
/// What threads must gain in a trial to count as faster. A trial flatters them, since the one
/// thread that follows finds half its nodes in another core's cache.
const MARGIN: f64 = 0.15;

pub struct ThreadSelector {
    /// The seconds and results of this window, and the rate of the last.
    time: f64,
    results: u64,
    rate: f64,
    /// The logarithm of the speed-up from threads, less the margin. Recent trials weigh most.
    gain: f64,
    /// 0 during a trial.
    windows_left: u32,
}

impl Default for ThreadSelector {
    fn default() -> Self {
        ThreadSelector { time: 0.0, results: 0, rate: 0.0, gain: 0.2, windows_left: 8 }
    }
}

impl ThreadSelector {
    pub fn wants_threads(&self) -> bool {
        (self.gain > 0.0) == (self.windows_left > 0)
    }

    pub fn record(&mut self, time: f64, results: u64) {
        (self.time, self.results) = (self.time + time, self.results + results);
        if self.time < WINDOW {
            return;
        }
        let rate = (self.results + 1) as f64 / self.time;
        if self.windows_left > 0 {
            self.windows_left -= 1;
        } else {
            let ratio = if self.wants_threads() { rate / self.rate } else { self.rate / rate };
            // One window in which a thread lost its core must not outweigh all before it.
            self.gain += (ratio.clamp(0.5, 2.0).ln() - MARGIN - self.gain) / 3.0;
            self.windows_left = LEAST_STAY.max((STAY_PER_GAIN * self.gain.abs()) as u32);
        }
        (self.time, self.results, self.rate) = (0.0, 0, rate);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_faster_way_gets_nearly_all_the_time_even_when_that_changes() {
        let mut selector = ThreadSelector::default();
        for with_threads in [1600, 500, 20_000, 900] {
            let mut done = 0;
            for _ in 0..10_000 {
                let results = if selector.wants_threads() { with_threads } else { 1000 };
                selector.record(WINDOW, results);
                done += results;
            }
            assert!(done > 9500 * with_threads.max(1000), "{with_threads}: {done}");
        }
    }
}
