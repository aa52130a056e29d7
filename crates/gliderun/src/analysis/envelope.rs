//! The *envelope* is every cell that has been live in a span of generations. Its pieces that are
//! out of each other's reach evolve independently throughout the span.

use std::vec::Vec;

use hashbrown::HashMap;

use super::cells::{Point, REACH};
use super::dynamics::locate;
use super::groups::Groups;
use super::strip::Strip;
use crate::control::{Control, Halt};

pub struct Envelope {
    /// Each cell's number in `Groups`.
    numbers: HashMap<Point, usize>,
    /// Each square of 2^`zoom` cells a side counts as one cell.
    zoom: u32,
    /// In those squares.
    strip: Option<Strip>,
}

impl Envelope {
    /// An empty envelope whose pieces reach over gaps 2^`zoom` times as wide.
    pub fn new(zoom: u32, strip: Option<Strip>) -> Self {
        Envelope { numbers: HashMap::new(), zoom, strip: strip.map(|strip| strip.coarse(zoom)) }
    }

    fn square(&self, cell: Point) -> Point {
        Point { x: cell.x >> self.zoom, y: cell.y >> self.zoom }
    }

    pub fn len(&self) -> usize {
        self.numbers.len()
    }

    pub fn add(&mut self, cells: &[Point]) {
        for &cell in cells {
            let number = self.len();
            self.numbers.entry(self.square(cell)).or_insert(number);
        }
    }

    /// Sorts `cells`, which have been added, into a list for each piece that has any.
    pub fn split(&self, cells: &[Point], control: &mut Control) -> Result<Vec<Vec<Point>>, Halt> {
        let mut groups = Groups::singletons(self.len());
        for (&cell, &number) in &self.numbers {
            if number % 1024 == 0 {
                control.check()?;
            }
            let earlier = cell.around(REACH).take_while(|&near| near < cell);
            for &near in earlier.filter_map(|near| self.numbers.get(&locate(self.strip, near)?)) {
                groups.join(number, near);
            }
        }
        let mut pieces = std::vec![Vec::new(); self.len()];
        for &cell in cells {
            pieces[groups.root(self.numbers[&self.square(cell)])].push(cell);
        }
        pieces.retain(|piece| !piece.is_empty());
        Ok(pieces)
    }
}
