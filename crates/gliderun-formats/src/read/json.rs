//! An array of rows, as JSON has it or as Python and NumPy print it.

use super::bits::Bits;
use super::header::Header;
use super::input::Input;
use super::matrix::{self, Order};
use super::options::ReadOptions;
use super::value::{Value, not_a_cell};
use crate::document::Document;
use crate::error::{Error, Result};
use gliderun::Size;

const SHAPE: &str = "a board is an array of rows, like [[0,1],[1,0]]";

pub fn read(input: &mut Input<'_>, options: &ReadOptions) -> Result<Document> {
    let mut header = Header::default();
    header.read_comments(input)?;
    if !input.take(b'[')? {
        return Err(input.unexpected(&format!("'[' ({SHAPE})")));
    }
    let mut bits = Bits::default();
    let (mut width, mut height) = (0, 0);
    while input.skip_whitespace()? != Some(b']') {
        let at = input.position();
        if !input.take(b'[')? {
            return Err(input.unexpected(&format!("'[' or ']' ({SHAPE})")));
        }
        let cells = read_row(input, &mut bits, options)?;
        height += 1;
        if height > 1 && cells != width {
            return Err(matrix::ragged(height, cells, width).at(at));
        }
        width = cells;
        matrix::check_size(width, height, options)?;
        input.skip_whitespace()?;
        input.take(b',')?;
    }
    input.consume(1);
    if input.skip_whitespace()?.is_some() {
        return Err(input.unexpected("nothing after the board's closing ']'"));
    }
    let order = Order::Rows { start: 0, stride: width };
    matrix::load(&bits, order, Size::new(width, height), header, options)
}

/// Reads to the `]` of a row that has been opened, and gives its length.
fn read_row(input: &mut Input<'_>, bits: &mut Bits, options: &ReadOptions) -> Result<u64> {
    let start = bits.len();
    let mut text = Vec::new();
    loop {
        input.skip_whitespace()?;
        let plain = matrix::read_plain_cells(input, bits, Some(b','))?;
        matrix::check_size(bits.len() - start, 1, options)?;
        input.allow_cells(plain.max(1));
        if plain > 0 {
            continue;
        }
        match input.peek()? {
            Some(b']') => break,
            Some(b'[' | b'{') => Err(Error::invalid(format_args!("nested too deeply: {SHAPE}")))?,
            Some(b',') | None => Err(input.unexpected("a cell or ']'"))?,
            Some(_) => {}
        }
        let at = input.position();
        text.clear();
        input.read_until(&mut text, |byte| b",[]".contains(&byte) || byte.is_ascii_whitespace())?;
        let unquoted = match &text[..] {
            [b'"', inner @ .., b'"'] | [b'\'', inner @ .., b'\''] => inner,
            bare => bare,
        };
        let Value::Cell(live) = Value::of(unquoted) else { return Err(not_a_cell(&text).at(at)) };
        bits.push(live);
        input.skip_whitespace()?;
        input.take(b',')?;
    }
    input.consume(1);
    Ok(bits.len() - start)
}
