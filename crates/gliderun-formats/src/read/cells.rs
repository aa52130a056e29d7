//! `.cells`, dblife and other text pictures: comments, and a line of symbols for each row.

use super::builder::Builder;
use super::header::{Header, names_rule};
use super::input::Input;
use super::life::is_block_tag;
use super::options::ReadOptions;
use super::picture_rows::{Indent, RowReader};
use super::symbols::{Symbols, has_mark, is_dblife_command};
use super::text::trim;
use crate::document::Document;
use crate::error::{Error, Result};
use crate::printable::quoted;
use gliderun::Size;

pub fn read(input: &mut Input<'_>, mut header: Header, options: &ReadOptions) -> Result<Document> {
    let mut symbols = Symbols::new(input.sample()?, options.live(), false)?;
    header.notes.append(&mut symbols.notes);
    let mut rows = RowReader::new(symbols);
    let mut builder = Builder::new(header, options)?;
    let (left, right, height) = builder.add_cells(|sink, header| {
        let (mut left, mut right, mut height) = (i64::MAX, i64::MIN, 0);
        let (mut y, mut has_begun) = (0, false);
        loop {
            let indent = Indent::read(input)?;
            let Some(first) = input.peek()? else { return Ok((left, right, height)) };
            if first == b'\n' {
                // An empty line is a row, except before the last of the opening comments.
                input.consume(1);
                y += i64::from(has_begun);
                continue;
            }
            has_begun = true;
            if has_mark(input.fill(2)?) && rows.symbols.is_comment(trim(input.peek_line()?)) {
                input.with_line(|line, _| read_comment(line, header))?;
                y = if height == 0 { 0 } else { y };
                continue;
            }
            if matches!(first, b'0'..=b'9' | b'-' | b'@' | b'h'..=b'l')
                && is_dblife_command(trim(input.peek_line()?))
            {
                header
                    .note_once(input.position(), "dblife's position is an empty row, as in Golly");
                input.read_line()?;
            } else {
                let x = rows.first_column(indent)?;
                let width = rows.read(input, sink, x, y)?;
                (left, right, height) = (left.min(x), right.max(x + width as i64), y + 1);
            }
            y += 1;
        }
    })?;
    let (left, width) = if height > 0 { (left, right.abs_diff(left)) } else { (0, 0) };
    builder.set_frame(left, Size::new(width, height as u64))?;
    if options.live.is_some() && builder.is_empty() {
        builder.header.notes.push("none of the symbols of --live is in the picture".to_owned());
    }
    builder.finish()
}

fn read_comment(line: &str, header: &mut Header) -> Result<()> {
    if line.starts_with('!') {
        header.comments.read_bang_line(line)
    } else if is_block_tag(line.as_bytes()) || names_rule(line, "#R") {
        let cause = format!("{} belongs to Life 1.05: read it with --from life105", quoted(line));
        Err(Error::invalid(cause))
    } else {
        header.comments.read_hash_line(line)
    }
}
