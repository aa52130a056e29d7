//! Life 1.06: the coordinates of each live cell.

use super::{Job, Region, too_large};
use crate::document::Document;
use crate::error::Result;
use crate::limits::COORDINATE;
use gliderun::BigInt;

pub fn prepare(document: &Document) -> Result<Job<'_>> {
    let Region { x, y, size, runs } = Region::of(&document.universe)?;
    let near = |start: &BigInt, length: u64| {
        let within = |at: i64| at.unsigned_abs() <= COORDINATE;
        let start = start.to_i64().filter(|&start| within(start) && within(start + length as i64));
        start.ok_or_else(|| too_large("it lies 2^61 cells or more from the origin"))
    };
    let (left, top) = (near(&x, size.width)?, near(&y, size.height)?);
    Ok(Box::new(move |out| {
        out.write_all(b"#Life 1.06\n")?;
        for run in runs {
            for x in run.x..run.x + run.length {
                writeln!(out, "{} {}", left + x as i64, top + run.y as i64)?;
            }
        }
        Ok(())
    }))
}
