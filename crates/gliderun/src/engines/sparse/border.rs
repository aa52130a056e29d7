//! The tiles whose windows reach outside a bounded board.
//!
//! Across a seam the board may be mirrored, turned or shifted, so these windows go one generation
//! at a time. Before each, the cells outside the board are cleared, and every live cell on the
//! edge is written to the places outside that read it. The windows depend on one another, so they
//! sleep only all together.

use std::vec::Vec;

use hashbrown::HashMap;

use super::tile::{REACH, SIDE};
use super::tile_map::Place;
use crate::base::bits::{self, low_mask};
use crate::kernel::stencil::Stencil;
use crate::kernel::{Isa, square};
use crate::rule::stored::StoredRule;
use crate::topology::Topology;

type Cell = (i64, i64);

/// The bytes of one window, with its entry in the index and room for both to grow.
pub const WINDOW_BYTES: usize = 2 * (size_of::<Window>() + 32);

/// A tile with the [`REACH`] cells around it, a word to a row.
#[derive(Clone)]
pub struct Window {
    pub place: Place,
    pub rows: [u64; 64],
}

#[derive(Clone)]
pub struct Border {
    pub topology: Topology,
    /// Between steps only their places count: they include every window with a live cell.
    pub windows: Vec<Window>,
    index: HashMap<Place, usize>,
    /// The live places just outside the board.
    outside: Vec<Cell>,
}

/// The coordinate of a window's first column or row.
fn start(tile: i64) -> i64 {
    tile * SIDE as i64 - REACH as i64
}

/// Along one axis, which of a window's 64 cells are on a board of `length`, and which of the
/// tile's own are on the edge.
fn inside_and_edge(tile: i64, length: u64) -> (u64, u64) {
    let before = |at: i64| low_mask((at - start(tile)).clamp(0, 64) as usize);
    let between = |first: i64, end: i64| before(end) & !before(first);
    let inside = between(0, length as i64);
    (inside, inside & !between(1, length as i64 - 1) & low_mask(SIDE) << REACH)
}

/// Along one axis, the tiles on a board of `length` whose windows have the cell `at`.
fn windows_with(at: i64, length: u64) -> core::ops::RangeInclusive<i64> {
    let [first, last] = [at - REACH as i64, at + REACH as i64]
        .map(|at| at.clamp(0, length as i64 - 1) / SIDE as i64);
    first..=last
}

impl Border {
    pub fn new(topology: Topology) -> Self {
        Border { topology, windows: Vec::new(), index: HashMap::new(), outside: Vec::new() }
    }

    /// Whether a tile's window is not wholly on the board.
    #[inline]
    pub fn includes(&self, (column, row): Place) -> bool {
        let crosses = |tile: i64, length: u64| tile <= 0 || start(tile) + 64 > length as i64;
        crosses(column, self.topology.width) || crosses(row, self.topology.height)
    }

    pub fn clear(&mut self) {
        self.windows.clear();
        self.index.clear();
    }

    /// Has a window take part in the next step, if it has live cells and its tile is on the board.
    pub fn add(&mut self, window: Window) {
        let ((column, row), side) = (window.place, SIDE as i64);
        if self.is_on_board((column * side, row * side)) && window.rows != [0; 64] {
            self.index.insert(window.place, self.windows.len());
            self.windows.push(window);
        }
    }

    pub fn rows(&self, place: Place) -> &[u64; 64] {
        self.index.get(&place).map_or(&[0; 64], |&index| &self.windows[index].rows)
    }

    #[inline(always)]
    pub fn advance<I: Isa, S: Stencil<I>>(
        &mut self,
        isa: I,
        stencil: &S,
        mut rule: StoredRule,
        generations: u32,
    ) {
        for _ in 0..generations {
            self.fill_outside();
            for window in &mut self.windows {
                let mut cells = square::load(isa, &window.rows);
                square::advance(isa, stencil, &rule, &mut cells, 1);
                square::store(isa, &cells, &mut window.rows);

                let (columns, _) = inside_and_edge(window.place.0, self.topology.width);
                let (rows, _) = inside_and_edge(window.place.1, self.topology.height);
                window.rows.iter_mut().for_each(|row| *row &= columns);
                bits::ones(!rows).for_each(|y| window.rows[y] = 0);
            }
            rule = rule.flipped();
        }
    }

    fn is_on_board(&self, (x, y): Cell) -> bool {
        (x as u64) < self.topology.width && (y as u64) < self.topology.height
    }

