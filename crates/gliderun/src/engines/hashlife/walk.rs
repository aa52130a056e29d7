//! Listing and drawing the cells of a region.

use std::vec::Vec;

use hashbrown::HashMap;

use super::Tree;
use super::arena::{EMPTY, Id, LEAF_LEVEL, LEAF_SIDE};
use crate::base::big_int::BigInt;
use crate::base::bits::low_mask;
use crate::base::geometry::{Size, Word};
use crate::base::viewport::{Picture, Viewport};

/// Occupied squares side by side, with their columns. Positions count squares of a walk's level.
struct Strip {
    level: u32,
    row: i64,
    squares: Vec<(i64, Id)>,
}

impl<'a> Tree<'a> {
    /// The occupied aligned squares of `level`, row by row from the top, in a region of `size`
    /// squares whose first holds the cell at `(x, y)`.
    fn strips(
        self,
        level: u32,
        x: &BigInt,
        y: &BigInt,
        size: Size,
    ) -> impl Iterator<Item = Strip> + use<'a> {
        let above = size.width.max(size.height).next_power_of_two().ilog2();
        let [left, top] = [x, y].map(|coordinate| -((coordinate >> level).low_bits(above) as i64));
        let [nw, ne, sw, se] = self.block_at(level + above, x, y);
        let right = left + (1 << above);
        let mut stack = Vec::from([(top + (1 << above), [sw, se]), (top, [nw, ne])].map(
            |(row, [west, east])| Strip {
                level: level + above,
                row,
                squares: Vec::from([(left, west), (right, east)]),
            },
        ));
        core::iter::from_fn(move || {
            loop {
                let mut strip = stack.pop()?;
                let side = 1 << (strip.level - level);
                let overlaps = |start: i64, length: u64| start + side > 0 && start < length as i64;
                strip.squares.retain(|&(column, id)| id != EMPTY && overlaps(column, size.width));
                if strip.squares.is_empty() || !overlaps(strip.row, size.height) {
                    continue;
                } else if strip.level == level {
                    return Some(strip);
                }
                for half in [1, 0] {
                    let squares = strip.squares.iter().flat_map(|&(column, id)| {
                        let children = self.children(id, strip.level);
                        [(column, children[2 * half]), (column + side / 2, children[2 * half + 1])]
                    });
                    let row = strip.row + half as i64 * side / 2;
                    stack.push(Strip { level: strip.level - 1, row, squares: squares.collect() });
                }
            }
        })
    }

    /// In reading order and relative to `(x, y)`, the words with live cells in the leaves that
    /// overlap a region of `size` from there.
    pub fn words(self, x: &BigInt, y: &BigInt, size: Size) -> impl Iterator<Item = Word> + use<'a> {
        let [left, top] = [x, y].map(|coordinate| coordinate.low_bits(LEAF_LEVEL));
        let leaves = |offset: u64, cells: u64| (offset + cells).div_ceil(LEAF_SIDE as u64);
        let size = Size::new(leaves(left, size.width), leaves(top, size.height));
        self.strips(LEAF_LEVEL, x, y, size).flat_map(move |Strip { row, squares, .. }| {
            let count = squares.len();
            let words = (0..LEAF_SIDE * count).map(move |index| {
                let ((column, id), y) = (squares[index % count], index / count);
                Word {
                    x: (column << LEAF_LEVEL) - left as i64,
                    y: (row << LEAF_LEVEL) + y as i64 - top as i64,
                    bits: self.arena.leaf(id)[y].into(),
                }
            });
            words.filter(|word| word.bits != 0)
        })
    }

    pub fn draw(self, view: &Viewport) -> Picture {
        let (width, height) = (u64::from(view.width), u64::from(view.height));
        if view.zoom < LEAF_LEVEL {
            let words =
                self.words(&view.x, &view.y, Size::new(width << view.zoom, height << view.zoom));
            let from_corner = Viewport { x: 0.into(), y: 0.into(), ..*view };
            return Picture::of_words(&from_corner, words);
        }
        // Pixels and squares of their size are offset alike everywhere: a square covers four.
        let mut picture = Picture::blank(view);
        let mut known = HashMap::new();
        for strip in self.strips(view.zoom, &view.x, &view.y, Size::new(width + 1, height + 1)) {
            for (column, id) in strip.squares {
                for (part, share) in (0..).zip(self.split(id, view.zoom, view, &mut known)) {
                    picture.add(column - 1 + part % 2, strip.row - 1 + part / 2, share);
                }
            }
        }
        picture
    }

    /// The live cells north-west, north-east, south-west and south-east of the point in a square
    /// where pixels would meet, as shares of the square.
    fn split(
        self,
        id: Id,
        level: u32,
        view: &Viewport,
        known: &mut HashMap<(Id, u32), [f64; 4]>,
    ) -> [f64; 4] {
        let mut shares = [0.0; 4];
        if id == EMPTY {
            return shares;
        } else if let Some(&shares) = known.get(&(id, level)) {
            return shares;
        }
        if level == LEAF_LEVEL {
            let west = low_mask(view.x.low_bits(level) as usize) as u32;
            let cut = view.y.low_bits(level) as usize;
            for (y, row) in self.arena.leaf(id).iter().enumerate() {
                for (side, cells) in [row & west, row & !west].into_iter().enumerate() {
                    shares[2 * usize::from(y >= cut) + side] +=
                        f64::from(cells.count_ones()) / (LEAF_SIDE * LEAF_SIDE) as f64;
                }
            }
        } else {
            let cut = [&view.x, &view.y].map(|coordinate| usize::from(coordinate.bit(level - 1)));
            // A child that the cut misses lies wholly on one side of it.
            let side =
                |child: usize, part: usize, cut: usize| if child == cut { part } else { child };
            for (index, child) in self.children(id, level).into_iter().enumerate() {
                for (part, share) in
                    self.split(child, level - 1, view, known).into_iter().enumerate()
                {
                    let target =
                        2 * side(index / 2, part / 2, cut[1]) + side(index % 2, part % 2, cut[0]);
                    shares[target] +=
                        if share > 0.0 { (share / 4.0).max(f64::MIN_POSITIVE) } else { 0.0 };
                }
            }
        }
        known.insert((id, level), shares);
        shares
    }
}
