//! Patterns as lists of cells in reading order, which is how the analysis of the plane holds them.

use core::ops::{Add, Sub};
use std::vec::Vec;

use crate::base::error::Error;
use crate::rule::table::{CENTRE, Table};
use crate::universe::Universe;

/// A pattern with a cell this far from (0, 0) is refused, so that sums of coordinates fit `i64`.
pub const FURTHEST: u64 = 1 << 60;

/// Cells at most this far apart on both axes have a neighbour in common, and so may interact.
pub const REACH: i64 = 2;

/// The fixed cost of examining a generation, in cells.
pub const GENERATION_COST: u64 = 32;

/// A cell's position, or a displacement. The order of the fields makes `Ord` reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    pub y: i64,
    pub x: i64,
}

impl Point {
    /// The cells at most `reach` away on both axes, this one included.
    pub fn around(self, reach: i64) -> impl Iterator<Item = Point> {
        (-reach..=reach).flat_map(move |y| (-reach..=reach).map(move |x| self + Point { x, y }))
    }
}

impl Add for Point {
    type Output = Point;
    fn add(self, other: Point) -> Point {
        Point { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Point {
    type Output = Point;
    fn sub(self, other: Point) -> Point {
        Point { x: self.x - other.x, y: self.y - other.y }
    }
}

/// The bit in a table's index of the cell at `offset` from the middle, if that is in the 3x3 block.
pub fn bit_of(Point { x, y }: Point) -> Option<u16> {
    (x.abs() <= 1 && y.abs() <= 1).then(|| CENTRE << 4 >> (4 + 3 * y + x))
}

/// The live cells of a pattern on the plane or a strip.
pub fn of(universe: &Universe) -> Result<Vec<Point>, Error> {
    let Some(bounds) = universe.bounds() else { return Ok(Vec::new()) };
    let corners =
        [&bounds.x, &bounds.y, &(&bounds.x + &bounds.width), &(&bounds.y + &bounds.height)];
    let [Some(left), Some(top), Some(_), Some(_)] =
        corners.map(|at| at.to_i64().filter(|at| at.unsigned_abs() < FURTHEST))
    else {
        return Err(Error::TooLarge {
            limit: "a pattern that spans 2^60 cells cannot be analysed",
        });
    };
    let mut cells = Vec::new();
    for run in universe.runs()? {
        let (x, y) = (left + run.x as i64, top + run.y as i64);
        cells.extend((x..x + run.length as i64).map(|x| Point { x, y }));
    }
    Ok(cells)
}

/// The next generation on the plane of `cells`, which must all differ, under a table without `B0`.
/// The analysis needs every generation of small objects as a list, and an engine would spend most
/// of its time converting.
pub fn step(cells: &[Point], table: &Table) -> Vec<Point> {
    let mut next = Vec::with_capacity(2 * cells.len());
    let (mut rows, mut y) = (cells.chunk_by(|a, b| a.y == b.y).peekable(), 0);
    let mut three_rows: [&[Point]; 3] = [&[]; 3];
    loop {
        // `y` is the lowest of the three rows. It skips ahead over empty space.
        if three_rows[1].is_empty() && three_rows[2].is_empty() {
            let Some(row) = rows.peek() else { return next };
            y = row[0].y;
        }
        three_rows =
            [three_rows[1], three_rows[2], rows.next_if(|row| row[0].y == y).unwrap_or(&[])];
        step_row(three_rows, table, |x| next.push(Point { x, y: y - 1 }));
        y += 1;
    }
}

/// Calls `emit` with each column in which the middle row is live in the next generation.
fn step_row(mut rows: [&[Point]; 3], table: &Table, mut emit: impl FnMut(i64)) {
    // A 3x3 neighbourhood, with an octal digit for each row. `x` is the rightmost column.
    let (mut neighbourhood, mut x) = (0_u16, 0);
    loop {
        neighbourhood = (neighbourhood & 0o333) << 1;
        if neighbourhood == 0 {
            let Some(leftmost) = rows.iter().filter_map(|row| Some(row.first()?.x)).min() else {
                return;
            };
            x = leftmost;
        }
        for (row, digit) in rows.iter_mut().zip([6, 3, 0]) {
            let is_live = row.first().is_some_and(|cell| cell.x == x);
            *row = &row[usize::from(is_live)..];
            neighbourhood |= u16::from(is_live) << digit;
        }
        if table.next(neighbourhood) {
            emit(x - 1);
        }
        x += 1;
    }
}

/// What moves `from` onto `to`, if they have the same shape and are not empty.
pub fn shift_between(from: &[Point], to: &[Point]) -> Option<Point> {
    let shift = *to.first()? - *from.first()?;
    from.iter().map(|&cell| cell + shift).eq(to.iter().copied()).then_some(shift)
}

#[cfg(test)]
mod tests {
    use gliderun_reference::{self as reference, plane, random};

    use super::*;

    #[test]
    fn a_step_agrees_with_the_reference() {
        let points = |cells: &plane::Cells| {
            let mut points: Vec<Point> = cells.iter().map(|&(x, y)| Point { x, y }).collect();
            points.sort_unstable();
            points
        };
        let mut lopsided = random::board(512, 1, 0.5, 1).remove(0);
        lopsided[0] = 0;
        let lopsided = reference::Table(core::array::from_fn(|block| lopsided[block] == 1));
        for (seed, density) in (0..).zip([0.0, 0.01, 0.03, 0.1, 0.3, 0.9]) {
            let board = random::board(40, 30, density, seed);
            let places = (-20..20).flat_map(|x| (-15..15).map(move |y| (x, y)));
            let cells =
                places.filter(|&(x, y)| board[(y + 15) as usize][(x + 20) as usize] == 1).collect();
            for rule in [reference::Rule::LIFE.into(), lopsided] {
                let table = Table::from_fn(|block| rule.0[usize::from(block)]);
                assert_eq!(step(&points(&cells), &table), points(&plane::step(&cells, rule)));
            }
        }
    }
}
