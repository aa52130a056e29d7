//! A bounded board at one bit a cell, stepped in place.
//!
//! The board is *woven*: each bit of a vector belongs to a different tile of the board, so a
//! cell's neighbours are the same bit of neighbouring vectors and the kernel shifts nothing.
//! [`layout`] says where cells lie, [`share`] steps them, and [`schedule`] fits the work to
//! caches and threads.

mod layout;
mod schedule;
mod share;
mod small;
mod woven;

use core::hash::{BuildHasher, Hasher};
use core::ops::Range;
use std::boxed::Box;
use std::vec;

use layout::Layout;
use small::Small;
use woven::Woven;

use crate::base::error::Error;
use crate::base::geometry::{Bounds, Extent, NEAR, Size, Word};
use crate::kernel::InstructionSet;
use crate::resources::Resources;
use crate::rule::Rule;
use crate::topology::Edge;

#[derive(Clone)]
pub struct Dense {
    size: Size,
    edge: Edge,
    cells: Cells,
}

#[derive(Clone)]
enum Cells {
    /// A side is zero.
    None,
    Small(Small),
    Woven(Box<Woven>),
}

impl Dense {
    pub fn new(size: Size, edge: Edge, resources: &Resources) -> Result<Self, Error> {
        let (width, height) = (size.width as usize, size.height as usize);
        let (wraps, best) = (edge == Edge::Wrap, resources.instructions);
        let limit = resources.memory().min(isize::MAX as u64);
        let check = |needed: u128| match needed > limit.into() {
            true => Err(Error::BoardTooLarge { size, needed, limit }),
            false => Ok(()),
        };
        check(u128::from(size.width) * u128::from(size.height) / 8)?;
        if size.width.max(size.height) > (NEAR as u64).min(isize::MAX as u64) {
            return Err(Error::TooLarge { limit: "a board's side is at most 2^62 cells" });
        }
        let cells = if width == 0 || height == 0 {
            Cells::None
        } else if size.width <= small::MAX_WIDTH && size.height <= small::MAX_HEIGHT {
            Cells::Small(Small::new(width, height, wraps, best))
        } else {
            let (layout, instructions) = [best, InstructionSet::scalar()]
                .into_iter()
                .find_map(|set| Some((Layout::choose(width, height, set.lanes(), wraps)?, set)))
                .expect("a side longer than 64 fills a word");
            let lines = layout.bands.length + 2 * schedule::depth(&layout, 1);
            check(lines as u128 * layout.line_bytes() as u128)?;
            Cells::Woven(Box::new(Woven::new(layout, instructions)))
        };
        Ok(Dense { size, edge, cells })
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn edge(&self) -> Edge {
        self.edge
    }

    /// Words in a row.
    pub fn row_length(&self) -> usize {
        if self.size.height == 0 { 0 } else { self.size.width.div_ceil(64) as usize }
    }

    pub fn get(&self, x: usize, y: usize) -> bool {
        match &self.cells {
            Cells::None => false,
            Cells::Small(small) => small.rows()[y] >> x & 1 == 1,
            Cells::Woven(woven) => woven.get(x, y),
        }
    }

    pub fn set(&mut self, x: usize, y: usize, live: bool) {
        match &mut self.cells {
            Cells::None => {}
            Cells::Small(small) => {
                let row = &mut small.rows_mut()[y];
                *row = *row & !(1 << x) | u64::from(live) << x;
            }
            Cells::Woven(woven) => woven.set(x, y, live),
        }
    }

    /// Makes the set bits of `row` live in row `y`.
    pub fn merge_row(&mut self, y: usize, row: &[u64]) {
        match &mut self.cells {
            Cells::None => {}
            Cells::Small(small) => small.rows_mut()[y] |= row[0],
            Cells::Woven(woven) => woven.merge_row(y, row),
        }
    }

    /// The words with live cells in `rows`, in reading order.
    pub fn words(&self, rows: Range<u64>) -> impl Iterator<Item = Word> {
        let mut row = vec![0; self.row_length()];
        let mut rows = rows.start..if row.is_empty() { 0 } else { rows.end.min(self.size.height) };
        let (mut y, mut next) = (0, row.len());
        core::iter::from_fn(move || {
            loop {
                if let Some(skipped) = row[next..].iter().position(|&bits| bits != 0) {
                    next += skipped + 1;
                    let bits = core::mem::take(&mut row[next - 1]);
                    return Some(Word { x: 64 * (next as i64 - 1), y: y as i64, bits });
                }
                (y, next) = (rows.next()? as usize, 0);
                match &self.cells {
                    Cells::None => {}
                    Cells::Small(small) => row[0] = small.rows()[y],
                    Cells::Woven(woven) => woven.read_row(y, &mut row),
                }
            }
        })
    }

    pub fn population(&self) -> u64 {
        match &self.cells {
            Cells::None => 0,
            Cells::Small(small) => small.rows().iter().map(|row| u64::from(row.count_ones())).sum(),
            Cells::Woven(woven) => woven.population(),
        }
    }

    pub fn bounds(&self) -> Option<Bounds> {
        if let Cells::Woven(woven) = &self.cells {
            return woven.extent().bounds();
        }
        let mut extent = Extent::default();
        self.words(0..self.size.height).for_each(|word| extent.include(word));
        extent.bounds()
    }

    /// The memory that a copy takes.
    pub fn bytes(&self) -> u64 {
        match &self.cells {
            Cells::None => 0,
            Cells::Small(small) => 2 * size_of_val(small.rows()) as u64,
            Cells::Woven(woven) => (woven.lines.len() * woven.layout.line_bytes()) as u64,
        }
    }

    /// A hash of the cells.
    pub fn fingerprint(&self, hashers: &impl BuildHasher) -> u64 {
        let mut hasher = hashers.build_hasher();
        match &self.cells {
            Cells::None => {}
            Cells::Small(small) => hasher.write(bytemuck::cast_slice(small.rows())),
            Cells::Woven(woven) => woven.hash(&mut hasher),
        }
        hasher.finish()
    }

    /// Whether the cells are those of `other`. One must descend from a copy of the other.
    pub fn has_cells_of(&self, other: &Dense) -> bool {
        match (&self.cells, &other.cells) {
            (Cells::None, Cells::None) => true,
            (Cells::Small(own), Cells::Small(other)) => own.rows() == other.rows(),
            (Cells::Woven(own), Cells::Woven(other)) => own.has_cells_of(other),
            _ => false,
        }
    }

    /// The generations that take some milliseconds, or make one full pass if that takes longer.
    pub fn slice(&self) -> u64 {
        const VECTORS_PER_SLICE: usize = 1 << 23;
        match &self.cells {
            Cells::None => u64::MAX,
            Cells::Small(_) => 1 << 17,
            Cells::Woven(woven) => {
                let vectors = woven.layout.line_vectors() * (woven.lines.len() + 8);
                (VECTORS_PER_SLICE / vectors)
                    .max(1)
                    .next_multiple_of(schedule::depth(&woven.layout, 1)) as u64
            }
        }
    }

    pub fn advance(&mut self, rule: Rule, generations: u64, resources: &Resources) {
        match &mut self.cells {
            Cells::Small(small) => small.advance(rule, generations),
            Cells::Woven(woven) if generations > 0 => {
                schedule::advance(woven, rule, generations, || resources.threads());
            }
            _ => {}
        }
    }
}
