//! `gliderun run --stream`: a matrix that is larger than memory.

use crate::exit::{Failure, Outcome, note};
use crate::input::read_input;
use crate::output::Destination;
use crate::progress::Progress;
use crate::stop::Stop;
use gliderun::{BigInt, Engine};
use gliderun_formats::{OutputFile, ReadOptions};
use std::path::Path;
use std::{env, io};

pub struct StreamRun<'a> {
    pub input: Option<&'a Path>,
    pub options: ReadOptions,
    pub engine: Engine,
    pub generations: BigInt,
    pub destination: Destination<'a>,
    pub stop: Stop,
}

impl StreamRun<'_> {
    pub fn execute(self) -> Outcome {
        let Self { input, options, engine, generations, destination, stop } = self;
        if !matches!(engine, Engine::Auto | Engine::Dense) {
            return Err(Failure::Usage(format!("--stream cannot use the {engine} engine")));
        }
        if destination.picture.is_some() || destination.format.is_some_and(|it| !it.is_matrix()) {
            let cause = "--stream writes a matrix: json, csv, tsv, txt or npy";
            return Err(Failure::Usage(cause.to_owned()));
        }
        // The disk that takes the result has room for an eighth of it, and /tmp may be memory.
        let file = destination.path.filter(|path| !OutputFile::is_stream(path));
        let folder =
            file.map_or_else(env::temp_dir, |path| Path::new(".").join(path).with_file_name(""));
        let mut matrix = read_input(
            input,
            |path| options.stream_file(path, &folder),
            |stdin| options.stream(stdin, &folder),
        )?;
        matrix.notes().for_each(note);
        let format = destination.format.unwrap_or(matrix.format());
        destination.check_terminal(format)?;

        let mut progress = Progress::new(&0.into(), &generations);
        let mut stopped = Ok(());
        matrix.advance_while(&generations, |generation| {
            progress.show(generation);
            stopped = stop.check_at(generation, &generations);
            stopped.is_ok()
        })?;
        progress.clear();
        stopped?;
        match destination.path {
            Some(path) => Ok(matrix.save(path, format)?),
            None => matrix.write(io::stdout().lock(), format).map_err(|error| match error.path() {
                Some(_) => error.into(),
                None => Failure::of_writer(error),
            }),
        }
    }
}