    #[inline(never)]
    fn fill_outside(&mut self) {
        let Topology { width, height, .. } = self.topology;
        let mut outside = core::mem::take(&mut self.outside);
        for Window { place: (column, row), rows } in &self.windows {
            let (_, sides) = inside_and_edge(*column, width);
            let (_, ends) = inside_and_edge(*row, height);
            let own = low_mask(SIDE) << REACH;
            let touches_sides = rows.iter().fold(0, |all, row| all | row) & sides != 0;
            for y in bits::ones(if touches_sides { own } else { ends }) {
                for x in bits::ones(rows[y] & if ends >> y & 1 == 1 { own } else { sides }) {
                    let cell = (start(*column) + x as i64, start(*row) + y as i64);
                    self.find_readers(cell, &mut outside);
                }
            }
        }
        for (x, y) in outside.drain(..) {
            for row in windows_with(y, height) {
                for column in windows_with(x, width) {
                    let place = (column, row);
                    let index = *self.index.entry(place).or_insert_with(|| {
                        self.windows.push(Window { place, rows: [0; 64] });
                        self.windows.len() - 1
                    });
                    self.windows[index].rows[(y - start(row)) as usize] |= 1 << (x - start(column));
                }
            }
        }
        self.outside = outside;
    }

    /// Appends the places outside the board that read `cell`. Neighbourhood is mutual, so each
    /// lies beside a cell that `cell` itself reads across the edge.
    fn find_readers(&self, cell: Cell, readers: &mut Vec<Cell>) {
        let first = readers.len();
        self.for_each_across(cell, |_, neighbour| {
            self.for_each_across(neighbour, |place, read| {
                if read == cell && !readers[first..].contains(&place) {
                    readers.push(place);
                }
            });
        });
    }

    /// Visits each place outside the board and beside a cell, with the cell that it reads.
    #[inline]
    fn for_each_across(&self, (x, y): Cell, mut visit: impl FnMut(Cell, Cell)) {
        for y in [y - 1, y, y + 1] {
            for x in [x - 1, x, x + 1] {
                if !self.is_on_board((x, y))
                    && let Some((column, row)) = self.topology.locate(x, y)
                {
                    visit((x, y), (column as i64, row as i64));
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use gliderun_reference::{Rule, random};

    use super::*;
    use crate::base::geometry::Word;
    use crate::engines::sparse::Sparse;
    use crate::resources::Resources;
    use crate::topology::Edge;

    /// The next generation, asking `locate` about every neighbour of every cell.
    fn step(topology: Topology, rule: Rule, board: &[Vec<u8>]) -> Vec<Vec<u8>> {
        let at = |x, y| topology.locate(x, y).map_or(0, |(x, y)| board[y as usize][x as usize]);
        let next = |x: i64, y: i64| {
            let square: u8 = (0..9).map(|it| at(x + it % 3 - 1, y + it / 3 - 1)).sum();
            u8::from(rule.next(at(x, y) == 1, (square - at(x, y)).into()))
        };
        let row = |y| (0..topology.width as i64).map(|x| next(x, y)).collect();
        (0..topology.height as i64).map(row).collect()
    }

    fn cells(board: &[Vec<u8>]) -> BTreeSet<Cell> {
        let rows = (0..).zip(board).flat_map(|(y, row)| (0..).zip(row).map(move |it| (it, y)));
        rows.filter(|((_, cell), _)| **cell == 1).map(|((x, _), y)| (x, y)).collect()
    }

    #[test]
    fn every_edge_is_crossed_as_the_topology_says() {
        let spreading = Rule { birth: 0b10, survival: 0b1100 };
        let sides = [1, 2, 48, 49, 56, 57, 105];
        let sizes = sides.iter().flat_map(|&side| [(side, side), (side, 97), (50, side)]);
        for (seed, (width, height)) in (0..).zip(sizes) {
            for (&edge, rule) in Edge::ALL.iter().flat_map(|it| [(it, Rule::LIFE), (it, spreading)])
            {
                let Ok(topology) = Topology::new(width as u64, height as u64, edge) else {
                    continue;
                };
                let density = if rule == spreading { 3.0 / (width * height) as f64 } else { 0.3 };
                let mut board = random::board(width, height, density.min(0.5), seed);
                let (mut tiles, resources) = (Sparse::new(Some(topology)), Resources::default());
                for (x, y) in cells(&board) {
                    tiles.add(Word { x, y, bits: 1 }, &resources).unwrap();
                }
                for count in [19, 24] {
                    let ours = std::format!("{rule}").parse().unwrap();
                    tiles
                        .advance(StoredRule::new(ours, false), count, usize::MAX, &resources)
                        .unwrap();
                    board = (0..count).fold(board, |board, _| step(topology, rule, &board));
                    let words = tiles.words();
                    let got = words
                        .flat_map(|it| bits::ones(it.bits).map(move |x| (it.x + x as i64, it.y)));
                    assert!(cells(&board) == got.collect(), "{topology:?} {rule}");
                }
            }
        }
    }
}
