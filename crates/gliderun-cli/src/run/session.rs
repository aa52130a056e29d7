//! Advancing a board to a target, with statistics, checkpoints, progress and early stops.

use super::checkpoint::Checkpoint;
use super::stats::Stats;
use crate::exit::{Failure, Outcome, note};
use crate::progress::Progress;
use crate::stop::Stop;
use gliderun::{BigInt, Universe};
use gliderun_formats::Document;

/// A run under way.
pub struct RunSession<'a> {
    pub target: BigInt,
    pub stats: Option<Stats<'a>>,
    /// Generations between the rows of `stats`.
    pub every: &'a BigInt,
    pub checkpoint: Option<Checkpoint<'a>>,
    pub stop: Stop,
}

impl RunSession<'_> {
    /// Advances to the target, pausing for checkpoints.
    pub fn advance(&mut self, document: &mut Document) -> Outcome {
        let start = document.universe().generation().clone();
        let mut progress = Progress::new(&start, &self.target);
        if let Some(checkpoint) = &mut self.checkpoint {
            checkpoint.begin(document)?;
        }
        while *document.universe().generation() < self.target {
            let now = document.universe().generation().clone();
            self.stop.check_at(&now, &self.target)?;
            let first = if self.stats.is_some() { &start } else { &self.target };
            let keep_going = |generation: &BigInt| {
                progress.show(generation);
                // A pause before any progress would only save the same board again.
                let is_due = self.checkpoint.as_ref().is_some_and(Checkpoint::is_due);
                self.stop.check(String::new).is_ok() && !(is_due && *generation > now)
            };
            let record =
                |frame: &Universe| self.stats.as_mut().map_or(Ok(()), |it| it.record(frame));
            let frames = first.clone()..=self.target.clone();
            match document.universe_mut().frames(frames, self.every, keep_going, record) {
                // The board is still wanted in its file.
                Err(Failure::BrokenPipe) => self.stats = None,
                advanced => drop(advanced?),
            }
            if let Some(checkpoint) = self.checkpoint.as_mut().filter(|it| it.is_due())
                && let Err(failure) = checkpoint.save(document)
            {
                // Giving up would lose more than going on.
                progress.clear();
                note(failure.and("the run goes on without this checkpoint").message());
            }
        }
        Ok(())
    }

    /// Saves the checkpoint and the statistics however the run has ended. If it reached its
    /// target, a failure to save them is handed back, to be reported once the result is safe.
    pub fn close(mut self, document: &Document, advanced: Outcome) -> Outcome<Outcome> {
        let saved = self.checkpoint.as_mut().map(|checkpoint| checkpoint.save(document));
        let recorded =
            self.stats.take().map_or(Ok(()), |mut stats| match stats.record(document.universe()) {
                Err(Failure::BrokenPipe) => Ok(()),
                recorded => recorded.and_then(|()| stats.finish()),
            });
        let Err(stop) = advanced else { return Ok(saved.unwrap_or(Ok(())).and(recorded)) };
        let stop = match (saved, &self.checkpoint) {
            (Some(Ok(())), Some(checkpoint)) => stop.and(checkpoint.advice(&self.target)),
            (Some(Err(failure)), _) => return Err(with_cause(failure, &stop)),
            _ => stop,
        };
        recorded.map_err(|failure| with_cause(failure, &stop))?;
        Err(stop)
    }
}

/// A failure to save, with the reason why the run had stopped.
fn with_cause(failure: Failure, stop: &Failure) -> Failure {
    if failure.message() == stop.message() { failure } else { failure.and(stop.message()) }
}
