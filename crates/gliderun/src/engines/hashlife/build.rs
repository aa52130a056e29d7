//! Bringing cells into the tree.

use std::vec::Vec;

use hashbrown::HashMap;

use super::arena::{EMPTY, Id, LEAF, LEAF_LEVEL, LEAF_SIDE, Leaf};
use super::store::{Full, Store};
use super::{HashLife, MIN_LEVEL, TOO_WIDE, Tree};
use crate::base::big_int::BigInt;
use crate::base::error::Error;
use crate::base::geometry::Word;
use crate::base::quadtree::{QuadNode, Quadtree};

impl HashLife {
    /// Replaces the pattern by the cells of `words`. Results stay, for any squares that recur.
    pub fn load_words(&mut self, words: impl Iterator<Item = Word>) -> Result<(), Error> {
        let mut leaves: HashMap<(i64, i64), Leaf> = HashMap::new();
        for Word { x, y, bits } in words {
            let pieces = u128::from(bits) << x.rem_euclid(LEAF_SIDE as i64);
            for piece in 0..3 {
                let cells = (pieces >> (piece * LEAF_SIDE)) as u32;
                if cells != 0 {
                    let place = ((x >> LEAF_LEVEL) + piece as i64, y >> LEAF_LEVEL);
                    leaves.entry(place).or_default()[y.rem_euclid(LEAF_SIDE as i64) as usize] |=
                        cells;
                }
            }
        }
        self.root = EMPTY;
        self.edit(|store, _, _| assemble(store, &leaves))
    }

    /// Replaces the pattern by `tree`, and returns where its top-left cell then lies on each axis.
    pub fn load_quadtree(&mut self, tree: &Quadtree) -> Result<BigInt, Error> {
        let level = tree.level().max(MIN_LEVEL);
        self.edit(|store, _, _| Ok((import(store, tree)?, level)))?;
        Ok(-BigInt::power_of_two(level - 1))
    }

    pub fn set(&mut self, x: &BigInt, y: &BigInt, live: bool) -> Result<(), Error> {
        let needed = x.bits().max(y.bits()) + 1;
        if needed > Quadtree::MAX_LEVEL.into() {
            return Err(TOO_WIDE);
        }
        self.edit(|store, root, level| {
            let new_level = level.max(needed as u32);
            let root = padded(store, root, new_level - level)?;
            let half = BigInt::power_of_two(new_level - 1);
            Ok((with_cell(store, root, new_level, [&(x + &half), &(y + &half)], live)?, new_level))
        })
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

fn with_cell(
    store: &mut Store,
    id: Id,
    level: u32,
    [x, y]: [&BigInt; 2],
    live: bool,
) -> Result<Id, Full> {
    if level == LEAF_LEVEL {
        let mut leaf = *store.arena.leaf(id);
        let (row, column) = (&mut leaf[y.low_bits(level) as usize], x.low_bits(level));
        *row = *row & !(1 << column) | u32::from(live) << column;
        return store.leaf(&leaf);
    }
    let mut children = store.arena.node(id).children;
    let quarter = 2 * usize::from(y.bit(level - 1)) + usize::from(x.bit(level - 1));
    children[quarter] = with_cell(store, children[quarter], level - 1, [x, y], live)?;
    store.join(children)
}

/// The root and level of a tree with `leaves` at their places.
fn assemble(store: &mut Store, leaves: &HashMap<(i64, i64), Leaf>) -> Result<(Id, u32), Full> {
    let mut squares = (leaves.iter().map(|(&place, leaf)| Ok((place, store.leaf(leaf)?))))
        .collect::<Result<Vec<_>, Full>>()?;
    let mut level = LEAF_LEVEL;
    while squares.iter().any(|&((x, y), _)| !(-1..=0).contains(&x) || !(-1..=0).contains(&y)) {
        let mut parents: HashMap<(i64, i64), [Id; 4]> = HashMap::new();
        for ((x, y), id) in squares {
            parents.entry((x >> 1, y >> 1)).or_default()[(2 * (y & 1) + (x & 1)) as usize] = id;
        }
        squares = (parents.into_iter().map(|(place, children)| Ok((place, store.join(children)?))))
            .collect::<Result<_, Full>>()?;
        level += 1;
    }
    let mut quarters = [EMPTY; 4];
    for ((x, y), id) in squares {
        quarters[(2 * (y + 1) + x + 1) as usize] = id;
    }
    Ok((store.join(quarters)?, level + 1))
}

fn import(store: &mut Store, tree: &Quadtree) -> Result<Id, Full> {
    fn paint(tree: &Quadtree, number: u32, leaf: &mut Leaf, x: usize, y: usize) {
        match number.checked_sub(1).map(|index| tree.nodes()[index as usize]) {
            None => {}
            Some(QuadNode::Leaf(cells)) => {
                for (row, byte) in leaf[y..].iter_mut().zip(cells.to_le_bytes()) {
                    *row |= u32::from(byte) << x;
                }
            }
            Some(QuadNode::Branch { level, children }) => {
                for (index, child) in children.into_iter().enumerate() {
                    let half = 1 << (level - 1);
                    paint(tree, child, leaf, x + index % 2 * half, y + index / 2 * half);
                }
            }
        }
    }
    let leaf_of = |store: &mut Store, number: usize| -> Result<Id, Full> {
        let mut leaf = [0; LEAF_SIDE];
        paint(tree, number as u32, &mut leaf, 0, 0);
        store.leaf(&leaf)
    };
    if tree.level() < MIN_LEVEL {
        let corner = leaf_of(store, tree.nodes().len())?;
        return store.join([corner, EMPTY, EMPTY, EMPTY]);
    }
    let mut ids = Vec::from([EMPTY]);
    for node in tree.nodes() {
        ids.push(match *node {
            QuadNode::Branch { level: LEAF_LEVEL, .. } => leaf_of(store, ids.len())?,
            QuadNode::Branch { level: MIN_LEVEL.., children } => {
                store.join(children.map(|child| ids[child as usize]))?
            }
            _ => EMPTY,
        });
    }
    Ok(ids[ids.len() - 1])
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
