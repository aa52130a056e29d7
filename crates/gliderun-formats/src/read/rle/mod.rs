//! Run-length encoding.

mod alphabet;
mod body;
mod head;
mod short_runs;

pub use head::is_size_line;

use super::builder::Builder;
use super::header::Header;
use super::input::Input;
use super::options::ReadOptions;
use crate::comments::Kind;
use crate::document::Document;
use crate::error::Result;
use alphabet::Alphabet;

pub fn read(input: &mut Input<'_>, mut header: Header, options: &ReadOptions) -> Result<Document> {
    head::read(input, &mut header)?;
    let mut alphabet = Alphabet::new(header.states());
    let mut builder = Builder::new(header, options)?;
    builder.add_cells(|sink, header| body::read(input, sink, header, &mut alphabet))?;
    alphabet.finish(&mut builder.header.notes)?;
    let end = input.position();
    read_trailing_text(input, &mut builder.header)?;
    builder.finish().map_err(|error| error.at(end))
}

/// Keeps the text after the `!` as comments.
fn read_trailing_text(input: &mut Input<'_>, header: &mut Header) -> Result<()> {
    while input.skip_whitespace()?.is_some() {
        input.with_line(|line, at| {
            if is_size_line(line.as_bytes()) {
                header.note_once(at, "a second pattern is kept as a comment only");
            }
            if line.starts_with('#') {
                header.comments.read_hash_line(line)
            } else {
                header.comments.read(Kind::Text, line)
            }
        })?;
    }
    Ok(())
}
