//! Writing a board or a text to a file or to standard output.

use crate::exit::{Failure, Outcome, note};
use crate::names;
use crate::paths::named_file;
use clap::Args;
use gliderun::{Edge, Rule};
use gliderun_formats::{Document, Format, OutputFile};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

/// Golly breaks a longer line into several rows.
const GOLLY_ROW_CELLS: u64 = 19_998;

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs {
    /// Write the board to FILE, compressed if it ends in .gz [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,

    #[command(flatten)]
    format: FormatArgs,
}

impl OutputArgs {
    pub fn destination(&self) -> Outcome<Destination<'_>> {
        self.format.destination(self.output.as_deref())
    }
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct FormatArgs {
    /// The output's format [default: by its extension, else the input's, else rle]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    #[arg(value_parser = names::format(Format::is_writable))]
    to: Option<Format>,
}

impl FormatArgs {
    /// Finds out now, before any work, whether `path` can be written.
    pub fn destination<'a>(&self, path: Option<&'a Path>) -> Outcome<Destination<'a>> {
        let path = named_file(path);
        let format = self.to.or(path.and_then(Format::from_extension));
        if let Some(format) = format.filter(|format| !format.is_writable()) {
            return Err(Failure::Usage(format!("{format} can be read but not written")));
        }
        path.map(OutputFile::check).transpose()?;
        Ok(Destination { path, format })
    }
}

/// Where a board is to go.
pub struct Destination<'a> {
    /// `None` is standard output.
    pub path: Option<&'a Path>,
    format: Option<Format>,
}

impl Destination<'_> {
    /// Refuses a format that could not take the board however it evolves.
    pub fn check(&self, document: &Document) -> Outcome {
        let format = self.format(document);
        if format == Format::Npy && self.path.is_none() && io::stdout().is_terminal() {
            let advice = "npy is binary: write it to a file with -o, or choose a format with --to";
            return Err(Failure::Usage(advice.to_owned()));
        }
        if document.universe().size().is_some() {
            // Macrocell holds the same boards as RLE, but has to build its tree to say so.
            document.check_format(if format.is_lossless() { Format::Rle } else { format })?;
        }
        Ok(())
    }

    pub fn write(&self, document: &Document) -> Outcome {
        self.check(document)?;
        let format = self.format(document);
        match self.path {
            Some(path) => Ok(document.save(path, Some(format))?),
            None => document.write(io::stdout().lock(), format).map_err(Failure::of_writer),
        }
    }

    /// Says how the file just written may differ from what its reader expects.
    pub fn note_losses(&self, document: &Document) {
        let (format, universe) = (self.format(document), document.universe());
        let extension = self.path.and_then(Path::extension).filter(|_| self.format.is_none());
        if let Some(extension) = extension.filter(|name| !name.eq_ignore_ascii_case("gz")) {
            note(format_args!("wrote {format}, since .{} names no format", extension.display()));
        }
        let width = || match universe.size() {
            Some(size) => size.width.into(),
            None => universe.bounds().map(|bounds| bounds.width).unwrap_or_default(),
        };
        if format == Format::Cells && width() > GOLLY_ROW_CELLS.into() {
            note(format_args!("Golly misreads .cells wider than {GOLLY_ROW_CELLS}: give it rle"));
        }
        if format.is_lossless() || self.path.is_none() || document.format() == Some(format) {
            return;
        }
        let is_pattern = matches!(format, Format::Cells | Format::Life106);
        let is_displaced =
            || universe.bounds().is_some_and(|at| !at.x.is_zero() || !at.y.is_zero());
        let keeps_edge = universe.edge() == if is_pattern { None } else { Some(Edge::Dead) };
        let lost = [
            ("rule", universe.rule() != Rule::LIFE),
            ("edge", !keeps_edge),
            ("position", format != Format::Life106 && universe.size().is_none() && is_displaced()),
            ("generation", !universe.generation().is_zero()),
        ];
        let lost: Vec<_> = lost.iter().filter(|(_, lost)| *lost).map(|(what, _)| *what).collect();
        let list = match &lost[..] {
            [] => return,
            [only] => (*only).to_owned(),
            [others @ .., last] => format!("{} or {last}", others.join(", ")),
        };
        note(format_args!("{format} does not keep the {list}; rle and mc do"));
    }

    fn format(&self, document: &Document) -> Format {
        self.format.unwrap_or(document.default_format())
    }
}

pub fn print(text: impl AsRef<[u8]>) -> Outcome {
    let mut stdout = io::stdout().lock();
    let written = stdout.write_all(text.as_ref()).and_then(|()| stdout.flush());
    written.map_err(|error| Failure::of_stdout(&error))
}
