//! Life 1.05, which has blocks of `.` and `*`, and Life 1.06, which lists coordinates.

use super::builder::Builder;
use super::cells::read_picture_row;
use super::header::{Header, after};
use super::input::Input;
use super::options::ReadOptions;
use crate::document::Document;
use crate::error::{Error, Result};
use crate::printable::quoted;

pub fn read_106(input: &mut Input<'_>, options: &ReadOptions) -> Result<Document> {
    let mut builder = Builder::new(read_header(input)?, options)?;
    builder.add_cells(|sink, header| {
        while let Some(first) = input.skip_whitespace()? {
            if first == b'#' {
                read_late_comment(input, header)?;
                continue;
            }
            let at = input.position();
            let (x, y) = read_point(input)?;
            sink.add_run(x, y, 1).map_err(|error| error.at(at))?;
        }
        Ok(())
    })?;
    builder.finish()
}

pub fn read_105(input: &mut Input<'_>, options: &ReadOptions) -> Result<Document> {
    let mut builder = Builder::new(read_header(input)?, options)?;
    builder.add_cells(|sink, header| {
        let (mut left, mut y) = (0, 0);
        while let Some(first) = input.skip_whitespace()? {
            if tag(input)? == Some(b'P') {
                input.consume(2);
                let bare = matches!(input.skip_spaces()?, None | Some(b'\n'));
                (left, y) = if bare { (0, 0) } else { read_point(input)? };
            } else if first == b'#' {
                read_late_comment(input, header)?;
            } else {
                read_picture_row(input, sink, left, y)?;
                y += 1;
            }
        }
        Ok(())
    })?;
    builder.finish()
}

fn read_header(input: &mut Input<'_>) -> Result<Header> {
    let mut header = Header::absolute();
    while input.skip_whitespace()? == Some(b'#') {
        match tag(input)? {
            Some(b'P') => break,
            Some(b'R') => input.with_line(|line, at| {
                header.set_rule(&line[2..], at);
                Ok(())
            })?,
            // A bare `#N` asks for the normal rule, which is the default.
            _ => input.with_line(|line, _| match after(line, "#Life 1.0") {
                Some(_) => Ok(()),
                None if line.eq_ignore_ascii_case("#N") => Ok(()),
                None => header.comments.read_hash_line(line),
            })?,
        }
    }
    Ok(header)
}

fn read_late_comment(input: &mut Input<'_>, header: &mut Header) -> Result<()> {
    let misplaced = matches!(tag(input)?, Some(b'P' | b'R'));
    input.with_line(|line, _| {
        if misplaced || after(line, "#Life 1.0").is_some() {
            return Err(Error::invalid(format_args!("{} cannot come here", quoted(line))));
        }
        header.comments.read_hash_line(line)
    })
}

/// The letter of the `#P` or the like that comes next, in upper case.
fn tag(input: &mut Input<'_>) -> Result<Option<u8>> {
    Ok(match input.fill(3)? {
        [b'#', letter] | [b'#', letter, b' ' | b'\t' | b'\n' | b'-' | b'0'..=b'9', ..] => {
            Some(letter.to_ascii_uppercase())
        }
        _ => None,
    })
}

/// Reads the `x y` that ends a line.
fn read_point(input: &mut Input<'_>) -> Result<(i64, i64)> {
    let x = read_coordinate(input)?;
    if !matches!(input.peek()?, Some(b' ' | b'\t' | b',' | 0xc2)) {
        return Err(input.unexpected("a space and the y coordinate"));
    }
    input.skip_spaces()?;
    input.take(b',')?;
    let y = read_coordinate(input)?;
    match input.skip_spaces()? {
        None | Some(b'\n') => Ok((x, y)),
        Some(_) => Err(input.unexpected("the end of the line after x and y")),
    }
}

fn read_coordinate(input: &mut Input<'_>) -> Result<i64> {
    input.skip_spaces()?;
    let negative = !input.take(b'+')? && input.take(b'-')?;
    let magnitude = input.read_number()?.ok_or_else(|| input.unexpected("a whole number"))?;
    Ok(if negative { -(magnitude as i64) } else { magnitude as i64 })
}
