//! Bringing cells into the tree.

use hashbrown::HashMap;

use super::arena::{EMPTY, Id, LEAF, LEAF_LEVEL, LEAF_SIDE, Leaf};
use super::collect::Keep;
use super::store::{Full, Store};
use super::{HashLife, TOO_WIDE, Tree};
use crate::base::big_int::BigInt;
use crate::base::error::Error;
use crate::base::quadtree::{Quadtree, SquareBuilder};

impl HashLife {
    /// Replaces the pattern by the square of `level` that `build` makes, centred on the origin.
    /// Results stay while there is room, for any squares that recur.
    pub fn load(
        &mut self,
        level: u32,
        mut build: impl FnMut(&mut dyn SquareBuilder) -> Result<Id, Error>,
    ) -> Result<(), Error> {
        (self.root, self.level) = (EMPTY, level);
        let was_new = self.squares() == 2;
        self.prepare(self.results_for.unwrap_or_default(), &mut || true);
        self.root = match build(self) {
            Err(_) if !was_new => {
                self.collect(Keep::Nothing, &mut || true);
                self.store.rebuild(&mut || true);
                build(self)?
            }
            root => root?,
        };
        Ok(())
    }

    /// Adds a square, and grows the store if need be. It never collects, so ids stay valid.
    fn insert(&mut self, add: impl Fn(&mut Store) -> Result<Id, Full>) -> Result<Id, Error> {
        loop {
            if let Ok(id) = add(&mut self.store) {
                return Ok(id);
            } else if !self.store.grow() {
                return Err(Error::OutOfMemory { limit: self.limit });
            }
            self.store.rebuild(&mut || true);
        }
    }

    /// Makes the cell at `(x + i, y)` live or dead for each set bit `i` of `bits`.
    pub fn set(&mut self, x: &BigInt, y: &BigInt, bits: u64, live: bool) -> Result<(), Error> {
        let (offset, mut pieces) = (x.low_bits(LEAF_LEVEL), u128::from(bits));
        pieces <<= offset;
        let mut x = x - BigInt::from(offset);
        while pieces != 0 {
            if pieces as u32 != 0 {
                self.set_in_leaf(&x, y, pieces as u32, live)?;
            }
            pieces >>= LEAF_SIDE;
            x.add_u64(LEAF_SIDE as u64);
        }
        Ok(())
    }

    fn set_in_leaf(&mut self, x: &BigInt, y: &BigInt, bits: u32, live: bool) -> Result<(), Error> {
        let needed = x.bits().max(y.bits()) + 1;
        if needed > Quadtree::MAX_LEVEL.into() {
            return Err(TOO_WIDE);
        }
        self.edit(|store, root, level| {
            let new_level = level.max(needed as u32);
            let root = padded(store, root, new_level - level)?;
            let half = BigInt::power_of_two(new_level - 1);
            let place = [&(x + &half), &(y + &half)];
            Ok((with_row(store, root, new_level, place, bits, live)?, new_level))
        })
    }
}

impl SquareBuilder for HashLife {
    fn block(&mut self, cells: &Leaf) -> Result<Id, Error> {
        self.insert(|store| store.leaf(cells))
    }

    fn branch(&mut self, _: u32, children: [Id; 4]) -> Result<Id, Error> {
        self.insert(|store| store.join(children))
    }
}

/// `root` with `levels` empty borders around it.
pub fn padded(store: &mut Store, root: Id, levels: u32) -> Result<Id, Full> {
    let mut quarters = store.arena.node(root).children;
    for _ in 0..levels {
        for (index, quarter) in quarters.iter_mut().enumerate() {
            let mut children = [EMPTY; 4];
            children[3 - index] = *quarter;
            *quarter = store.join(children)?;
        }
    }
    store.join(quarters)
}

fn with_row(
    store: &mut Store,
    id: Id,
    level: u32,
    [x, y]: [&BigInt; 2],
    bits: u32,
    live: bool,
) -> Result<Id, Full> {
    if level == LEAF_LEVEL {
        let mut leaf = *store.arena.leaf(id);
        let row = &mut leaf[y.low_bits(level) as usize];
        *row = if live { *row | bits } else { *row & !bits };
        return store.leaf(&leaf);
    }
    let mut children = store.arena.node(id).children;
    let quarter = 2 * usize::from(y.bit(level - 1)) + usize::from(x.bit(level - 1));
    children[quarter] = with_row(store, children[quarter], level - 1, [x, y], bits, live)?;
    store.join(children)
}

/// The root of a copy of `tree` in `store`.
pub fn copy(store: &mut Store, tree: Tree<'_>) -> Result<Id, Full> {
    fn visit(
        store: &mut Store,
        tree: Tree<'_>,
        id: Id,
        copies: &mut HashMap<Id, Id>,
    ) -> Result<Id, Full> {
        if let Some(&copy) = copies.get(&id) {
            return Ok(copy);
        }
        let copy = if id & LEAF != 0 {
            store.leaf(tree.arena.leaf(id))?
        } else {
            let mut children = tree.arena.node(id).children;
            for child in &mut children {
                *child = visit(store, tree, *child, copies)?;
            }
            store.join(children)?
        };
        copies.insert(id, copy);
        Ok(copy)
    }
    visit(store, tree, tree.root, &mut HashMap::from_iter([(EMPTY, EMPTY)]))
}
