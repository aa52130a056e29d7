//! Union, intersection, differences and cropping.

use hashbrown::HashMap;

use super::Pattern;
use super::tree::{self, EMPTY, Id, Tree, TreeBuilder};
use super::window::{self, Around, Window};
use crate::base::big_int::BigInt;
use crate::base::bits::low_mask;
use crate::base::error::Error;
use crate::base::geometry::Bounds;
use crate::base::quadtree::{BLOCK_LEVEL, SquareBuilder};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operation {
    Unite,
    Intersect,
    Subtract,
    Differ,
}

impl Operation {
    #[inline(always)]
    fn apply(self, first: u32, second: u32) -> u32 {
        match self {
            Operation::Unite => first | second,
            Operation::Intersect => first & second,
            Operation::Subtract => first & !second,
            Operation::Differ => first ^ second,
        }
    }
}

impl Pattern {
    /// The cells that are in either pattern.
    ///
    /// # Errors
    ///
    /// The patterns differ in rule or background, or the result spans more than 2^1023 cells or
    /// does not fit in memory. The same goes for the other three operations.
    pub fn union(&self, other: &Pattern) -> Result<Self, Error> {
        self.combine_alike(other, Operation::Unite)
    }

    /// The cells that are in both patterns.
    pub fn intersection(&self, other: &Pattern) -> Result<Self, Error> {
        self.combine_alike(other, Operation::Intersect)
    }

    /// The cells that are not in `other`.
    pub fn difference(&self, other: &Pattern) -> Result<Self, Error> {
        self.combine_alike(other, Operation::Subtract)
    }

    /// The cells that are in just one of the patterns.
    pub fn symmetric_difference(&self, other: &Pattern) -> Result<Self, Error> {
        self.combine_alike(other, Operation::Differ)
    }

    /// The cells inside `rectangle`, where they are.
    ///
    /// # Errors
    ///
    /// A side of the rectangle is negative, or there is no memory for the result.
    pub fn crop(&self, rectangle: &Bounds) -> Result<Self, Error> {
        if rectangle.width.is_negative() || rectangle.height.is_negative() {
            return Err(Error::Invalid { cause: "a rectangle cannot have a negative size" });
        }
        let Some(inside) = self.bounds().and_then(|own| overlap(&own, rectangle)) else {
            return Ok(self.with_cells(Tree::default(), Default::default()));
        };
        let mask = self.with_cells(solid(&inside)?, [inside.x, inside.y]);
        self.combine(&mask, Operation::Intersect)
    }

    fn combine_alike(&self, other: &Pattern, operation: Operation) -> Result<Self, Error> {
        if self.rule != other.rule {
            let cause = "the patterns have different rules: give one the other's first";
            return Err(Error::Invalid { cause });
        } else if self.is_odd != other.is_odd {
            let cause = "the patterns have different backgrounds: advance one by a generation";
            return Err(Error::Invalid { cause });
        }
        self.combine(other, operation)
    }

    /// The result has this pattern's rule and background, whatever the other's are.
    pub(super) fn combine(&self, other: &Pattern, operation: Operation) -> Result<Self, Error> {
        let bounds = match (self.bounds(), other.bounds(), operation) {
            (Some(own), Some(others), Operation::Intersect) => overlap(&own, &others),
            (Some(own), Some(_), Operation::Subtract) => Some(own),
            (Some(own), Some(others), _) => Some(own.union(others)),
            (_, None, Operation::Intersect) => None,
            (_, None, _) | (None, _, Operation::Intersect | Operation::Subtract) => {
                return Ok(self.clone());
            }
            (None, _, _) => {
                return Ok(Pattern { rule: self.rule, is_odd: self.is_odd, ..other.clone() });
            }
        };
        let Some(bounds) = bounds else {
            return Ok(self.with_cells(Tree::default(), Default::default()));
        };
        // The larger tree keeps its squares, and the smaller one is cut anew.
        let larger = if other.tree.squares() > self.tree.squares() { other } else { self };
        let (corner, level) = window::frame(&bounds, &larger.corner)?;
        let level = level.max(self.tree.level).max(other.tree.level);
        let [(first, own), (second, others)] =
            [self, other].map(|it| Window::new(it, &corner, level));
        let (builder, known) = (TreeBuilder::default(), HashMap::new());
        let mut work = Combination { operation, windows: [first, second], builder, known };
        let root = work.square([own, others], level)?;
        Ok(self.with_cells(work.builder.finish(root, level), corner))
    }
}

