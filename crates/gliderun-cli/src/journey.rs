//! Advancing a board to a target, with statistics, checkpoints, progress and early stops.

use crate::checkpoint::Checkpoint;
use crate::exit::{Failure, Outcome, note};
use crate::progress::Progress;
use crate::signals::Signals;
use crate::stats::Stats;
use crate::stop::check_for_stop;
use gliderun::BigInt;
use gliderun_formats::Document;
use std::time::Instant;

/// A run under way.
pub struct Journey<'a> {
    pub target: BigInt,
    pub stats: Option<Stats<'a>>,
    /// Generations between the rows of `stats`.
    pub every: &'a BigInt,
    pub checkpoint: Option<Checkpoint<'a>>,
    pub deadline: Option<Instant>,
    pub signals: Signals,
}

impl Journey<'_> {
    /// Advances to the target, pausing for statistics and checkpoints.
    pub fn travel(&mut self, document: &mut Document) -> Outcome {
        let mut progress = Progress::new(document.universe().generation(), &self.target);
        if let Some(checkpoint) = &mut self.checkpoint {
            checkpoint.begin(document)?;
        }
        let mut pause = document.universe().generation().clone();
        loop {
            let now = document.universe().generation().clone();
            if now == self.target {
                return Ok(());
            }
            if now == pause {
                pause = self.pause_after(document)?;
            }
            self.check_for_stop(&now)?;
            progress.show(&now);
            document.universe_mut().advance_while(&pause - &now, |generation| {
                progress.show(generation);
                // A pause before any progress would only save the same board again.
                let is_due = self.checkpoint.as_ref().is_some_and(Checkpoint::is_due);
                self.check_for_stop(generation).is_ok() && !(is_due && *generation > now)
            })?;
            if let Some(checkpoint) = self.checkpoint.as_mut().filter(|it| it.is_due())
                && let Err(failure) = checkpoint.save(document)
            {
                // Giving up would lose more than going on.
                progress.clear();
                note(failure.and("the run goes on without this checkpoint").message());
            }
        }
    }

    /// Records this generation's statistics, and gives the next generation to pause at.
    fn pause_after(&mut self, document: &Document) -> Outcome<BigInt> {
        let Some(stats) = &mut self.stats else { return Ok(self.target.clone()) };
        let Err(failure) = stats.record(document.universe()) else {
            return Ok((document.universe().generation() + self.every).min(self.target.clone()));
        };
        self.stats = None;
        match failure {
            // The board is still wanted in its file.
            Failure::ReaderLeft => Ok(self.target.clone()),
            failure => Err(failure),
        }
    }

    fn check_for_stop(&self, generation: &BigInt) -> Outcome {
        check_for_stop(Some(&self.signals), self.deadline, generation, &self.target)
    }

    /// Saves the checkpoint and the statistics however the run has ended. If it reached its
    /// target, a failure to save them is handed back, to be reported once the result is safe.
    pub fn close(mut self, document: &Document, travelled: Outcome) -> Outcome<Outcome> {
        let saved = self.checkpoint.as_mut().map(|checkpoint| checkpoint.save(document));
        let recorded =
            self.stats.take().map_or(Ok(()), |mut stats| match stats.record(document.universe()) {
                Err(Failure::ReaderLeft) => Ok(()),
                recorded => recorded.and_then(|()| stats.finish()),
            });
        let Err(stop) = travelled else { return Ok(saved.unwrap_or(Ok(())).and(recorded)) };
        let stop = match (saved, &self.checkpoint) {
            (Some(Ok(())), Some(checkpoint)) => stop.and(checkpoint.advice(&self.target)),
            (Some(Err(failure)), _) => return Err(with_cause(failure, &stop)),
            _ => stop,
        };
        recorded.map_err(|failure| with_cause(failure, &stop))?;
        Err(stop)
    }
}

/// The generation that `-n` or `--until` asks for, of a board that is at `now`.
pub fn target(now: &BigInt, generations: &BigInt, until: Option<&BigInt>) -> Outcome<BigInt> {
    match until {
        Some(until) if until < now => Err(Failure::Error(format!(
            "the board is at generation {now}, already past --until {until}"
        ))),
        Some(until) => Ok(until.clone()),
        None => Ok(now + generations),
    }
}

/// A failure to save, with the reason why the run had stopped.
fn with_cause(failure: Failure, stop: &Failure) -> Failure {
    if failure.message() == stop.message() { failure } else { failure.and(stop.message()) }
}
