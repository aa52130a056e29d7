//! Advancing the plane, and choosing its engine by the clock.
//!
//! The sparse engine's pace is steady and quickly measured. HashLife's is unknown until it has
//! been tried for a while, and can be better without bound. So HashLife runs on credit: it is
//! lent time, earns what the sparse engine would have needed for the same generations, and
//! hands the cells back when it is overdrawn. Loans double, and stay a small share of the run.

use std::time::Instant;

use super::plane::{self, Cells, Plane};
use super::task::Task;
use crate::base::big_int::BigInt;
use crate::base::engine::Engine;
use crate::base::error::Error;
use crate::engines::sparse::{self, Sparse};
use crate::resources::Resources;
use crate::rule::Rule;

/// Tile steps between looks at the clock.
const EFFORT: usize = 4000;
/// First guesses in seconds, for each occupied 32x32 square: to move it between engines, and
/// for a generation of the sparse engine.
const CONVERSION_COST: f64 = 1e-6;
const GENERATION_COST: f64 = 1e-8;
/// About how many such squares an occupied tile has.
const SQUARES_PER_TILE: f64 = 1.5;

/// All times are in seconds.
pub struct Race {
    elapsed: f64,
    /// HashLife's loans so far, and what is left of the latest.
    lent: f64,
    credit: f64,
    /// The sparse engine's time for a generation, when last known, and the pattern's size then.
    pace: f64,
    squares: f64,
    paced_at: f64,
    /// HashLife's longest leap is `2^ceiling` generations. It starts low, so that a run that is
    /// stopped keeps about half of its work.
    ceiling: u32,
}

impl Default for Race {
    fn default() -> Self {
        Race {
            elapsed: 0.0,
            lent: 0.0,
            credit: 0.0,
            pace: GENERATION_COST,
            squares: 1.0,
            paced_at: 0.0,
            ceiling: 4,
        }
    }
}

impl Race {
    /// The time that HashLife may have for another try, if that is enough to be worth one.
    fn loan(&self, remaining: &BigInt) -> Option<f64> {
        let forecast = self.pace * remaining.to_f64();
        let total = (0.04 * forecast).clamp(0.06 * self.elapsed, 16.0 * self.elapsed);
        let least = self.lent.max(4.0 * CONVERSION_COST * self.squares).max(5e-4);
        Some(total - self.lent).filter(|&loan| loan >= least && remaining.bits() > 6)
    }
}

pub struct Run<'a, 'p> {
    pub plane: &'a mut Plane,
    pub task: &'a mut Task<'p>,
}

impl Run<'_, '_> {
    pub fn advance(&mut self, engine: Engine) -> Result<(), Error> {
        while self.task.goes_on() {
            match (engine, &self.plane.cells) {
                (Engine::Sparse, _) => self.sparse_slice()?,
                (Engine::HashLife, _) => drop(self.leap(f64::INFINITY)?),
                (_, Cells::Sparse(_)) => self.sparse_turn()?,
                (_, Cells::HashLife(_)) => self.hashlife_turn()?,
            }
        }
        Ok(())
    }

    fn sparse_slice(&mut self) -> Result<(), Error> {
        let sparse = self.plane.sparse(&self.task.resources)?;
        let start = Instant::now();
        let odd = self.task.remaining.low_bits(sparse::REACH.ilog2());
        if odd == 0 && sparse.has_settled(self.task.rule) {
            self.task.record(self.task.remaining.clone());
            return Ok(());
        }
        let wanted = self.task.remaining_up_to((1 << 62) + odd);
        let done = sparse.advance(self.task.rule, wanted, EFFORT, &self.task.resources)?;
        self.task.record(done);

        let (time, squares) = (start.elapsed().as_secs_f64(), sparse.occupied_tiles() as f64);
        let race = &mut self.plane.race;
        race.elapsed += time;
        (race.pace, race.squares) = (time / done as f64, SQUARES_PER_TILE * squares.max(1.0));
        race.paced_at = race.elapsed;
        Ok(())
    }

    fn sparse_turn(&mut self) -> Result<(), Error> {
        if let Err(error) = self.sparse_slice() {
            // Repeated squares may let HashLife hold what tiles cannot.
            self.plane.hashlife(&self.task.resources).map_err(|_| error)?;
            self.plane.race.credit = self.plane.race.elapsed;
            return Ok(());
        }
        if let Some(loan) = self.plane.race.loan(&self.task.remaining) {
            self.plane.race.lent += loan;
            self.plane.race.credit = loan;
            if self.both_engines_fit(self.plane.race.squares) {
                // If HashLife has no room, the sparse engine just carries on.
                let _ = self.plane.hashlife(&self.task.resources);
            }
        }
        Ok(())
    }

