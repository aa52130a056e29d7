//! Life 1.06, and other lists of the live cells' coordinates, such as `(4, 7)` on each line.

use super::builder::Builder;
use super::header::Header;
use super::input::Input;
use super::life::{read_header, read_late_comment};
use super::options::ReadOptions;
use super::text::{content_lines, offset_in, whole_lines};
use crate::document::Document;
use crate::error::{Error, Position, Result};
use crate::limits::{COORDINATE, HEADING_ROWS};
use crate::printable::quoted;

pub const ADVICE: &str =
    "if these are the coordinates of live cells, read them with --from life106";

const OPENING: &[u8] = b"([{";
const CLOSING: &[u8] = b")]}";
const SEPARATORS: &[u8] = b" \t,;";

pub fn read(input: &mut Input<'_>, mut header: Header, options: &ReadOptions) -> Result<Document> {
    read_header(input, &mut header)?;
    let heading = find_heading(input.sample()?);
    if let Some(Heading { end, has_title, .. }) = heading {
        input.consume(end);
        header
            .notes
            .extend(has_title.then(|| "skipped the title above the coordinates".to_owned()));
    }
    let mut text = Vec::new();
    let mut next_point = |input: &mut Input<'_>, header: &mut Header| {
        let is_swapped = heading.is_some_and(|heading| heading.is_y_first);
        let point = next_pair(input, header, &mut text)?;
        Ok::<_, Error>(point.map(|([a, b], at)| (if is_swapped { [b, a] } else { [a, b] }, at)))
    };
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

/// Whether the lines of `sample` can only be coordinates: they are in parentheses, or headed `x,y`
/// and not all 0 and 1.
pub fn are_evident(sample: &[u8]) -> bool {
    let Some(first) = content_lines(whole_lines(sample)).next() else { return false };
    let inner = first.strip_suffix(b",").unwrap_or(first).strip_suffix(b")");
    inner.and_then(|inner| inner.strip_prefix(b"(")).is_some_and(is_pair)
        || find_heading(sample).is_some_and(|heading| {
            let mut pairs = content_lines(&sample[heading.end..]).filter_map(numbers);
            pairs.any(|pair| pair.len() == 2 && !are_cells(&pair))
        })
}

/// Whether `sample` holds only pairs of whole numbers, which are not all 0 and 1.
pub fn are_possible(sample: &[u8]) -> bool {
    let is_bracket = |byte: &u8| OPENING.contains(byte) || CLOSING.contains(byte);
    let pieces = content_lines(whole_lines(sample)).flat_map(|line| line.split(is_bracket));
    let mut pieces = pieces.map(numbers).filter(|numbers| numbers != &Some(Vec::new()));
    pieces.clone().all(|numbers| numbers.is_some_and(|numbers| numbers.len() == 2))
        && pieces.any(|numbers| numbers.is_some_and(|numbers| !are_cells(&numbers)))
}

pub fn is_pair(text: &[u8]) -> bool {
    numbers(text).is_some_and(|numbers| numbers.len() == 2)
}

fn are_cells(numbers: &[i128]) -> bool {
    numbers.iter().all(|number| matches!(number, 0 | 1))
}

fn fields(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|byte| SEPARATORS.contains(byte) || *byte == b'"').filter(|it| !it.is_empty())
}

fn numbers(text: &[u8]) -> Option<Vec<i128>> {
    fields(text).map(whole_number).collect()
}

/// Takes `4.0` and `4e+00` too, as NumPy and spreadsheets write them, where they are exact.
fn whole_number(text: &[u8]) -> Option<i128> {
    let text = str::from_utf8(text).ok()?.trim();
    let is_exact = |number: &f64| number.fract() == 0.0 && number.abs() < (1_u64 << 53) as f64;
    text.parse().ok().or_else(|| text.parse().ok().filter(is_exact).map(|it: f64| it as i128))
}

/// A line `x,y` above the pairs.
#[derive(Clone, Copy)]
pub struct Heading {
    /// Where it ends in the sample.
    end: usize,
    has_title: bool,
    is_y_first: bool,
}

pub fn find_heading(sample: &[u8]) -> Option<Heading> {
    let lines = content_lines(sample).take(HEADING_ROWS).take_while(|line| !is_pair(line));
    lines.enumerate().find_map(|(index, line)| {
        let is = |names: [&[u8]; 2]| fields(line).map(<[u8]>::to_ascii_lowercase).eq(names);
        let (end, is_y_first) = (offset_in(sample, line) + line.len(), is([b"y", b"x"]));
        (is_y_first || is([b"x", b"y"])).then_some(Heading {
            end,
            has_title: index > 0,
            is_y_first,
        })
    })
}

/// Reads a pair that ends its line, or one in brackets.
fn next_pair(
    input: &mut Input<'_>,
    header: &mut Header,
    text: &mut Vec<u8>,
) -> Result<Option<([i128; 2], Position)>> {
    let mut in_brackets = false;
    loop {
        let Some(byte) = input.skip_whitespace()? else { return Ok(None) };
        if byte.is_ascii_digit() {
            break;
        } else if !in_brackets && matches!(byte, b',' | b';') && is_empty_row(input.peek_line()?) {
            input.read_line()?;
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
    let x = read_coordinate(input, text)?;
    if !matches!(input.peek()?, Some(b' ' | b'\t' | b',' | b';' | 0xc2)) {
        return Err(input.unexpected("a space and the y coordinate"));
    }
    skip_comma(input)?;
    if in_brackets {
        input.skip_whitespace()?;
    }
    let y = read_coordinate(input, text)?;
    match if in_brackets { input.skip_whitespace()? } else { input.skip_spaces()? } {
        Some(byte) if in_brackets && CLOSING.contains(&byte) => {
            input.consume(1);
            skip_comma(input)?;
        }
        _ if in_brackets => return Err(input.unexpected("a closing bracket after x and y")),
        None | Some(b'\n') => {}
        Some(_) if is_empty_row(input.peek_line()?) => drop(input.read_line()?),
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

fn is_empty_row(text: &[u8]) -> bool {
    text.iter().all(|byte| SEPARATORS.contains(byte))
}

fn read_coordinate(input: &mut Input<'_>, text: &mut Vec<u8>) -> Result<i128> {
    let at = input.position();
    let is_quoted = input.take(b'"')?;
    text.clear();
    input.read_until(text, |byte| !byte.is_ascii_alphanumeric() && !b"+-.".contains(&byte))?;
    if text.is_empty() {
        return Err(input.unexpected("a whole number"));
    } else if is_quoted && !input.take(b'"')? {
        return Err(input.unexpected("a closing quote"));
    }
    let is_digits = || text[1..].iter().all(u8::is_ascii_digit) && text.len() > 19;
    let error = match whole_number(text) {
        Some(number) if i64::try_from(number).is_ok() => return Ok(number),
        None if !is_digits() => Error::invalid(format_args!(
            "a coordinate must be a whole number, not {}",
            quoted(text)
        )),
        _ => Error::limit("a coordinate is over the limit of a signed 64-bit number"),
    };
    Err(error.at(at))
}
