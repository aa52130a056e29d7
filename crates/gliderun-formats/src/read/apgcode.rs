//! An apgcode such as `xq4_153`: strips five cells high, one base-32 digit a column.

use super::builder::{Builder, CellSink};
use super::header::Header;
use super::input::Input;
use super::options::ReadOptions;
use crate::document::Document;
use crate::error::{Error, Result};

const STRIP_HEIGHT: i64 = 5;

pub fn read(input: &mut Input<'_>, mut header: Header, options: &ReadOptions) -> Result<Document> {
    header.read_comments(input)?;
    let at = input.position();
    let is_still = input.fill(2)?.get(1).is_some_and(|kind| kind.eq_ignore_ascii_case(&b's'));
    if !has_prefix(input.fill(32)?) {
        return Err(Error::invalid("an apgcode starts with xs, xp or xq, a number and '_'"));
    }
    input.consume(2);
    let number = input.read_number()?.unwrap_or(0);
    input.consume(1);

    let mut builder = Builder::new(header, options)?;
    let population = builder.add_cells(|sink, _| read_strips(input, sink))?;
    if input.skip_whitespace()?.is_some() {
        return Err(input.unexpected("nothing after the apgcode"));
    }
    if is_still && population != number {
        let cause = format!("the apgcode promises {number} live cells and has {population}");
        return Err(Error::invalid(cause).at(at));
    }
    builder.finish()
}

pub fn has_prefix(text: &[u8]) -> bool {
    let [b'x' | b'X', kind, rest @ ..] = text else { return false };
    let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
    b"spqSPQ".contains(kind) && digits > 0 && rest.get(digits) == Some(&b'_')
}

/// Adds the code's body, and gives its population.
fn read_strips(input: &mut Input<'_>, sink: &mut CellSink<'_>) -> Result<u64> {
    let (mut x, mut top, mut population) = (0, 0, 0);
    let mut digit = Some(expect_digit(input)?);
    while let Some(value) = digit {
        match value {
            // w, x and y stand for empty columns, and z starts the next strip.
            32 => x += 2,
            33 => x += 3,
            34 => x += 4 + i64::from(expect_digit(input)?),
            35 => (x, top) = (0, top + STRIP_HEIGHT),
            column => {
                for y in (0..STRIP_HEIGHT).filter(|y| column >> y & 1 == 1) {
                    sink.add_run(x, top + y, 1)?;
                    population += 1;
                }
                x += 1;
            }
        }
        digit = read_digit(input)?;
    }
    Ok(population)
}

fn read_digit(input: &mut Input<'_>) -> Result<Option<u32>> {
    let digit = input.peek()?.and_then(|byte| char::from(byte).to_digit(36));
    input.consume(digit.is_some().into());
    Ok(digit)
}

fn expect_digit(input: &mut Input<'_>) -> Result<u32> {
    read_digit(input)?.ok_or_else(|| input.unexpected("a letter or a digit"))
}
