//! Run-length encoding.

mod body;
mod preamble;
mod short_runs;

pub use preamble::is_size_line;

use super::canvas::Canvas;
use super::header::Header;
use super::input::Input;
use super::options::ReadOptions;
use crate::comments::Kind;
use crate::document::Document;
use crate::error::Result;

pub fn read(input: &mut Input<'_>, options: &ReadOptions) -> Result<Document> {
    let header = preamble::read(input)?;
    let alphabet = body::Alphabet::of(&header);
    let mut canvas = Canvas::new(header, options)?;
    canvas.draw(|pen, header| body::read(input, pen, header, alphabet))?;
    let end = input.position();
    read_afterword(input, &mut canvas.header)?;
    canvas.finish().map_err(|error| error.at(end))
}

/// Keeps the text after the `!` as comments.
fn read_afterword(input: &mut Input<'_>, header: &mut Header) -> Result<()> {
    let mut noted = false;
    while input.skip_whitespace()?.is_some() {
        input.with_line(|line, at| {
            if is_size_line(line.as_bytes()) && !std::mem::replace(&mut noted, true) {
                let note = format!("line {}: a second pattern is kept as a comment only", at.line);
                header.notes.push(note);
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
