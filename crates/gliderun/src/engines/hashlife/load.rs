//! Replacing the pattern: by another engine's squares, or by another tree.

use hashbrown::HashMap;

use super::collect::Keep;
use super::node::{EMPTY, Id, LEAF};
use super::store::Store;
use super::table::Full;
use super::{HashLife, Tree};
use crate::base::error::Error;
use crate::base::leaf::Leaf;
use crate::base::quadtree::{BLOCK_LEVEL, SquareBuilder};

impl<L: Leaf> HashLife<L> {
    /// Replaces the pattern by the square of `level` that `build` makes, centred on the origin.
    /// Results stay while there is room, for any squares that recur.
    pub fn load(
        &mut self,
        level: u32,
        mut build: impl FnMut(&mut dyn SquareBuilder<L::Block>) -> Result<Id, Error>,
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

    /// As [`load`](Self::load), from a tree with any kind of leaf.
    pub fn load_tree<M: Leaf>(&mut self, tree: Tree<'_, M>) -> Result<(), Error> {
        self.load(tree.level, |builder| {
            convert(tree, tree.root, tree.level, builder, &mut HashMap::from_iter([(EMPTY, EMPTY)]))
        })
    }

    /// Adds a square, and grows the store if need be. It never collects, so ids stay valid.
    pub(super) fn insert(
        &mut self,
        add: impl Fn(&mut Store<L>) -> Result<Id, Full>,
    ) -> Result<Id, Error> {
        loop {
            if let Ok(id) = add(&mut self.store) {
                return Ok(id);
            } else if !self.store.grow(false) {
                return Err(Error::OutOfMemory { limit: self.limit });
            }
            self.store.rebuild(&mut || true);
        }
    }
}

impl<L: Leaf> SquareBuilder<L::Block> for HashLife<L> {
    fn block(&mut self, cells: &L::Block) -> Result<Id, Error> {
        self.insert(|store| part(store, cells, 0, 0, BLOCK_LEVEL))
    }

    fn branch(&mut self, _: u32, children: [Id; 4]) -> Result<Id, Error> {
        self.insert(|store| store.join(children))
    }
}

/// The square of `level` from `(x, y)` in `block`.
fn part<L: Leaf>(
    store: &mut Store<L>,
    block: &L::Block,
    x: usize,
    y: usize,
    level: u32,
) -> Result<Id, Full> {
    if level == L::LEVEL {
        return store.leaf(&L::cut_from(block, x, y));
    }
    let (half, mut children) = (1 << (level - 1), [EMPTY; 4]);
    for (index, child) in children.iter_mut().enumerate() {
        *child = part(store, block, x + index % 2 * half, y + index / 2 * half, level - 1)?;
    }
    store.join(children)
}

fn convert<M: Leaf, B: Leaf>(
    tree: Tree<'_, M>,
    id: Id,
    level: u32,
    builder: &mut dyn SquareBuilder<B>,
    copies: &mut HashMap<Id, Id>,
) -> Result<Id, Error> {
    if let Some(&copy) = copies.get(&id) {
        return Ok(copy);
    }
    let copy = if level == BLOCK_LEVEL {
        let block = tree.block(id);
        builder.block(&B::from_fn(|x, y| block.state(x, y)))?
    } else {
        let mut children = tree.arena.node(id).children;
        for child in &mut children {
            *child = convert(tree, *child, level - 1, builder, copies)?;
        }
        builder.branch(level, children)?
    };
    copies.insert(id, copy);
    Ok(copy)
}

/// The root of a copy of `tree` in `store`.
pub fn copy<L: Leaf>(store: &mut Store<L>, tree: Tree<'_, L>) -> Result<Id, Full> {
    fn visit<L: Leaf>(
        store: &mut Store<L>,
        tree: Tree<'_, L>,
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