struct Combination<'a> {
    operation: Operation,
    windows: [Window<'a>; 2],
    builder: TreeBuilder,
    known: HashMap<([Around; 2], u32), Id>,
}

impl Combination<'_> {
    fn square(&mut self, around: [Around; 2], level: u32) -> Result<Id, Error> {
        let [has_first, has_second] = around.map(|it| it != [EMPTY; 4]);
        let may_have_cells = match self.operation {
            Operation::Unite | Operation::Differ => has_first || has_second,
            Operation::Intersect => has_first && has_second,
            Operation::Subtract => has_first,
        };
        if !may_have_cells {
            return Ok(EMPTY);
        } else if level == BLOCK_LEVEL {
            return self.leaf(around);
        } else if let Some(&id) = self.known.get(&(around, level)) {
            return Ok(id);
        }
        let [first, second] = [0, 1].map(|side| self.windows[side].quarters(around[side], level));
        let mut children = [EMPTY; 4];
        for (index, child) in children.iter_mut().enumerate() {
            *child = self.square([first[index], second[index]], level - 1)?;
        }
        let id = self.builder.branch(level, children)?;
        if self.known.len() == self.known.capacity() {
            tree::check_memory(4 * self.known.allocation_size() as u64)?;
            self.known.reserve(self.known.len().max(14));
        }
        self.known.insert((around, level), id);
        Ok(id)
    }

    // Out of line, so that the rows are not in each of up to a thousand frames of `square`.
    #[inline(never)]
    fn leaf(&mut self, around: [Around; 2]) -> Result<Id, Error> {
        let (mut cells, second) =
            (self.windows[0].block(around[0]), self.windows[1].block(around[1]));
        for (row, &other) in cells.iter_mut().zip(&second) {
            *row = self.operation.apply(*row, other);
        }
        self.builder.block(&cells)
    }
}

fn ends(bounds: &Bounds) -> [BigInt; 2] {
    [&bounds.x + &bounds.width, &bounds.y + &bounds.height]
}

fn overlap(a: &Bounds, b: &Bounds) -> Option<Bounds> {
    let ([a_right, a_bottom], [b_right, b_bottom]) = (ends(a), ends(b));
    let (x, y) = ((&a.x).max(&b.x).clone(), (&a.y).max(&b.y).clone());
    let (width, height) = (a_right.min(b_right) - &x, a_bottom.min(b_bottom) - &y);
    (width > 0.into() && height > 0.into()).then_some(Bounds { x, y, width, height })
}

/// The tree whose live cells are a rectangle of that size in its top-left corner.
fn solid(Bounds { width, height, .. }: &Bounds) -> Result<Tree, Error> {
    let last = [width - 1, height - 1];
    let top = (last[0].bits().max(last[1].bits()) as u32).max(BLOCK_LEVEL);
    // A level has four squares. Bit 0 of an index is for those with the last column, and bit 1 for
    // those with the last row.
    let (mut builder, mut squares) = (TreeBuilder::default(), [EMPTY; 4]);
    for (kind, square) in squares.iter_mut().enumerate() {
        let [columns, rows] = [0, 1].map(|axis| match kind >> axis & 1 {
            0 => tree::SIDE,
            _ => last[axis].low_bits(BLOCK_LEVEL) as usize + 1,
        });
        let row = |y: usize| if y < rows { low_mask(columns) as u32 } else { 0 };
        *square = builder.block(&core::array::from_fn(row))?;
    }
    for level in BLOCK_LEVEL..top {
        let below = squares;
        for (kind, square) in squares.iter_mut().enumerate() {
            let kind_of_half = |axis: usize, half: usize| {
                let last_half =
                    if kind >> axis & 1 == 1 { last[axis].bit(level).into() } else { 2 };
                (half <= last_half).then_some(usize::from(half == last_half) << axis)
            };
            let children = core::array::from_fn(|index| {
                let kinds = kind_of_half(0, index % 2).zip(kind_of_half(1, index / 2));
                kinds.map_or(EMPTY, |(column, row)| below[column | row])
            });
            *square = builder.branch(level + 1, children)?;
        }
    }
    Ok(builder.finish(squares[3], top))
}
