//! The readers. Bytes pass through `decode`, `input` and `paste` to the reader that `detect` picks,
//! which hands its cells to a `builder`.

mod apgcode;
mod bits;
mod builder;
mod cells;
mod decode;
mod detect;
mod gzip;
mod header;
mod input;
mod json;
mod life;
mod long_runs;
mod macrocell;
mod matrix;
mod npy;
mod options;
mod paste;
mod picture_rows;
mod placement;
mod png;
mod points;
mod rle;
mod spool;
mod symbols;
mod table;
mod text;
mod value;

pub use matrix::Shape;
pub use options::ReadOptions;
pub use spool::{Spool, bands};

use crate::document::Document;
use crate::error::{Error, ErrorKind, Result};
use crate::format::Format;
use gliderun::{Edge, Size};
use header::Header;
use input::Input;
use std::fs::File;
use std::io::Read;
use std::path::Path;

impl ReadOptions {
    /// Reads a file.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Document> {
        self.edge_and_size()?;
        with_file(path.as_ref(), |file| self.read(file))
    }

    /// Reads to the end of `source`, which needs no buffer of its own. For text in memory, pass
    /// `text.as_bytes()`.
    pub fn read(&self, source: impl Read) -> Result<Document> {
        self.edge_and_size()?;
        with_content(source, self, |input, mut header, format| {
            let document = match format {
                Format::Rle => rle::read(input, header, self),
                Format::Macrocell => macrocell::read(input, header, self),
                Format::Cells => cells::read(input, header, self),
                Format::Life106 => points::read(input, header, self),
                Format::Life105 => life::read(input, header, self),
                Format::Apgcode => apgcode::read(input, header, self),
                Format::Json
                | Format::Csv
                | Format::Tsv
                | Format::Txt
                | Format::Npy
                | Format::Png => {
                    let mut spool = read_matrix(input, &mut header, format, None, self)?;
                    spool.load(0..spool.shape.size.height, header, self)
                }
            };
            Ok(Document { format: Some(format), ..document? })
        })
    }

    /// Takes a matrix that is already in memory, and places it as if it came from a file. Each row
    /// is `size.width.div_ceil(64)` words, with column 0 in the lowest bit of the first.
    pub fn read_bits(&self, size: Size, words: &[u64]) -> Result<Document> {
        let row_words = size.width.div_ceil(64);
        if row_words.checked_mul(size.height) != Some(words.len() as u64) {
            let cause = format!("{} words are not the rows of a {size} matrix", words.len());
            return Err(Error::invalid(cause));
        }
        matrix::load_words(words, size, self)
    }

    /// Reads a matrix to a temporary file in `folder`, and gives its format and the notes too.
    pub(crate) fn read_to_spool(
        &self,
        source: impl Read,
        folder: &Path,
    ) -> Result<(Spool, Format, Vec<String>)> {
        match self.edge_and_size()? {
            (None | Some(Some(Edge::Dead)), None) if self.strip().is_none() => {}
            (_, None) if self.strip().is_none() => {
                return Err(Error::options("a streamed matrix can only have dead edges"));
            }
            _ => return Err(Error::options("a streamed matrix cannot be given a size or a grid")),
        }
        with_content(source, self, |input, mut header, format| {
            format.check_streams()?;
            let spool = read_matrix(input, &mut header, format, Some(folder), self)?;
            Ok((spool, format, header.notes))
        })
    }
}

/// Hands a file to `reader`, and names it in an error that is the file's fault.
pub fn with_file<T>(path: &Path, reader: impl FnOnce(File) -> Result<T>) -> Result<T> {
    let result = File::open(path).map_err(Error::reading).and_then(reader);
    result.map_err(
        |error| if error.kind() == ErrorKind::Options { error } else { error.with_path(path) },
    )
}

/// Decodes and unwraps `source`, finds its format, and hands the content to `reader`.
fn with_content<T>(
    source: impl Read,
    options: &ReadOptions,
    reader: impl FnOnce(&mut Input<'_>, Header, Format) -> Result<T>,
) -> Result<T> {
    let input = &mut Input::new(decode::decode(Box::new(source))?);
    let (mut header, mut may_be_points) = (Header::default(), false);
    let format = find_content(input, &mut header, &mut may_be_points, options);
    format.and_then(|format| reader(input, header, format)).map_err(|error| {
        let is_unadvised =
            error.kind() == ErrorKind::Invalid && !error.to_string().contains("--from");
        input.locate(if may_be_points && is_unadvised {
            error.advise(points::ADVICE)
        } else {
            error
        })
    })
}

fn find_content(
    input: &mut Input<'_>,
    header: &mut Header,
    may_be_points: &mut bool,
    options: &ReadOptions,
) -> Result<Format> {
    if input.is_text() {
        // A program that adds a byte-order mark does not always look for one first.
        while input.take_prefix("\u{feff}")? {}
        paste::enter_code_block(input, header, options)?;
    }
    let is_signed = text::lines(input.sample()?).any(life::is_signature);
    if input.is_text() && !is_signed {
        *may_be_points = options.format.is_none() && points::are_possible(input.sample()?);
        paste::read_size_line(input, header, *may_be_points, options)?;
    }
    let line = input.position().line;
    let format = match options.format {
        Some(format) => format,
        None => detect::detect(input.sample()?, line, options)?,
    };
    if options.live.is_some() && !matches!(format, Format::Cells | Format::Life105) {
        let cause = format!("live symbols are for text pictures, and this is {format}");
        return Err(Error::options(cause));
    }
    if format == Format::Life106 && options.format.is_none() && !is_signed {
        *may_be_points = false;
        header.notes.push("read each pair as the x and y of a live cell".to_owned());
    }
    if format.is_matrix()
        && options.format.is_none()
        && points::find_heading(input.sample()?).is_some()
    {
        header.notes.push(format!("read the columns x and y as cells; {}", points::ADVICE));
    }
    Ok(format)
}

fn read_matrix(
    input: &mut Input<'_>,
    header: &mut Header,
    format: Format,
    folder: Option<&Path>,
    options: &ReadOptions,
) -> Result<Spool> {
    let spool = Spool::new(folder, options, |cells| match format {
        Format::Json => json::read(input, header, cells),
        Format::Npy => npy::read(input, cells),
        Format::Png => png::read(input, header, cells),
        _ => table::read(input, header, cells, format, options.format.is_some()),
    })?;
    header.check_stated_size(spool.shape.size)?;
    Ok(spool)
}
