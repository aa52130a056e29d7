//! A file of lines that takes the place of an old one in one step, and then grows.

use super::set_aside;
use crate::exit::{Failure, Outcome};
use flate2::Compression;
use flate2::read::MultiGzDecoder;
use flate2::write::GzEncoder;
use gliderun_formats::OutputFile;
use std::fs::{File, OpenOptions};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::time::{Duration, Instant};
use std::{iter, mem};

/// Lines wait in memory until there are this many bytes of them, or this much time has passed.
const BUFFER_BYTES: usize = 1 << 16;
const FLUSH_INTERVAL: Duration = Duration::from_secs(1);
/// An old file stays this long, so that a run which fails at once leaves it as it is.
const REPLACE_DELAY: Duration = Duration::from_secs(5);
/// More than a row whose six numbers each have the most digits that a file may give them.
const MAX_LINE_BYTES: u64 = 1 << 16;

pub struct StatsFile<'a> {
    path: &'a Path,
    /// The file until it is in place. A stream stays here.
    pending: Option<OutputFile>,
    /// Why the old file must be kept under another name.
    pub reason_to_keep: Option<&'static str>,
    /// The file once it is in place and has been added to.
    in_place: Option<File>,
    buffer: Vec<u8>,
    is_stream: bool,
    flush_at: Instant,
}

impl<'a> StatsFile<'a> {
    pub fn create(path: &'a Path) -> Outcome<Self> {
        let is_stream = OutputFile::is_stream(path);
        Ok(Self {
            path,
            pending: Some(OutputFile::create(path)?),
            reason_to_keep: None,
            in_place: None,
            buffer: Vec::new(),
            is_stream,
            flush_at: Instant::now() + if path.exists() { REPLACE_DELAY } else { Duration::ZERO },
        })
    }

    pub fn write(&mut self, line: &str) -> Outcome {
        if let Some(file) = &mut self.pending {
            return file.write_all(line.as_bytes()).map_err(|error| self.failure(&error));
        }
        self.buffer.extend(line.as_bytes());
        if self.buffer.len() >= BUFFER_BYTES { self.flush() } else { Ok(()) }
    }

    pub fn flush_if_due(&mut self) -> Outcome {
        let is_due = !self.is_stream && Instant::now() >= self.flush_at;
        if is_due { self.flush() } else { Ok(()) }
    }

    /// Puts the lines so far on the disk, under the file's own name.
    pub fn sync(&mut self) -> Outcome {
        if !self.is_stream {
            self.flush()?;
        }
        self.in_place.iter().try_for_each(File::sync_data).map_err(|error| self.failure(&error))
    }

    pub fn finish(mut self) -> Outcome {
        if self.is_stream { self.flush() } else { self.sync() }
    }

    fn flush(&mut self) -> Outcome {
        self.flush_at = Instant::now() + FLUSH_INTERVAL;
        match self.pending.take() {
            Some(file) => set_aside::replace(self.path, self.reason_to_keep, || Ok(file.commit()?)),
            None if self.buffer.is_empty() => Ok(()),
            None => self.append().map_err(|error| self.failure(&error)),
        }
    }

    /// One write of whole lines, as a whole gzip member if need be, leaves the file readable
    /// after `kill -9`.
    fn append(&mut self) -> io::Result<()> {
        let mut bytes = mem::take(&mut self.buffer);
        if is_gzip(self.path) {
            let mut member = GzEncoder::new(Vec::new(), Compression::fast());
            member.write_all(&bytes)?;
            bytes = member.finish()?;
        }
        let file = match &mut self.in_place {
            Some(file) => file,
            unopened => unopened.insert(OpenOptions::new().append(true).open(self.path)?),
        };
        let length = file.metadata()?.len();
        // A full disk takes part of a write.
        file.write_all(&bytes).inspect_err(|_| drop(file.set_len(length)))
    }

    fn failure(&self, error: &io::Error) -> Failure {
        Failure::Error(format!("{}: cannot write: {error}", self.path.display()))
    }
}

/// The whole lines of the file, with their ends, as far as it can be read.
pub fn lines(path: &Path) -> impl Iterator<Item = String> + use<> {
    let file: Box<dyn Read> = match File::open(path) {
        Ok(file) if is_gzip(path) => Box::new(MultiGzDecoder::new(file)),
        Ok(file) => Box::new(file),
        Err(_) => Box::new(io::empty()),
    };
    let mut reader = BufReader::new(file);
    iter::from_fn(move || {
        let mut line = String::new();
        reader.by_ref().take(MAX_LINE_BYTES).read_line(&mut line).ok()?;
        line.ends_with('\n').then_some(line)
    })
}

fn is_gzip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}
