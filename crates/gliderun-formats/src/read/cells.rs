//! `.cells`: `!` comments, and a picture of `.` and `O`.

use super::builder::{Builder, CellSink};
use super::header::Header;
use super::input::{Input, within_limit};
use super::options::ReadOptions;
use crate::document::Document;
use crate::error::{Error, Result};
use crate::limits::MATRIX_SIDE;
use gliderun::Size;

pub fn read(input: &mut Input<'_>, options: &ReadOptions) -> Result<Document> {
    let mut builder = Builder::new(Header::default(), options)?;
    let frame = builder.add_cells(|sink, header| {
        let mut frame = Size::new(0, 0);
        let mut y = 0;
        let (mut margin, mut uneven, mut has_dots) = (None, None, false);
        // An empty line is a row, except before the last of the opening comments.
        input.skip_whitespace()?;
        while let Some(first) = input.skip_spaces()? {
            if let b'!' | b'#' = first {
                input.with_line(|line, _| match first {
                    b'!' => header.comments.read_bang_line(line),
                    _ if line.bytes().all(|byte| b"#.".contains(&byte)) && line.len() > 1 => {
                        Err(Error::invalid("write live cells as 'O': '#' starts a comment"))
                    }
                    _ => header.comments.read_hash_line(line),
                })?;
                y = if frame.height == 0 { 0 } else { y };
                continue;
            }
            let at = input.position();
            if first != b'\n' && *margin.get_or_insert(at.column) != at.column {
                uneven.get_or_insert(at);
            }
            has_dots |= first == b'.';
            let width = read_picture_row(input, sink, 0, y as i64)?;
            y += 1;
            if width > 0 {
                frame = Size::new(frame.width.max(width), y);
            }
        }
        let cause = "uneven indentation could stand for dead cells: write those as '.'";
        uneven.filter(|_| !has_dots).map_or(Ok(frame), |at| Err(Error::invalid(cause).at(at)))
    })?;
    builder.set_frame(frame);
    builder.finish()
}

pub fn is_live_symbol(byte: u8) -> bool {
    matches!(byte, b'O' | b'o' | b'*' | b'X' | b'x')
}

/// Adds a line of dead and live symbols that starts at (`left`, `y`), and gives its length.
pub fn read_picture_row(
    input: &mut Input<'_>,
    sink: &mut CellSink<'_>,
    left: i64,
    y: i64,
) -> Result<u64> {
    let mut width = 0;
    loop {
        let x = left + width as i64;
        if let Some(word) = plain_word(input.fill(64)?).filter(|_| sink.room(x, y) >= 64) {
            sink.add_bits(x, y, &[word])?;
            input.consume(64);
            width = within_limit(width + 64)?;
            // A wide, nearly empty picture compresses past the usual limit on gzip.
            input.allow_cells(if width <= MATRIX_SIDE { 64 } else { 0 });
            continue;
        }
        let count = input.read_number()?;
        let rest = input.fill(1)?;
        let Some(&symbol) = rest.first().filter(|&&byte| byte == b'.' || is_live_symbol(byte))
        else {
            // Only the line's end may follow a blank, which might otherwise be a dead cell.
            if count.is_some() || input.skip_spaces()?.is_some_and(|byte| byte != b'\n') {
                return Err(input.unexpected("an unbroken row of '.' and 'O'"));
            }
            input.take(b'\n')?;
            return Ok(width);
        };
        if count == Some(0) {
            return Err(Error::invalid("a 0 in a row of '.' and 'O': is it the letter O?"));
        }
        let repeats = rest.iter().take_while(|&&byte| byte == symbol).count();
        let length = repeats as u64 + count.map_or(0, |count| count - 1);
        let end = within_limit(width + length)?;
        if symbol != b'.' {
            sink.add_run(x, y, length)?;
        }
        input.consume(repeats);
        width = end;
    }
}

/// The next 64 cells, if each is a plain `.` or `O`.
fn plain_word(text: &[u8]) -> Option<u64> {
    let symbols = text.first_chunk::<64>()?;
    let is_plain = symbols.iter().fold(true, |all, &byte| all & matches!(byte, b'.' | b'O'));
    is_plain
        .then(|| symbols.iter().rev().fold(0, |word, &byte| word << 1 | u64::from(byte == b'O')))
}
