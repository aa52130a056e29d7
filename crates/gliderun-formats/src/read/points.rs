//! Life 1.06, and other lists of the live cells' coordinates, such as `(4, 7)` on each line.

use super::builder::Builder;
use super::header::Header;
use super::input::Input;
use super::life::{read_header, read_late_comment};
use super::options::ReadOptions;
use super::text::{content_lines, integers, whole_lines};
use crate::document::Document;
use crate::error::{Error, Position, Result};
use crate::limits::COORDINATE;

pub const ADVICE: &str =
    "if these are the coordinates of live cells, read them with --from life106";

const OPENING: &[u8] = b"([{";
const CLOSING: &[u8] = b")]}";

pub fn read(input: &mut Input<'_>, mut header: Header, options: &ReadOptions) -> Result<Document> {
    read_header(input, &mut header)?;
    if is_heading(input.peek_line()?) {
        input.read_line()?;
    }
    let mut next = next_point(input, &mut header)?;
    // Counted from its first cell, a pattern far from the origin is as quick as any other.
    let is_near = |coordinate: i128| coordinate.unsigned_abs() <= COORDINATE.into();
    let origin = next.map(|(point, _)| point).filter(|point| !point.iter().copied().all(is_near));
    let [left, top] = origin.unwrap_or_default();
    header.origin = Some((left.into(), top.into()));

    let mut builder = Builder::new(header, options)?;
    let mut far = Vec::new();
    builder.add_cells(|sink, header| {
        while let Some(([x, y], at)) = next {
            let (x, y) = (x - left, y - top);
            if is_near(x) && is_near(y) {
                sink.add_run(x as i64, y as i64, 1).map_err(|error| error.at(at))?;
            } else if size_of_val(&far[..]) as u64 <= options.resources.memory() / 2 {
                far.push([x, y]);
            } else {
                return Err(Error::limit("the coordinates need more than the memory limit"));
            }
            next = next_point(input, header)?;
        }
        Ok(())
    })?;
    far.into_iter().try_for_each(|[x, y]| builder.add_far_cell(x, y))?;
    builder.finish()
}

/// Whether the lines of `sample` can only be coordinates: they are in parentheses, or headed `x,y`.
pub fn are_evident(sample: &[u8]) -> bool {
    let mut lines = content_lines(whole_lines(sample));
    let Some(first) = lines.next() else { return false };
    let inner = first.strip_suffix(b",").unwrap_or(first).strip_suffix(b")");
    inner.and_then(|inner| inner.strip_prefix(b"(")).is_some_and(is_pair)
        || is_heading(first) && lines.next().is_some_and(is_pair)
}

/// Whether `sample` holds only pairs of whole numbers, which are not all 0 and 1.
pub fn are_possible(sample: &[u8]) -> bool {
    let is_bracket = |byte: &u8| OPENING.contains(byte) || CLOSING.contains(byte);
    let pieces = content_lines(whole_lines(sample)).flat_map(|line| line.split(is_bracket));
    let mut pieces = pieces.map(integers).filter(|numbers| numbers != &Some(Vec::new()));
    pieces.clone().all(|numbers| numbers.is_some_and(|numbers| numbers.len() == 2))
        && pieces.any(|numbers| numbers.iter().flatten().any(|number| number & !1 != 0))
}

pub fn is_pair(text: &[u8]) -> bool {
    integers(text).is_some_and(|numbers| numbers.len() == 2)
}

fn is_heading(line: &[u8]) -> bool {
    let names = line.split(|byte| b" \t,;\"".contains(byte)).filter(|name| !name.is_empty());
    names.map(<[u8]>::to_ascii_lowercase).eq([b"x", b"y"])
}

/// Reads a pair that ends its line, or one in brackets.
fn next_point(input: &mut Input<'_>, header: &mut Header) -> Result<Option<([i128; 2], Position)>> {
    let mut in_brackets = false;
    loop {
        let Some(byte) = input.skip_whitespace()? else { return Ok(None) };
        if byte.is_ascii_digit() {
            break;
        } else if input.at_comment()? {
            read_late_comment(input, header)?;
        } else if OPENING.contains(&byte) || CLOSING.contains(&byte) {
            in_brackets = OPENING.contains(&byte);
            input.consume(1);
        } else {
            break;
        }
    }
    let at = input.position();
    let x = read_coordinate(input)?;
    if !matches!(input.peek()?, Some(b' ' | b'\t' | b',' | b';' | 0xc2)) {
        return Err(input.unexpected("a space and the y coordinate"));
    }
    skip_comma(input)?;
    if in_brackets {
        input.skip_whitespace()?;
    }
    let y = read_coordinate(input)?;
    match if in_brackets { input.skip_whitespace()? } else { input.skip_spaces()? } {
        Some(byte) if in_brackets && CLOSING.contains(&byte) => {
            input.consume(1);
            skip_comma(input)?;
        }
        _ if in_brackets => return Err(input.unexpected("a closing bracket after x and y")),
        None | Some(b'\n') => {}
        Some(_) => return Err(input.unexpected("the end of the line after x and y")),
    }
    Ok(Some(([x, y], at)))
}

fn skip_comma(input: &mut Input<'_>) -> Result<()> {
    if let Some(b',' | b';') = input.skip_spaces()? {
        input.consume(1);
        input.skip_spaces()?;
    }
    Ok(())
}

fn read_coordinate(input: &mut Input<'_>) -> Result<i128> {
    let negative = !input.take(b'+')? && input.take(b'-')?;
    let mut magnitude = None;
    while let Some(digit @ b'0'..=b'9') = input.peek()? {
        let longer = 10 * magnitude.unwrap_or(0) + i128::from(digit - b'0');
        if longer > i128::from(i64::MAX) + i128::from(negative) {
            return Err(Error::limit("a coordinate is over the limit of a signed 64-bit number"));
        }
        magnitude = Some(longer);
        input.consume(1);
    }
    let magnitude = magnitude.ok_or_else(|| input.unexpected("a whole number"))?;
    Ok(if negative { -magnitude } else { magnitude })
}
