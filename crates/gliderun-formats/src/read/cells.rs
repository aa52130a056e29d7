//! `.cells`: `!` comments, and a picture of `.` and `O`.

use super::canvas::{Canvas, Pen};
use super::header::Header;
use super::input::{Input, within_limit};
use super::options::ReadOptions;
use crate::document::Document;
use crate::error::{Error, Result};
use gliderun::Size;

pub fn read(input: &mut Input<'_>, options: &ReadOptions) -> Result<Document> {
    let mut canvas = Canvas::new(Header::default(), options)?;
    let frame = canvas.draw(|pen, header| {
        let mut frame = Size::new(0, 0);
        let mut y = 0;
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
            let width = read_picture_row(input, pen, 0, y as i64)?;
            y += 1;
            if width > 0 {
                frame = Size::new(frame.width.max(width), y);
            }
        }
        Ok(frame)
    })?;
    canvas.set_frame(frame);
    canvas.finish()
}

pub fn is_live_symbol(byte: u8) -> bool {
    matches!(byte, b'O' | b'o' | b'*' | b'X' | b'x')
}

/// Draws a line of dead and live symbols that starts at (`left`, `y`), and gives its length.
pub fn read_picture_row(
    input: &mut Input<'_>,
    pen: &mut Pen<'_>,
    left: i64,
    y: i64,
) -> Result<u64> {
    let (mut width, mut symbols) = (0, 0);
    loop {
        let count = input.read_number()?;
        let rest = input.fill(1)?;
        let Some(&symbol) = rest.first().filter(|&&byte| byte == b'.' || is_live_symbol(byte))
        else {
            // Only the line's end may follow a blank, which might otherwise be a dead cell.
            if count.is_some() || input.skip_spaces()?.is_some_and(|byte| byte != b'\n') {
                return Err(input.unexpected("an unbroken row of '.' and 'O'"));
            }
            input.take(b'\n')?;
            input.allow_cells(if symbols > 64 { symbols } else { 0 });
            return Ok(width);
        };
        if count == Some(0) {
            return Err(Error::invalid("a 0 in a row of '.' and 'O': is it the letter O?"));
        }
        let repeats = rest.iter().take_while(|&&byte| byte == symbol).count();
        let length = repeats as u64 + count.map_or(0, |count| count - 1);
        let end = within_limit(width + length)?;
        if symbol != b'.' {
            pen.run(left + width as i64, y, length)?;
        }
        input.consume(repeats);
        (width, symbols) = (end, symbols + repeats as u64);
    }
}
