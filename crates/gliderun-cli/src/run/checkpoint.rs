//! The `--checkpoint` file, from which a run can be resumed.

use crate::exit::{Failure, Outcome};
use crate::paths::named_file;
use gliderun::BigInt;
use gliderun_formats::{Document, Format, OutputFile};
use std::path::Path;
use std::time::{Duration, Instant};

pub struct Checkpoint<'a> {
    path: &'a Path,
    format: Option<Format>,
    interval: Duration,
    last_attempt: Instant,
    saved_generation: Option<BigInt>,
}

impl<'a> Checkpoint<'a> {
    /// Finds out now, before any work, whether `path` will do.
    pub fn new(path: &'a Path, interval: Duration) -> Outcome<Self> {
        let format = Format::from_extension(path);
        if named_file(Some(path)).is_none() || format.is_some_and(|format| !format.is_lossless()) {
            let advice = "--checkpoint needs a file that keeps the generation: name it .rle or .mc";
            return Err(Failure::Usage(advice.to_owned()));
        }
        OutputFile::check(path)?;
        Ok(Self { path, format, interval, last_attempt: Instant::now(), saved_generation: None })
    }

    /// Saves the starting board, so that there is always something to resume from. A file that
    /// is already there may hold more work than that, and stays until the first save is due.
    pub fn begin(&mut self, document: &Document) -> Outcome {
        self.last_attempt = Instant::now();
        if self.path.exists() { Ok(()) } else { self.save(document) }
    }

    pub fn is_due(&self) -> bool {
        self.last_attempt.elapsed() >= self.interval
    }

    /// Saves `document`, unless the file holds this generation already.
    pub fn save(&mut self, document: &Document) -> Outcome {
        let universe = document.universe();
        // Only a quadtree holds whatever a pattern on the plane may grow into.
        let fallback = if universe.size().is_some() { Format::Rle } else { Format::Macrocell };
        let mut saved = Ok(());
        if self.saved_generation.as_ref() != Some(universe.generation()) {
            let format = self.format.filter(|&format| {
                // Content decides a file's format, so the run is worth more than the extension.
                format != Format::Rle || document.check_format(format).is_ok()
            });
            saved = document.save(self.path, Some(format.unwrap_or(fallback)));
        }
        self.last_attempt = Instant::now();
        saved?;
        self.saved_generation = Some(universe.generation().clone());
        Ok(())
    }

    /// How to go on from the checkpoint.
    pub fn advice(&self, target: &BigInt) -> String {
        let path = self.path.display();
        format!("saved to {path}: resume with `gliderun run {path} --until {target}`")
    }
}
