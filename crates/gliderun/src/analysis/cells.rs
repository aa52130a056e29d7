//! Patterns as lists of cells in reading order, which is how the analysis of the plane holds them.

use core::ops::{Add, Sub};
use std::vec::Vec;

use crate::base::engine::Engine;
use crate::base::error::Error;
use crate::resources::Resources;
use crate::rule::Rule;
use crate::universe::Universe;

/// Cells of which any is this far from (0, 0) are not analysed.
const FURTHEST: u64 = 1 << 60;

/// Cells at most this far apart on both axes have a neighbour in common, and so may interact.
pub const REACH: i64 = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub y: i64,
    pub x: i64,
}

impl Cell {
    /// The cells at most `reach` away on both axes, this one included.
    pub fn around(self, reach: i64) -> impl Iterator<Item = Cell> {
        (-reach..=reach).flat_map(move |y| (-reach..=reach).map(move |x| self + Cell { x, y }))
    }
}

impl Add for Cell {
    type Output = Cell;
    fn add(self, other: Cell) -> Cell {
        Cell { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Cell {
    type Output = Cell;
    fn sub(self, other: Cell) -> Cell {
        Cell { x: self.x - other.x, y: self.y - other.y }
    }
}

/// The live cells of a pattern on the plane.
pub fn of(universe: &Universe) -> Result<Vec<Cell>, Error> {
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
        cells.extend((x..x + run.length as i64).map(|x| Cell { x, y }));
    }
    Ok(cells)
}

/// A universe of `cells`, to be advanced a generation at a time.
pub fn to_universe(cells: &[Cell], rule: Rule, resources: Resources) -> Result<Universe, Error> {
    let mut universe = Universe::unbounded(resources);
    universe.set_rule(rule)?;
    universe.set_engine(Engine::Sparse)?;
    let mut loader = universe.loader();
    cells.iter().try_for_each(|cell| loader.add_run(cell.x, cell.y, 1))?;
    loader.finish();
    Ok(universe)
}

/// What moves `from` onto `to`, if they have the same shape and are not empty.
pub fn shift_between(from: &[Cell], to: &[Cell]) -> Option<Cell> {
    let shift = *to.first()? - *from.first()?;
    from.iter().map(|&cell| cell + shift).eq(to.iter().copied()).then_some(shift)
}
