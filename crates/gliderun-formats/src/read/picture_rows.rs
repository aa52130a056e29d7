//! Reads the rows of a text picture, for `.cells` and Life 1.05.

use super::builder::CellSink;
use super::input::{Input, within_limit};
use super::symbols::{Symbols, VARIATION_SELECTOR};
use super::text::valid_start;
use crate::error::{Error, Result};
use crate::limits::MATRIX_SIDE;

pub struct RowReader {
    pub symbols: Symbols,
    /// The tabs in the first row's indentation, which every other row must have too.
    tabs: Option<u64>,
}

/// The blanks at the start of a line.
#[derive(Clone, Copy, Default)]
pub struct Indent {
    columns: u64,
    tabs: u64,
}

impl Indent {
    pub fn read(input: &mut Input<'_>) -> Result<Self> {
        let mut indent = Self::default();
        loop {
            indent.columns += skip_blanks(input)?;
            if !input.take(b'\t')? {
                return Ok(indent);
            }
            (indent.columns, indent.tabs) = (indent.columns + 1, indent.tabs + 1);
        }
    }
}

impl RowReader {
    pub fn new(symbols: Symbols) -> Self {
        Self { symbols, tabs: None }
    }

    /// The column of a row's first symbol. It is negative if the row is indented less than any in
    /// the sample.
    pub fn first_column(&mut self, indent: Indent) -> Result<i64> {
        let Some(margin) = self.symbols.margin else { return Ok(0) };
        if *self.tabs.get_or_insert(indent.tabs) != indent.tabs {
            let cause = "uneven indentation with tabs could be any number of dead cells: write \
                         those as '.'";
            return Err(Error::invalid(cause));
        }
        Ok(indent.columns as i64 - margin as i64)
    }

    /// Adds a line of symbols that starts at (`left`, `y`), and gives its length.
    pub fn read(
        &self,
        input: &mut Input<'_>,
        sink: &mut CellSink<'_>,
        left: i64,
        y: i64,
    ) -> Result<u64> {
        let symbols = &self.symbols;
        let plain = self.plain_bytes();
        let mut width = 0;
        loop {
            let x = left + width as i64;
            if let Some(plain) = plain
                && let Some(word) = plain_word(input.fill(64)?, plain)
                && sink.room(x, y) >= 64
            {
                sink.add_bits(x, y, &[word])?;
                input.consume(64);
                width = within_limit(width + 64)?;
                // A wide, nearly empty picture compresses past the usual limit on gzip.
                input.allow_cells(if width <= MATRIX_SIDE { 64 } else { 0 });
                continue;
            }
            let count = if symbols.has_counts { input.read_number()? } else { None };
            let rest = input.fill(4)?;
            let symbol = match rest.first() {
                Some(&byte) if byte.is_ascii() => Some(byte.into()),
                _ => valid_start(&rest[..rest.len().min(4)]).chars().next(),
            };
            if symbol == Some(VARIATION_SELECTOR) {
                input.consume(VARIATION_SELECTOR.len_utf8());
                continue;
            }
            let Some((symbol, live)) = symbol.and_then(|it| Some((it, symbols.cell(it)?))) else {
                let blanks = if count.is_none() { skip_blanks(input)? } else { 0 };
                let next = input.peek()?;
                if count.is_none() && input.skip_spaces()?.is_none_or(|byte| byte == b'\n') {
                    input.take(b'\n')?;
                    return Ok(width);
                } else if blanks == 0 || !symbols.blanks_are_dead || next == Some(b'\t') {
                    return Err(self.unexpected(input));
                }
                width += blanks;
                continue;
            };
            if count == Some(0) {
                return Err(Error::invalid("a 0 in a row of '.' and 'O': is it the letter O?"));
            }
            let repeats = match symbols.separator {
                None if symbol.is_ascii() => rest.iter().take_while(|&&it| it == rest[0]).count(),
                _ => 1,
            };
            let length = repeats as u64 + count.map_or(0, |count| count - 1);
            width = within_limit(width + length)?;
            if live {
                sink.add_run(x, y, length)?;
            }
            input.consume(repeats * symbol.len_utf8());
            if let Some(separator) = symbols.separator {
                input.take_prefix(VARIATION_SELECTOR.encode_utf8(&mut [0; 4]))?;
                input.take(separator as u8)?;
            }
        }
    }

    /// The bytes of the commonest dead and live cell, if those can be read 64 at a time.
    fn plain_bytes(&self) -> Option<[u8; 2]> {
        let Symbols { live, dead, separator, .. } = &self.symbols;
        let (dead, first) = (dead.unwrap_or('.'), live[0]);
        let is_plain = separator.is_none() && first.is_ascii() && !live.contains(&dead);
        is_plain.then_some([dead as u8, first as u8])
    }

    fn unexpected(&self, input: &mut Input<'_>) -> Error {
        let Some(dead) = self.symbols.dead else { return input.unexpected("a cell") };
        let expected = format!("an unbroken row of {dead:?} and {:?}", self.symbols.live[0]);
        input.unexpected(&expected).advise("--live CHARS reads any other picture")
    }
}

/// Skips spaces, and gives their number.
fn skip_blanks(input: &mut Input<'_>) -> Result<u64> {
    if !matches!(input.peek()?, Some(b' ' | 0xc2)) {
        return Ok(0);
    }
    let start = input.position().column;
    input.skip(|byte| byte == b' ')?;
    Ok(input.position().column - start)
}

/// The next 64 cells, if each is the byte `dead` or `live`.
fn plain_word(text: &[u8], [dead, live]: [u8; 2]) -> Option<u64> {
    let symbols = text.first_chunk::<64>()?;
    let is_plain = symbols.iter().fold(true, |all, &byte| all & ((byte == dead) | (byte == live)));
    is_plain
        .then(|| symbols.iter().rev().fold(0, |word, &byte| word << 1 | u64::from(byte == live)))
}
