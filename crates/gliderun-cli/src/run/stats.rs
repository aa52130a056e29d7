//! The `--stats` file: generation, population and bounds as a run goes.

use crate::exit::{Failure, Outcome};
use crate::paths::named_file;
use crate::{json, output};
use gliderun::{BigInt, Universe};
use gliderun_formats::OutputFile;
use serde_json::json;
use std::io::Write;
use std::path::Path;

pub struct Stats<'a> {
    /// `None` is standard output.
    file: Option<(OutputFile, &'a Path)>,
    is_json: bool,
    last_generation: Option<BigInt>,
}

impl<'a> Stats<'a> {
    pub fn create(path: &'a Path) -> Outcome<Self> {
        let name = path.to_string_lossy().to_ascii_lowercase();
        let name = name.strip_suffix(".gz").unwrap_or(&name);
        let is_json = [".jsonl", ".ndjson", ".json"].iter().any(|end| name.ends_with(end));
        let file = named_file(Some(path)).map(OutputFile::create).transpose()?;
        let mut stats =
            Self { file: file.map(|file| (file, path)), is_json, last_generation: None };
        if !is_json {
            stats.write("generation,population,x,y,width,height\n")?;
        }
        Ok(stats)
    }

    /// Adds a row, unless this generation has one.
    pub fn record(&mut self, universe: &Universe) -> Outcome {
        let generation = universe.generation();
        if self.last_generation.replace(generation.clone()).as_ref() == Some(generation) {
            return Ok(());
        }
        let population = universe.population();
        self.write(&if self.is_json {
            json::line(&json!({
                "generation": json::integer(generation),
                "population": json::integer(&population),
                "bounds": json::bounds(universe),
            }))
        } else if let Some(at) = universe.bounds() {
            format!("{generation},{population},{},{},{},{}\n", at.x, at.y, at.width, at.height)
        } else {
            format!("{generation},{population},,,,\n")
        })
    }

    pub fn finish(self) -> Outcome {
        self.file.map_or(Ok(()), |(file, _)| Ok(file.commit()?))
    }

    fn write(&mut self, text: &str) -> Outcome {
        let Some((file, path)) = &mut self.file else { return output::print(text) };
        let written = file.write_all(text.as_bytes());
        written
            .map_err(|error| Failure::Error(format!("{}: cannot write: {error}", path.display())))
    }
}
