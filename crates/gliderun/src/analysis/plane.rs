//! Settling the plane: when to try for a proof, and where the proved state began.
//!
//! The population only chooses the moments. Generations count from the first.

use std::vec;
use std::vec::Vec;

use super::model::{GENERATION_COST, Model};
use super::{Cycle, census};
use crate::base::big_int::BigInt;
use crate::base::error::Error;
use crate::control::{Control, Halt};
use crate::universe::Universe;

/// Samples are a multiple of this apart, in which the common periods all fit.
const STRIDE_UNIT: u64 = 120;
/// So many equal populations in a row earn a try for periods up to `SHORT_PERIOD`.
const QUIET_SAMPLES: usize = 3;
const SHORT_PERIOD: u64 = 64;
/// So many rising ones mark a gun or a puffer, on which a try would be dear and vain.
const RISING_SAMPLES: usize = 9;

/// Cells that a try for longer periods may examine, for each generation run so far. Such tries
/// come each time that the run has grown fourfold, and at its end.
const EFFORT_ON_THE_WAY: u64 = 4;
const EFFORT_AT_THE_END: u64 = 16;
const LEAST_EFFORT_AT_THE_END: u64 = 1 << 20;

pub fn settle(
    universe: &mut Universe,
    max: u64,
    control: &mut Control,
) -> Result<Option<Cycle>, Halt> {
    // Near (0, 0), cells have machine coordinates wherever the pattern really is.
    let [x, y] = universe.bounds().map(|bounds| [bounds.x, bounds.y]).unwrap_or_default();
    let first = || -> Result<Universe, Error> {
        let mut copy = universe.clone();
        copy.translate(&-&x, &-&y).map(|()| copy)
    };
    let mut search = Search { now: 0, populations: Vec::new(), at_max: None };
    let mut settled = None;
    if let Some(model) = search.find_model(first()?, max, control)? {
        let (at_start, start) = search.find_start(first()?, &model, control)?;
        settled = (start <= max).then_some((at_start, model));
    }
    let (mut last, cycle) = match settled {
        Some((at_start, model)) => {
            let ([period, dx, dy], start) = (model.rhythm(), at_start.generation().clone());
            let census = Some(census::take(&model.bodies, universe.rule(), control)?);
            (at_start, Some(Cycle { start, period, dx, dy, census }))
        }
        None => (search.at_max.expect("the search went past max"), None),
    };
    last.translate(&x, &y)?;
    *universe = last;
    Ok(cycle)
}

struct Search {
    now: u64,
    /// Generations with their populations, oldest first.
    populations: Vec<(u64, BigInt)>,
    at_max: Option<Universe>,
}

impl Search {
    /// Runs until a model is proved, which is then of generation `now`, or some way past `max`.
    fn find_model(
        &mut self,
        mut universe: Universe,
        max: u64,
        control: &mut Control,
    ) -> Result<Option<Model>, Halt> {
        let (mut quiet, mut beyond_max, mut next_long_try) = (0, 0, 4 * STRIDE_UNIT);
        loop {
            let population = universe.population();
            let is_same = self.populations.last().is_some_and(|(_, last)| *last == population);
            quiet = if is_same { quiet + 1 } else { 1 };
            beyond_max += usize::from(self.now >= max);
            let is_last = beyond_max > QUIET_SAMPLES;
            let cost = population.to_u64().unwrap_or(u64::MAX).saturating_add(GENERATION_COST);
            self.populations.push((self.now, population));

            let mut efforts = vec![];
            if quiet == QUIET_SAMPLES {
                // Twice, because the population may swell within a period.
                efforts.push(cost.saturating_mul(2 * SHORT_PERIOD));
                quiet = 1;
            }
            if self.now >= next_long_try && !self.is_rising() {
                efforts.push(EFFORT_ON_THE_WAY * self.now);
                next_long_try = 4 * self.now;
            }
            if is_last && !self.is_rising() {
                efforts.push((EFFORT_AT_THE_END * self.now).max(LEAST_EFFORT_AT_THE_END));
            }
            if let Some(effort) = efforts.into_iter().max().filter(|&effort| effort > cost)
                && let Some(model) = Model::prove(&universe, effort, control)?
            {
                return Ok(Some(model));
            }
            if is_last {
                return Ok(None);
            }
            self.take_stride(&mut universe, max, control)?;
        }
    }

    fn is_rising(&self) -> bool {
        let latest = self.populations.last_chunk::<RISING_SAMPLES>();
        latest.is_some_and(|latest| latest.windows(2).all(|pair| pair[0].1 < pair[1].1))
    }

    fn take_stride(
        &mut self,
        universe: &mut Universe,
        max: u64,
        control: &mut Control,
    ) -> Result<(), Halt> {
        // About a sixteenth of the run so far.
        let next = self.now + (STRIDE_UNIT << (self.now / (12 * STRIDE_UNIT)).max(1).ilog2());
        let searched = next.min(max) - self.now.min(max);
        if (self.now..next).contains(&max) {
            universe.advance_under(max - self.now, control)?;
            (self.now, self.at_max) = (max, Some(universe.clone()));
        }
        universe.advance_under(next - self.now, control)?;
        control.record(searched);
        self.now = next;
        Ok(())
    }

    /// The first generation from which the universe follows `model`.
    fn find_start(
        &self,
        mut universe: Universe,
        model: &Model,
        control: &mut Control,
    ) -> Result<(Universe, u64), Halt> {
        let time = |generation: u64| generation as i64 - self.now as i64;
        let mut samples = self.populations.iter().rev();
        let differing = samples.find(|(at, count)| *count != model.population_at(time(*at)));
        let earliest = differing.map_or(0, |(at, _)| at + 1);
        // From here on, a universe that matches the model once matches it ever after.
        let mut before =
            self.now - model.undisturbed_since(time(earliest), control)?.unsigned_abs();
        universe.advance_under(before, control)?;
        if model.matches(&universe, time(before))? {
            return Ok((universe, before));
        }
        let mut start = self.now;
        while start - before > 1 {
            let step = 1 << (start - before - 1).ilog2();
            let mut later = universe.clone();
            later.advance_under(step, control)?;
            if model.matches(&later, time(before + step))? {
                start = before + step;
            } else {
                (universe, before) = (later, before + step);
            }
        }
        universe.advance_under(1, control)?;
        Ok((universe, start))
    }
}
