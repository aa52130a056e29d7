//! The lines before RLE's cells: comments, `#CXRLE`, and `x = 3, y = 3, rule = B3/S23`.

use crate::error::{Error, Position, Result};
use crate::printable::quoted;
use crate::read::header::{Header, after, big_integer};
use crate::read::input::{Input, starts_with_any_case};
use gliderun::Size;

pub fn is_size_line(line: &[u8]) -> bool {
    matches!(line, [b'x' | b'X', rest @ ..] if rest.trim_ascii_start().starts_with(b"="))
}

pub fn read(input: &mut Input<'_>) -> Result<Header> {
    let mut header = Header::default();
    let mut at_top = true;
    loop {
        if input.skip_whitespace()? == Some(b'#') {
            input.with_line(|line, at| match after(line, "#CXRLE") {
                Some(fields) if at_top => read_extension(fields, &mut header),
                extension => {
                    at_top = false;
                    if extension.is_some() && header.notes.is_empty() {
                        header.notes.push(format!(
                            "line {}: #CXRLE is ignored, as in Golly, unless it opens the file",
                            at.line
                        ));
                    }
                    read_hash_line(line, at, &mut header)
                }
            })?;
        } else if header.frame.is_none() && is_size_line(input.fill(64)?) {
            at_top = false;
            input.with_line(|line, at| read_size_line(line, at, &mut header))?;
        } else if starts_with_any_case(input.fill(4)?, "rule") {
            // An editor has wrapped the header.
            input.with_line(|line, at| read_rule(line, at, &mut header))?;
        } else {
            return Ok(header);
        }
    }
}

/// The rule that an old-style `#r 23/3` line gives.
pub fn hash_rule(line: &str) -> Option<&str> {
    line.strip_prefix("#r").filter(|rule| rule.starts_with([' ', '\t']))
}

fn read_hash_line(line: &str, at: Position, header: &mut Header) -> Result<()> {
    match hash_rule(line) {
        Some(rule) => header.set_rule(rule, at),
        None => header.comments.read_hash_line(line)?,
    }
    Ok(())
}

/// Reads the `Pos=x,y Gen=n` of a `#CXRLE` line.
fn read_extension(fields: &str, header: &mut Header) -> Result<()> {
    let spaced = fields.split_whitespace().collect::<Vec<_>>().join(" ");
    let tight = spaced.replace(" =", "=").replace("= ", "=").replace(" ,", ",").replace(", ", ",");
    for field in tight.split_whitespace() {
        if let Some((x, y)) = after(field, "Pos=").and_then(|point| point.split_once(',')) {
            header.origin = Some((big_integer(x)?, big_integer(y)?));
        } else if let Some(generation) = after(field, "Gen=") {
            header.set_generation(generation)?;
        } else if after(field, "Pos").is_some() || !field.contains('=') {
            let cause = format!("expected Pos=x,y or Gen=n after #CXRLE, found {}", quoted(field));
            return Err(Error::invalid(cause));
        }
    }
    Ok(())
}

fn read_size_line(line: &str, at: Position, header: &mut Header) -> Result<()> {
    let place = |rest: &str| {
        let passed = line[..line.len() - rest.len()].chars().count();
        Position { column: at.column + passed as u64, ..at }
    };
    let mut rest = line;
    let mut side = |key: &str| {
        let malformed = |rest: &str| {
            let cause = format!("expected '{key} = ' and a whole number, found {}", quoted(rest));
            Error::invalid(cause).at(place(rest))
        };
        let value = value_of(rest, key).ok_or_else(|| malformed(rest))?;
        let tail = value.trim_start_matches(|c: char| c.is_ascii_digit());
        let side = match &value[..value.len() - tail.len()] {
            "" => Err(malformed(value)),
            digits => digits.parse().map_err(|_| {
                Error::limit(format_args!("the size {} is too large", quoted(digits)))
                    .at(place(value))
            }),
        };
        rest = tail.trim_start_matches(|c: char| c == ',' || c.is_whitespace());
        side
    };
    header.frame = Some(Size::new(side("x")?, side("y")?));
    if rest.is_empty() { Ok(()) } else { read_rule(rest, place(rest), header) }
}

fn read_rule(text: &str, at: Position, header: &mut Header) -> Result<()> {
    let Some(rule) = value_of(text, "rule").filter(|rule| !rule.is_empty()) else {
        let cause = format!("expected 'rule = ' and a rule, found {}", quoted(text));
        return Err(Error::invalid(cause).at(at));
    };
    let column = at.column + text[..text.len() - rule.len()].chars().count() as u64;
    header.set_rule(rule.trim_end_matches(','), Position { column, ..at });
    Ok(())
}

/// What follows `key =`.
fn value_of<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    Some(after(text, key)?.trim_start().strip_prefix('=')?.trim_start())
}
