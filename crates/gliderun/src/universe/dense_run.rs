//! Advancing a dense board, and skipping whole periods once it is in a cycle.

use super::cycle::{self, CycleDetector};
use super::task::Task;
use crate::base::engine::Engine;
use crate::control::Halt;
use crate::engines::dense::Dense;

/// A sample costs up to ten generations on two threads. These keep all of them within about a
/// hundredth of a run: a stride with many divisors, or a length that can afford thoroughness.
const SAMPLE_STRIDE: u64 = 720;
const THOROUGH_RUN: u64 = 1 << 24;

pub fn advance(dense: &mut Dense, engine: Engine, task: &mut Task) -> Result<(), Halt> {
    if engine == Engine::Auto
        && let Some(detector) = detector_for(dense, task)
    {
        skip_periods(dense, detector, task)?;
    }
    while !task.remaining.is_zero() {
        step(dense, task.remaining_up_to(u64::MAX), task)?;
    }
    Ok(())
}

fn step(dense: &mut Dense, generations: u64, task: &mut Task) -> Result<(), Halt> {
    let mut left = generations;
    while left > 0 {
        task.control.check()?;
        let count = left.min(dense.slice());
        dense.advance(task.rule, count, &task.resources);
        task.record(count);
        left -= count;
    }
    Ok(())
}

fn detector_for(dense: &Dense, task: &Task) -> Option<CycleDetector> {
    let length = task.remaining_up_to(u64::MAX);
    if length < 4 * SAMPLE_STRIDE || 2 * dense.bytes() > task.resources.memory() {
        return None;
    }
    // Samples are taken on one thread, and on a small board the call itself counts.
    let sample_cost = task.resources.threads().div_ceil(2) as u64;
    let stride = SAMPLE_STRIDE * sample_cost.max((dense.slice() >> 14).min(8));
    let is_long = length / sample_cost.pow(2) >= THOROUGH_RUN;
    Some(if is_long { CycleDetector::thorough() } else { CycleDetector::every(stride) })
}

/// Runs until less than a period remains, or too little for another sample.
fn skip_periods(
    dense: &mut Dense,
    mut detector: CycleDetector,
    task: &mut Task,
) -> Result<(), Halt> {
    let mut now = 0;
    loop {
        let remaining = task.remaining_up_to(u64::MAX);
        for distance in detector.sample(dense, now).into_iter().filter(|&it| it < remaining / 2) {
            let period = cycle::period(dense, distance, |copy, generations| {
                cycle::advance_copy(
                    copy,
                    task.rule,
                    generations,
                    &task.resources,
                    &mut task.control,
                )
            })?;
            if let Some(period) = period {
                task.record(&task.remaining - &task.remaining % period);
                return Ok(());
            }
        }
        let next = detector.next_sample(now);
        if next - now >= remaining {
            return Ok(());
        }
        step(dense, next - now, task)?;
        now = next;
    }
}
