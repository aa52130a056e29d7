//! RLE's cells, up to the `!`.

use super::preamble::hash_rule;
use super::short_runs;
use crate::error::{Error, Result};
use crate::limits::LONG_RUN;
use crate::read::bits::Bits;
use crate::read::canvas::Pen;
use crate::read::header::{Header, is_live};
use crate::read::input::{Input, append_digit, within_limit};

/// The cells of a row that are gathered before they are drawn.
const GATHERED_CELLS: u64 = 1 << 22;

/// What the capital letters mean.
#[derive(Clone, Copy, PartialEq)]
pub enum Alphabet {
    /// Nothing has shown it yet.
    Open,
    /// `B` and `O` are `b` and `o`.
    Capitals,
    /// `.` is state 0, `A` state 1, `B` state 2 and so on.
    States,
    /// The states of LifeHistory.
    History,
}

impl Alphabet {
    pub fn of(header: &Header) -> Self {
        match &header.rule {
            Some((parts, _)) if parts.history => Self::History,
            Some((parts, _)) if parts.rule.is_err() => Self::States,
            _ => Self::Open,
        }
    }

    /// Whether `symbol` is a live cell or a dead one, if it is a cell.
    #[inline]
    fn cell(&mut self, symbol: u8) -> Result<Option<bool>> {
        Ok(Some(match (symbol, *self) {
            (b'b', _) => false,
            // Old files single out some live cells as x and y.
            (b'o', _) | (b'x' | b'y', Self::Open) => true,
            (b'B' | b'O', Self::Open | Self::Capitals) => {
                *self = Self::Capitals;
                symbol == b'O'
            }
            (b'.' | b'A', Self::Capitals) => is_live(2, false)?,
            (b'.' | b'A'..=b'X', alphabet) => {
                if alphabet == Self::Open {
                    *self = Self::States;
                }
                is_live(symbol.saturating_sub(b'A' - 1).into(), alphabet == Self::History)?
            }
            _ => return Ok(None),
        }))
    }
}

/// The row being read, whose cells from `left` on are not yet drawn.
#[derive(Default)]
struct Row {
    y: u64,
    left: u64,
    cells: Bits,
}

impl Row {
    fn x(&self) -> u64 {
        self.left + self.cells.len()
    }

    fn draw(&mut self, pen: &mut Pen<'_>) -> Result<()> {
        let end = within_limit(self.x())?;
        pen.bits(self.left as i64, self.y as i64, self.cells.words())?;
        self.left = end;
        self.cells.truncate(0);
        Ok(())
    }

    #[inline]
    fn add(&mut self, pen: &mut Pen<'_>, live: bool, count: u64) -> Result<()> {
        let (x, y) = (self.x() as i64, self.y as i64);
        let end = within_limit(self.x() + count)?;
        // Dead cells may lie outside the board, but gathered cells may not.
        if count < LONG_RUN && count <= pen.room(x, y) {
            self.cells.append_run(live, count);
            return Ok(());
        }
        self.draw(pen)?;
        self.left = end;
        if live { pen.run(x, y, count) } else { Ok(()) }
    }
}

pub fn read(
    input: &mut Input<'_>,
    pen: &mut Pen<'_>,
    header: &mut Header,
    mut alphabet: Alphabet,
) -> Result<()> {
    input.allow_cells(pen.board_cells());
    let mut row = Row::default();
    loop {
        let room = pen.room(row.x() as i64, row.y as i64);
        let used = short_runs::decode(input.fill(1)?, &mut row.cells, room);
        input.consume(used);
        if row.cells.len() >= GATHERED_CELLS {
            row.draw(pen)?;
        }
        // Enough tokens to get past whatever stopped the fast decoder, most times.
        for _ in 0..short_runs::GROUP / 2 {
            let count = read_count(input)?;
            match (input.peek()?, count) {
                (Some(b'$'), _) => {
                    row.draw(pen)?;
                    (row.left, row.y) = (0, within_limit(row.y + count.unwrap_or(1))?);
                }
                (Some(b'!'), None) => {
                    input.consume(1);
                    return row.draw(pen);
                }
                (Some(b'#'), None) => {
                    input.with_line(|line, _| match hash_rule(line) {
                        Some(_) => Err(Error::invalid("the rule must come before the cells")),
                        None => header.comments.read_hash_line(line),
                    })?;
                    continue;
                }
                (None, None) if is_complete(&row, header) => return row.draw(pen),
                (None, _) => Err(Error::invalid(
                    "truncated: the pattern ends without its '!' (add one if nothing is missing)",
                ))?,
                (Some(symbol), _) => match alphabet.cell(symbol)? {
                    Some(live) => row.add(pen, live, count.unwrap_or(1))?,
                    None if count.is_some() => Err(input.unexpected("b, o or $ after a count"))?,
                    None => Err(input.unexpected("RLE's b, o, $ or !, or a # before a comment"))?,
                },
            }
            input.consume(1);
        }
    }
}

/// Whether the cells have filled the size in the header, so that no more than the `!` is missing.
fn is_complete(row: &Row, header: &Header) -> bool {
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
