//! Advancing the plane, in the engine that the caller or the selector chooses.

use super::{Plane, Storage, tiles_of};
use crate::base::big_int::BigInt;
use crate::base::engine::Engine;
use crate::base::error::Error;
use crate::engines::sparse::{self, Sparse};
use crate::resources::Resources;
use crate::universe::task::Task;

/// Tile steps between readings of the clock: a millisecond or two.
const EFFORT: usize = 4000;
/// About how many occupied 32x32 squares an occupied tile has.
const SQUARES_PER_TILE: f64 = 1.5;

impl Plane {
    /// Does the task, or as much as its control allows.
    pub fn advance(&mut self, engine: Engine, task: &mut Task) -> Result<(), Error> {
        while task.goes_on() {
            match (engine, &self.storage) {
                (Engine::Sparse, _) => self.sparse_slice(task)?,
                (Engine::HashLife, _) => drop(self.leap(f64::INFINITY, task)?),
                (_, Storage::Sparse(_)) => self.auto_sparse(task)?,
                (_, Storage::HashLife(_)) => self.auto_hashlife(task)?,
            }
        }
        Ok(())
    }

    fn sparse_slice(&mut self, task: &mut Task) -> Result<(), Error> {
        let sparse = self.sparse(&task.resources)?;
        let odd = task.remaining.low_bits(sparse::REACH.ilog2());
        if odd == 0 && sparse.has_settled(task.rule) {
            task.record(task.remaining.clone());
            return Ok(());
        }
        let (watch, wanted) = (task.stopwatch(), task.remaining_up_to((1 << 62) + odd));
        let done = sparse.advance(task.rule, wanted, EFFORT, &task.resources)?;
        task.record(done);
        let squares = SQUARES_PER_TILE * sparse.occupied_tiles().max(1) as f64;
        self.selector.record_sparse(watch(), done, squares);
        Ok(())
    }

    fn auto_sparse(&mut self, task: &mut Task) -> Result<(), Error> {
        if let Err(error) = self.sparse_slice(task) {
            // Repeated squares may let HashLife hold what tiles cannot.
            self.hashlife(&task.resources).map_err(|_| error)?;
            self.selector.extend_trial();
        } else if self.selector.start_trial(&task.remaining) && self.both_engines_fit(task) {
            // If HashLife has no room, the sparse engine just carries on.
            let _ = self.hashlife(&task.resources);
        }
        Ok(())
    }

    fn both_engines_fit(&self, task: &Task) -> bool {
        self.selector.squares * sparse::TILE_BYTES as f64 <= task.resources.memory() as f64 / 2.0
    }

    fn auto_hashlife(&mut self, task: &mut Task) -> Result<(), Error> {
        if self.selector.estimate_is_stale() {
            self.estimate_sparse_cost(task);
        }
        let exponent = self.next_exponent(task);
        let (watch, allowed) = (task.stopwatch(), self.selector.time_for_leap(exponent));
        let finished = match self.leap(allowed, task) {
            Err(error @ Error::OutOfMemory { .. }) => {
                // Tiles may hold what HashLife cannot, unless it was they that ran out first.
                self.sparse(&task.resources).map_err(|_| error)?;
                self.idle = None;
                return self.sparse_slice(task);
            }
            outcome => outcome?,
        };
        let time = watch();
        self.selector.record_leap(time, finished.then_some(exponent));
        if !finished && time >= allowed {
            self.estimate_sparse_cost(task);
            if !self.selector.leap_may_go_on(self.next_exponent(task))
                && !(self.both_engines_fit(task) && self.sparse(&task.resources).is_ok())
            {
                self.selector.extend_trial();
            }
        }
        Ok(())
    }

    /// While HashLife has the cells: times the sparse engine on a copy, if that is cheap.
    fn estimate_sparse_cost(&mut self, task: &Task) {
        let Storage::HashLife(engine) = &self.storage else { return };
        let watch = task.stopwatch();
        let spare = task.resources.memory().saturating_sub(engine.bytes());
        let spare = task.resources.with_memory(spare);
        let is_cheap = self.selector.rescale(engine.tree().occupied_leaves().clamp(1.0, 1e100));
        let copy = is_cheap.then(|| tiles_of(engine, &spare).ok()).flatten();
        let measured = copy.and_then(|copy| time_a_generation(copy, task, &spare).ok());
        self.selector.record_estimate(watch(), measured);
    }

    /// Short leaps come first, so that the long ones need no shorter ones after them.
    fn next_exponent(&self, task: &Task) -> u32 {
        (0..self.max_exponent).find(|&bit| task.remaining.bit(bit)).unwrap_or(self.max_exponent)
    }

    /// One leap, unless it takes more than `allowed` seconds or the caller stops it.
    fn leap(&mut self, allowed: f64, task: &mut Task) -> Result<bool, Error> {
        let (watch, exponent) = (task.stopwatch(), self.next_exponent(task));
        let mut poll = || task.control.check().is_ok() && watch() < allowed;
        let outcome = self.hashlife(&task.resources)?.leap(task.rule, exponent, &mut poll);
        match outcome {
            Ok(true) => {
                task.record(BigInt::power_of_two(exponent));
                self.max_exponent = self.max_exponent.max(exponent + 1);
            }
            // A shorter leap has less unfinished work to keep.
            Err(Error::OutOfMemory { .. }) if exponent > 0 => {
                self.max_exponent = exponent / 2;
                return Ok(false);
            }
            _ => {}
        }
        outcome
    }
}

fn time_a_generation(mut sparse: Sparse, task: &Task, spare: &Resources) -> Result<f64, Error> {
    // The first step wakes every tile.
    sparse.advance(task.rule, sparse::REACH as u64, 1, spare)?;
    let watch = task.stopwatch();
    let done = sparse.advance(task.rule, 8 * sparse::REACH as u64, EFFORT, spare)?;
    Ok(watch() / done as f64)
}
