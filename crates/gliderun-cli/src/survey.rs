//! Settling a range of seeds: a row for each on standard output, a summary on standard error.

use crate::exit::{Failure, Outcome, tell};
use crate::output;
use crate::progress::Progress;
use crate::signals::Signals;
use crate::soups::Recipe;
use crate::stop::check_for_stop_at;
use crate::summary::{self, line};
use gliderun::analysis::{self, Cycle, Fate, Tally};
use gliderun::{BigInt, Engine, Resources};
use std::collections::BTreeMap;
use std::time::Instant;

/// Rows wait until there are this many bytes of them, or until the next soup is not ready.
const BUFFER_BYTES: usize = 1 << 16;
/// The summary lists so many of the commonest periods and objects.
const COMMONEST: usize = 10;

#[derive(Clone, Copy)]
pub enum Rows {
    Json,
    Csv { has_header: bool },
}

pub struct Survey<'a> {
    pub recipe: Recipe,
    pub first_seed: u64,
    pub count: u64,
    pub max: &'a BigInt,
    pub rows: Rows,
    pub resources: Resources,
    pub engine: Engine,
    pub deadline: Option<Instant>,
}

impl Survey<'_> {
    pub fn carry_out(&self) -> Outcome {
        if self.first_seed.checked_add(self.count.saturating_sub(1)).is_none() {
            return Err(Failure::Usage("the last seed would be beyond 2^64 - 1".into()));
        }
        let make = |index: u64, resources: Resources| {
            let mut universe = self.recipe.cook(self.first_seed + index, resources)?;
            universe.set_engine(self.engine).map(|()| universe)
        };
        let mut rows = match self.rows {
            Rows::Csv { has_header: true } => "seed,start,period,population\n".to_owned(),
            _ => String::new(),
        };
        let (mut progress, signals) = (Progress::of_soups(self.count), Signals::hold()?);
        let (mut totals, mut stop) = (Totals::default(), Ok(()));
        let outcome = analysis::settle_each(self.count, self.max, self.resources, make, |fate| {
            if let Some(fate) = &fate {
                rows += &self.row(self.first_seed + totals.soups, fate);
                totals.add(self.first_seed + totals.soups, fate);
            }
            if totals.soups < self.count && (fate.is_none() || rows.len() >= BUFFER_BYTES) {
                progress.show(&totals.soups.into());
                let place = || format!("before seed {}", self.first_seed + totals.soups);
                stop = output::print(std::mem::take(&mut rows))
                    .and_then(|()| check_for_stop_at(Some(&signals), self.deadline, place));
            }
            stop.is_ok()
        });
        drop((progress, signals));
        if totals.soups > 0 || outcome.is_ok() {
            output::print(rows)?;
        }
        outcome.map_err(|error| {
            Failure::Error(format!("seed {}: {error}", self.first_seed + totals.soups))
        })?;
        if !matches!(stop, Err(Failure::ReaderLeft | Failure::Error(_))) {
            tell(totals.text().trim_end().to_owned());
        }
        stop?;
        match totals.soups - totals.settled {
            0 => Ok(()),
            unsettled => Err(Failure::StoppedEarly(format!(
                "{unsettled} of {} not settled by generation {}; --max looks further",
                self.count, self.max
            ))),
        }
    }

    fn row(&self, seed: u64, Fate { population, cycle, .. }: &Fate) -> String {
        match (self.rows, cycle) {
            (Rows::Json, _) => {
                let members =
                    summary::json_cycle_members(cycle.as_ref(), self.recipe.is_unbounded());
                format!("{{\"seed\": {seed}, \"population\": {population}, {members}}}\n")
            }
            (_, Some(Cycle { start, period, .. })) => {
                format!("{seed},{start},{period},{population}\n")
            }
            (_, None) => format!("{seed},,,{population}\n"),
        }
    }
}

/// All but `soups` are of those that settled.
#[derive(Default)]
struct Totals {
    soups: u64,
    settled: u64,
    starts: BigInt,
    populations: BigInt,
    /// The latest start, and the first seed to have it.
    longest: Option<(BigInt, u64)>,
    periods: BTreeMap<BigInt, u64>,
    census: BTreeMap<String, Tally>,
}

impl Totals {
    fn add(&mut self, seed: u64, fate: &Fate) {
        self.soups += 1;
        let Some(cycle) = &fate.cycle else { return };
        self.settled += 1;
        self.starts += &cycle.start;
        self.populations += &fate.population;
        if self.longest.as_ref().is_none_or(|(start, _)| *start < cycle.start) {
            self.longest = Some((cycle.start.clone(), seed));
        }
        *self.periods.entry(cycle.period.clone()).or_default() += 1;
        for tally in cycle.census.iter().flatten() {
            let known = self.census.entry(tally.apgcode.clone());
            known.and_modify(|known| known.count += tally.count).or_insert_with(|| tally.clone());
        }
    }

    fn text(&self) -> String {
        let mut text = line("soups", self.soups) + &line("settled", self.settled);
        let Some((start, seed)) = &self.longest else { return text };
        let mean = |total: &BigInt| total.to_f64() / self.settled as f64;
        text += &line(
            "start",
            format_args!("mean {:.1}, latest {start} (seed {seed})", mean(&self.starts)),
        );
        text += &line("population", format_args!("mean {:.1}", mean(&self.populations)));

        let mut periods: Vec<_> = self.periods.iter().collect();
        periods.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let periods =
            periods.iter().take(COMMONEST).map(|(period, count)| format!("{period} ({count})"));
        text += &line("periods", periods.collect::<Vec<_>>().join(", "));

        let mut census: Vec<Tally> = self.census.values().cloned().collect();
        census.sort_by_key(|tally| std::cmp::Reverse(tally.count));
        if !census.is_empty() {
            text += &summary::census_text(&census[..census.len().min(COMMONEST)]);
        }
        if census.len() > COMMONEST {
            text += &line("", format_args!("and {} rarer kinds", census.len() - COMMONEST));
        }
        text
    }
}
