//! RLE's cells, up to the `!`.

use super::alphabet::Alphabet;
use super::short_runs;
use crate::error::{Error, Result};
use crate::limits::LONG_RUN;
use crate::read::bits::Bits;
use crate::read::builder::CellSink;
use crate::read::header::{Header, rule_after};
use crate::read::input::{Input, append_digit, within_limit};

/// The cells of a row that are gathered before they go to the sink.
const GATHERED_CELLS: u64 = 1 << 22;

/// The row being read, whose cells from `left` on are not yet in the sink.
#[derive(Default)]
struct PendingRow {
    y: u64,
    left: u64,
    cells: Bits,
}

impl PendingRow {
    fn x(&self) -> u64 {
        self.left + self.cells.len()
    }

    fn flush(&mut self, sink: &mut CellSink<'_>) -> Result<()> {
        let end = within_limit(self.x())?;
        sink.add_bits(self.left as i64, self.y as i64, self.cells.words())?;
        self.left = end;
        self.cells.truncate(0);
        Ok(())
    }

    #[inline]
    fn add(&mut self, sink: &mut CellSink<'_>, live: bool, count: u64) -> Result<()> {
        let (x, y) = (self.x() as i64, self.y as i64);
        let end = within_limit(self.x() + count)?;
        // Dead cells may lie outside the board, but gathered cells may not.
        if count < LONG_RUN && count <= sink.room(x, y) {
            self.cells.append_run(live, count);
            return Ok(());
        }
        self.flush(sink)?;
        self.left = end;
        if live { sink.add_run(x, y, count) } else { Ok(()) }
    }
}

pub fn read(
    input: &mut Input<'_>,
    sink: &mut CellSink<'_>,
    header: &mut Header,
    alphabet: &mut Alphabet,
) -> Result<()> {
    input.allow_cells(sink.dense_cells);
    let mut row = PendingRow::default();
    loop {
        let room = sink.room(row.x() as i64, row.y as i64);
        let used = short_runs::decode(input.fill(1)?, &mut row.cells, room);
        input.consume(used);
        if row.cells.len() >= GATHERED_CELLS {
            row.flush(sink)?;
        }
        // Enough tokens to get past whatever stopped the fast decoder, most times.
        for _ in 0..short_runs::GROUP / 2 {
            let count = read_count(input)?;
            match (input.peek()?, count) {
                (Some(b'$'), _) => {
                    row.flush(sink)?;
                    (row.left, row.y) = (0, within_limit(row.y + count.unwrap_or(1))?);
                }
                (Some(b'!'), None) => {
                    input.consume(1);
                    return row.flush(sink);
                }
                (Some(b'#' | b'/'), None) if input.at_comment()? => {
                    input.with_line(|line, _| match rule_after(line, "#r") {
                        Some(_) => Err(Error::invalid("the rule must come before the cells")),
                        None => header.comments.read_hash_line(line),
                    })?;
                    continue;
                }
                (None, None) if is_complete(&row, header) => return row.flush(sink),
                (None, _) => Err(Error::invalid(
                    "truncated: the pattern ends without its '!' (add one if nothing is missing)",
                ))?,
                (Some(_), _) => match alphabet.cell(input.fill(2)?)? {
                    Some((live, length)) => {
                        row.add(sink, live, count.unwrap_or(1))?;
                        input.consume(length - 1);
                    }
                    None if count.is_some() => Err(input.unexpected("b, o or $ after a count"))?,
                    None => Err(input.unexpected("RLE's b, o, $ or !, or a # before a comment"))?,
                },
            }
            input.consume(1);
        }
    }
}

/// Whether the cells have filled the size in the header, so that no more than the `!` is missing.
fn is_complete(row: &PendingRow, header: &Header) -> bool {
    header.frame.is_some_and(|frame| {
        frame.height > 0
            && [(frame.width, frame.height - 1), (0, frame.height)].contains(&(row.x(), row.y))
    })
}

/// Reads up to the next symbol. A count may be broken over lines, but programs disagree about one
/// that is 0 or is followed by a space.
#[inline]
fn read_count(input: &mut Input<'_>) -> Result<Option<u64>> {
    let mut count = None;
    loop {
        match input.peek()? {
            Some(b'0') if count.is_none() => Err(Error::invalid("a count cannot start with 0"))?,
            Some(digit @ b'0'..=b'9') => {
                count = Some(append_digit(count.unwrap_or(0), digit)?);
                input.consume(1);
            }
            Some(b'!'..=b'~') | None => return Ok(count),
            Some(_) => {
                let at = input.position();
                if count.is_some() && input.skip_spaces()?.is_some_and(|next| next != b'\n') {
                    if input.position() == at {
                        return Ok(count);
                    }
                    let cause = "a space after a count is ambiguous, since Golly drops the count";
                    return Err(Error::invalid(cause).at(at));
                }
                if !input.skip_whitespace()?.is_some_and(|next| next.is_ascii_digit()) {
                    return Ok(count);
                }
            }
        }
    }
}
