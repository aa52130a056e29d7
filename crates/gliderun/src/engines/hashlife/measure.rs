//! Population and bounds, in time that follows the distinct squares and not the cells.

use core::ops::Add;
use std::vec::Vec;

use hashbrown::HashMap;

use super::Tree;
use super::arena::{EMPTY, Id, LEAF, LEAF_LEVEL, Leaf};
use crate::base::big_int::BigInt;
use crate::base::geometry::Bounds;

impl Tree<'_> {
    pub fn population(self) -> BigInt {
        let cells = |leaf: &Leaf| -> u32 { leaf.iter().map(|row| row.count_ones()).sum() };
        if self.level < 64 {
            self.total(self.root, &|leaf| u128::from(cells(leaf)), &mut HashMap::new()).into()
        } else {
            self.total(self.root, &|leaf| BigInt::from(cells(leaf)), &mut HashMap::new())
        }
    }

    /// How many 32x32 squares have live cells, counting each repeat.
    pub fn occupied_leaves(self) -> f64 {
        self.total(self.root, &|_| 1.0, &mut HashMap::new())
    }

    /// The sum of `value` over the occupied leaves in square `id`.
    fn total<T>(self, id: Id, value: &impl Fn(&Leaf) -> T, known: &mut HashMap<Id, T>) -> T
    where
        T: Add<Output = T> + Clone + Default,
    {
        if id == EMPTY {
            return T::default();
        } else if id & LEAF != 0 {
            return value(self.arena.leaf(id));
        } else if let Some(total) = known.get(&id) {
            return total.clone();
        }
        let mut total = T::default();
        for child in self.arena.node(id).children {
            total = total + self.total(child, value, known);
        }
        known.insert(id, total.clone());
        total
    }

    pub fn bounds(self) -> Option<Bounds> {
        let corner = |far| [false, true].map(|vertical| self.extreme(vertical, far));
        (self.root != EMPTY).then(|| Bounds::between(corner(false), corner(true)))
    }

    /// The lowest or, if `far`, the highest x or y of a live cell.
    fn extreme(self, vertical: bool, far: bool) -> BigInt {
        // The distinct occupied squares of the outermost occupied column or row of each level.
        let mut squares = Vec::from([self.root]);
        let mut position = BigInt::default();
        for _ in LEAF_LEVEL..self.level {
            let halves = |second: bool| -> Vec<Id> {
                let (first, step) = if vertical { (2, 1) } else { (1, 2) };
                let first = first * usize::from(second);
                let children = squares.iter().map(|&id| self.arena.node(id).children);
                let halves =
                    children.flat_map(|children| [children[first], children[first + step]]);
                halves.filter(|&id| id != EMPTY).collect()
            };
            let outer = halves(far);
            position = (position << 1) + u8::from(far != outer.is_empty());
            squares = if outer.is_empty() { halves(!far) } else { outer };
            squares.sort_unstable();
            squares.dedup();
        }
        let rows = squares.iter().flat_map(|&id| self.arena.leaf(id).iter().enumerate());
        let occupied = rows
            .fold(0, |all, (y, &row)| all | if vertical { u32::from(row != 0) << y } else { row });
        let within = if far { occupied.ilog2() } else { occupied.trailing_zeros() };
        (position << LEAF_LEVEL) + within - BigInt::power_of_two(self.level - 1)
    }
}
