//! A grid that is infinite one way, as lists of cells see it.

use std::vec::Vec;

use super::cells::Point;
use crate::topology::{Edge, Topology};

#[derive(Clone, Copy)]
pub struct Strip {
    /// Whether x is the infinite axis.
    is_horizontal: bool,
    /// The least coordinate across the strip.
    first: i64,
    pub breadth: i64,
    /// Whether its two edges are joined, which makes it a tube.
    pub wraps: bool,
}

impl Strip {
    /// `None` for a bounded board.
    pub fn of(grid: Topology) -> Option<Strip> {
        let breadth = grid.width().xor(grid.height())? as i64;
        let (is_horizontal, wraps) = (grid.width().is_none(), grid.edge() != Edge::Dead);
        Some(Strip { is_horizontal, first: -(breadth / 2), breadth, wraps })
    }

    /// The strip in which each square of 2^`zoom` cells a side is one cell.
    pub fn coarse(self, zoom: u32) -> Strip {
        let (first, last) = (self.first >> zoom, (self.first + self.breadth - 1) >> zoom);
        Strip { first, breadth: last - first + 1, ..self }
    }

    /// The coordinate that is finite.
    pub fn across(self, cell: Point) -> i64 {
        if self.is_horizontal { cell.y } else { cell.x }
    }

    /// A move of `distance` across the strip.
    pub fn sideways(self, distance: i64) -> Point {
        if self.is_horizontal { Point { x: 0, y: distance } } else { Point { x: distance, y: 0 } }
    }

    pub fn contains(self, cell: Point) -> bool {
        (self.first..self.first + self.breadth).contains(&self.across(cell))
    }

    /// The cell that is at `place`; `None` beyond a dead edge.
    pub fn locate(self, place: Point) -> Option<Point> {
        let turns = (self.across(place) - self.first).div_euclid(self.breadth);
        (self.wraps || turns == 0).then(|| place - self.sideways(turns * self.breadth))
    }

    /// `cells` in reading order, with their copies just beyond the edges of a tube.
    pub fn with_halo(self, cells: &[Point]) -> Vec<Point> {
        let mut all = cells.to_vec();
        if self.wraps {
            let last = self.first + self.breadth - 1;
            for (edge, distance) in [(self.first, self.breadth), (last, -self.breadth)] {
                let on_edge = cells.iter().filter(|&&cell| self.across(cell) == edge);
                all.extend(on_edge.map(|&cell| cell + self.sideways(distance)));
            }
            all.sort();
        }
        all
    }

    /// `cells` as they lie on the plane, once a tube is cut open at their widest gap.
    pub fn unrolled(self, cells: &[Point]) -> Vec<Point> {
        let mut lines: Vec<i64> = cells.iter().map(|&cell| self.across(cell)).collect();
        lines.sort_unstable();
        lines.extend(lines.first().map(|first| first + self.breadth));
        let widest = lines.windows(2).max_by_key(|pair| pair[1] - pair[0]);
        let Some(&[cut, _]) = widest.filter(|_| self.wraps) else { return cells.to_vec() };
        let turn = |cell: Point| if self.across(cell) > cut { self.breadth } else { 0 };
        let mut cells: Vec<Point> =
            cells.iter().map(|&cell| cell - self.sideways(turn(cell))).collect();
        cells.sort_unstable();
        cells
    }
}
