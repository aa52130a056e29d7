//! A matrix held at one bit a cell until its last row shows how large a board it needs.

use super::bits::Bits;
use super::builder::{Builder, CellSink};
use super::header::Header;
use super::input::Input;
use super::options::ReadOptions;
use crate::document::Document;
use crate::error::{Error, Result};
use crate::limits::MATRIX_SIDE;
use gliderun::Size;

/// Where a matrix's cells lie in a string of bits.
pub enum Order {
    /// Row `y` starts at bit `start + y * stride`.
    Rows { start: u64, stride: u64 },
    /// Column `x` starts at bit `x * height`.
    Columns,
}

pub fn load(
    bits: &Bits,
    order: Order,
    size: Size,
    header: Header,
    options: &ReadOptions,
) -> Result<Document> {
    let mut builder =
        Builder::new(Header { frame: Some(size), is_matrix: true, ..header }, options)?;
    if size.width > 0 {
        builder.add_cells(|sink, _| match order {
            Order::Rows { start, stride } => add_rows(sink, bits, size, start, stride),
            Order::Columns => add_columns(sink, bits, size),
        })?;
    }
    builder.finish()
}

/// Loads rows that each start a word. Bits past the width are ignored.
pub fn load_words(words: &[u64], size: Size, options: &ReadOptions) -> Result<Document> {
    let header = Header { frame: Some(size), is_matrix: true, ..Header::default() };
    let mut builder = Builder::new(header, options)?;
    builder.add_cells(|sink, _| {
        for (y, row) in (0..).zip(words.chunks(size.width.div_ceil(64).max(1) as usize)) {
            let Some((last, whole)) = row.split_last() else { continue };
            sink.add_bits(0, y, whole)?;
            let last = last & u64::MAX >> (size.width.wrapping_neg() % 64);
            sink.add_bits(64 * whole.len() as i64, y, &[last])?;
        }
        Ok(())
    })?;
    builder.finish()
}

fn add_rows(
    sink: &mut CellSink<'_>,
    bits: &Bits,
    size: Size,
    start: u64,
    stride: u64,
) -> Result<()> {
    let mut row = Vec::new();
    for y in 0..size.height {
        let word_from = |x| bits.word_at(start + y * stride + x, size.width - x);
        row.clear();
        row.extend((0..size.width).step_by(64).map(word_from));
        sink.add_bits(0, y as i64, &row)?;
    }
    Ok(())
}

/// Transposes 64 rows at a time, so that each column is visited once for all of them.
fn add_columns(sink: &mut CellSink<'_>, bits: &Bits, size: Size) -> Result<()> {
    let row_words = size.width.div_ceil(64) as usize;
    let mut strip = Vec::new();
    for top in (0..size.height).step_by(64) {
        strip.clear();
        strip.resize(row_words * (size.height - top).min(64) as usize, 0);
        for x in 0..size.width {
            let mut column = bits.word_at(x * size.height + top, size.height - top);
            while column != 0 {
                let y = column.trailing_zeros() as usize;
                strip[y * row_words + x as usize / 64] |= 1 << (x % 64);
                column &= column - 1;
            }
        }
        for (y, row) in (top as i64..).zip(strip.chunks(row_words)) {
            sink.add_bits(0, y, row)?;
        }
    }
    Ok(())
}

/// Refuses a matrix that is, or has grown, past the limits.
pub fn check_size(width: u64, height: u64, options: &ReadOptions) -> Result<()> {
    let memory = options.resources.memory();
    if width.max(height) > MATRIX_SIDE {
        let side = if width > height { "columns" } else { "rows" };
        Err(Error::limit(format_args!("the matrix is over the limit of {MATRIX_SIDE} {side}")))
    } else if width * height / 8 > memory {
        Err(Error::limit(format_args!(
            "{width}x{height} cells need more than the memory limit of {memory} bytes"
        )))
    } else {
        Ok(())
    }
}

pub fn ragged(row: u64, cells: u64, expected: u64) -> Error {
    let noun = if cells == 1 { "cell" } else { "cells" };
    Error::invalid(format_args!(
        "ragged rows: row {row} has {cells} {noun}, and row 1 has {expected}"
    ))
}

/// Reads on while the cells at hand are plain `0` or `1`, each followed by `separator` if there is
/// one, and gives their number.
pub fn read_plain_cells(
    input: &mut Input<'_>,
    bits: &mut Bits,
    separator: Option<u8>,
) -> Result<u64> {
    let rest = input.fill(1)?;
    let (cells, bytes) = match separator {
        Some(separator) if rest.get(2) == Some(&b' ') => {
            let cells = pack(rest, bits, [b'0', separator, b' ']);
            (cells, 3 * cells)
        }
        Some(separator) => {
            let cells = pack(rest, bits, [b'0', separator]);
            (cells, 2 * cells)
        }
        None => {
            let cells = pack(rest, bits, [b'0']);
            (cells, cells)
        }
    };
    input.consume(bytes);
    Ok(cells as u64)
}

/// Appends a bit for each leading item of `text` that is `dead` but for its lowest bit.
pub fn pack<const N: usize>(text: &[u8], bits: &mut Bits, dead: [u8; N]) -> usize {
    let mut cells = 0;
    for items in text.as_chunks::<N>().0.chunks(64) {
        let (mut word, mut count) = (0, 0);
        for item in
            items.iter().take_while(|item| item[0] & !1 == dead[0] && item[1..] == dead[1..])
        {
            word |= u64::from(item[0] & 1) << count;
            count += 1;
        }
        bits.append(word, count);
        cells += count as usize;
        if count < 64 {
            break;
        }
    }
    cells
}
