//! The readers. Bytes pass through `decode` and `input` to the reader that `detect` picks, which
//! hands its cells to a `builder`.

mod apgcode;
mod bits;
mod builder;
mod cells;
mod decode;
mod detect;
mod header;
mod input;
mod json;
mod life;
mod long_runs;
mod macrocell;
mod matrix;
mod npy;
mod options;
mod placement;
mod rle;
mod table;
mod value;

pub use options::ReadOptions;

use crate::document::Document;
use crate::error::{Error, Result};
use crate::format::Format;
use gliderun::Size;
use input::Input;
use std::fs::File;
use std::io::Read;
use std::path::Path;

impl ReadOptions {
    /// Reads a file.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Document> {
        let path = path.as_ref();
        self.edge_and_size()?;
        let document = File::open(path).map_err(Error::reading).and_then(|file| self.read(file));
        document.map_err(|error| error.with_path(path))
    }

    /// Reads to the end of `source`, which needs no buffer of its own. For text in memory, pass
    /// `text.as_bytes()`.
    pub fn read(&self, source: impl Read) -> Result<Document> {
        self.edge_and_size()?;
        read_input(&mut Input::new(decode::decode(Box::new(source))?), self)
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
}

fn read_input(input: &mut Input<'_>, options: &ReadOptions) -> Result<Document> {
    // A program that adds a byte-order mark does not always look for one first.
    while input.take_prefix("\u{feff}")? {}
    let document = options.format.map_or_else(|| detect::detect(input), Ok).and_then(|format| {
        let mut document = match format {
            Format::Json => json::read(input, options),
            Format::Csv | Format::Tsv | Format::Txt => table::read(input, options, format),
            Format::Npy => npy::read(input, options),
            Format::Rle => rle::read(input, options),
            Format::Macrocell => macrocell::read(input, options),
            Format::Cells => cells::read(input, options),
            Format::Life106 => life::read_106(input, options),
            Format::Life105 => life::read_105(input, options),
            Format::Apgcode => apgcode::read(input, options),
        }?;
        document.format = Some(format);
        Ok(document)
    });
    document.map_err(|error| input.locate(error))
}