    fn both_engines_fit(&self, squares: f64) -> bool {
        squares * sparse::TILE_BYTES as f64 <= self.task.resources.memory() as f64 / 2.0
    }

    fn hashlife_turn(&mut self) -> Result<(), Error> {
        let race = &self.plane.race;
        if race.elapsed >= 4.0 * race.paced_at {
            self.update_pace();
        }
        let race = &self.plane.race;
        let earnings = race.pace * f64::from(self.exponent()).exp2();
        let (before, allowed) = (race.elapsed, race.credit + earnings);
        let finished = match self.leap(allowed) {
            Err(error @ Error::OutOfMemory { .. }) => {
                // Tiles may hold what HashLife cannot, unless it was they that ran out first.
                self.plane.sparse(&self.task.resources).map_err(|_| error)?;
                self.plane.idle = None;
                return self.sparse_slice();
            }
            outcome => outcome?,
        };
        let race = &mut self.plane.race;
        let time = race.elapsed - before;
        if finished {
            // Old winnings must not keep HashLife on long after a pattern has turned chaotic.
            race.credit = (allowed - time).min(race.credit.max(race.elapsed / 2.0));
            return Ok(());
        }
        race.credit -= time;
        if time >= allowed {
            self.update_pace();
            let race = &mut self.plane.race;
            let earnings_now =
                race.pace * f64::from(race.ceiling.min(lowest_bit(&self.task.remaining))).exp2();
            let (squares, patience) = (race.squares, race.elapsed / 8.0);
            let still_ahead = race.credit + earnings_now > patience;
            let stays = still_ahead
                || !self.both_engines_fit(squares)
                || self.plane.sparse(&self.task.resources).is_err();
            if stays && !still_ahead {
                self.plane.race.credit = self.plane.race.elapsed;
            }
        }
        Ok(())
    }

    /// While HashLife has the cells: times the sparse engine on a copy if that is cheap, and
    /// otherwise scales its last pace to the pattern's present size.
    fn update_pace(&mut self) {
        let Cells::HashLife(engine) = &self.plane.cells else { return };
        let (race, start) = (&mut self.plane.race, Instant::now());
        let squares = engine.tree().occupied_leaves().clamp(1.0, 1e100);
        (race.pace, race.squares) = (race.pace / race.squares * squares, squares);
        if race.elapsed == 0.0 {
            race.credit = 1e-3 + 8.0 * CONVERSION_COST * squares;
        }
        let spare = self.task.resources.memory().saturating_sub(engine.bytes());
        let resources = self.task.resources.with_memory(spare);
        if CONVERSION_COST * squares < race.elapsed / 32.0
            && let Ok(pace) = plane::tiles_of(engine, &resources)
                .and_then(|mut copy| time_a_generation(&mut copy, self.task.rule, &resources))
        {
            race.pace = pace;
        }
        race.elapsed += start.elapsed().as_secs_f64();
        race.paced_at = race.elapsed.max(1e-3);
    }

    /// Short leaps come first, so that the long ones need no shorter ones after them.
    fn exponent(&self) -> u32 {
        lowest_bit(&self.task.remaining).min(self.plane.race.ceiling)
    }

    /// One leap, unless it takes more than `allowed` seconds or the caller stops it.
    fn leap(&mut self, allowed: f64) -> Result<bool, Error> {
        let (start, exponent) = (Instant::now(), self.exponent());
        let mut poll =
            || self.task.control.check().is_ok() && start.elapsed().as_secs_f64() < allowed;
        let outcome =
            self.plane.hashlife(&self.task.resources)?.leap(self.task.rule, exponent, &mut poll);
        let race = &mut self.plane.race;
        race.elapsed += start.elapsed().as_secs_f64();
        match outcome {
            Ok(true) => {
                self.task.record(BigInt::power_of_two(exponent));
                race.ceiling = race.ceiling.max(exponent + 1);
            }
            // A shorter leap has less unfinished work to keep.
            Err(Error::OutOfMemory { .. }) if exponent > 0 => {
                race.ceiling = exponent / 2;
                return Ok(false);
            }
            _ => {}
        }
        outcome
    }
}

fn lowest_bit(number: &BigInt) -> u32 {
    (0..number.bits() as u32).find(|&bit| number.bit(bit)).unwrap_or(0)
}

fn time_a_generation(sparse: &mut Sparse, rule: Rule, resources: &Resources) -> Result<f64, Error> {
    // The first step wakes every tile.
    sparse.advance(rule, sparse::REACH as u64, 1, resources)?;
    let start = Instant::now();
    let done = sparse.advance(rule, 8 * sparse::REACH as u64, EFFORT, resources)?;
    Ok(start.elapsed().as_secs_f64() / done as f64)
}
