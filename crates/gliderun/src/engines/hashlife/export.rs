//! Writing the pattern as a [`Quadtree`] around any centre, without expanding it.

use hashbrown::HashMap;

use super::arena::{EMPTY, Id, LEAF_LEVEL, LEAF_SIDE, Leaf};
use super::leap::{block, sixteen};
use super::{TOO_WIDE, Tree};
use crate::base::big_int::BigInt;
use crate::base::error::Error;
use crate::base::quadtree::{QuadNode, Quadtree};

/// About what a node costs here, in the output and in the tables.
const NODE_BYTES: u64 = 80;

impl Tree<'_> {
    /// The south-east quarter of the result's root starts at `(x, y)`.
    pub fn export(self, x: &BigInt, y: &BigInt, limit: u64) -> Result<Quadtree, Error> {
        let Some(bounds) = self.bounds() else { return Ok(Quadtree::new()) };
        let (left, top) = (&bounds.x - x, &bounds.y - y);
        let reach = [&left + &bounds.width - 1, &top + &bounds.height - 1, -left - 1, -top - 1];
        let level = reach.iter().max().map_or(0, BigInt::bits).max(LEAF_LEVEL.into()) + 1;
        if level > Quadtree::MAX_LEVEL.into() {
            return Err(TOO_WIDE);
        }
        let level = level as u32;
        let corner = [x, y].map(|centre| centre - BigInt::power_of_two(level - 1));
        let around = self.block_at(level, &corner[0], &corner[1]);
        let aligned_up_to =
            corner.each_ref().map(|at| (0..level).take_while(|&bit| !at.bit(bit)).count() as u32);
        let (known, numbers) = (HashMap::new(), HashMap::new());
        let mut export = Export {
            tree: self,
            corner,
            aligned_up_to,
            limit,
            known,
            numbers,
            output: Quadtree::new(),
        };
        export.square(around, level)?;
        Ok(export.output)
    }
}

struct Export<'a> {
    tree: Tree<'a>,
    /// The output's top-left cell. At each level, all its squares are offset alike from ours.
    corner: [BigInt; 2],
    /// For each axis, the highest level at which that offset is zero.
    aligned_up_to: [u32; 2],
    limit: u64,
    known: HashMap<([Id; 4], u32), u32>,
    numbers: HashMap<QuadNode, u32>,
    output: Quadtree,
}

impl Export<'_> {
    /// The number of the output square of `level` that lies across the 2x2 squares `around`.
    fn square(&mut self, mut around: [Id; 4], level: u32) -> Result<u32, Error> {
        if level <= self.aligned_up_to[0] {
            (around[1], around[3]) = (EMPTY, EMPTY);
        }
        if level <= self.aligned_up_to[1] {
            (around[2], around[3]) = (EMPTY, EMPTY);
        }
        if around == [EMPTY; 4] {
            return Ok(0);
        } else if let Some(&number) = self.known.get(&(around, level)) {
            return Ok(number);
        }
        let number = if level == LEAF_LEVEL {
            let [x, y] = self.corner.each_ref().map(|at| at.low_bits(level) as usize);
            let leaves = around.map(|id| self.tree.arena.leaf(id));
            let cells: Leaf = core::array::from_fn(|row| {
                let (half, row) = ((y + row) / LEAF_SIDE, (y + row) % LEAF_SIDE);
                let (west, east) = (leaves[2 * half][row], leaves[2 * half + 1][row]);
                ((u64::from(west) | u64::from(east) << LEAF_SIDE) >> x) as u32
            });
            self.part_of_leaf(&cells, 0, 0, level)?
        } else {
            let quarters = sixteen(around.map(|id| self.tree.children(id, level)));
            let [x, y] = self.corner.each_ref().map(|at| usize::from(at.bit(level - 1)));
            let mut children = [0; 4];
            for (index, child) in children.iter_mut().enumerate() {
                *child =
                    self.square(block(&quarters, 4, x + index % 2, y + index / 2), level - 1)?;
            }
            self.number(QuadNode::Branch { level, children })?
        };
        if (self.known.len() + self.numbers.len()) as u64 * NODE_BYTES > self.limit {
            return Err(Error::OutOfMemory { limit: self.limit });
        }
        self.known.insert((around, level), number);
        Ok(number)
    }

    fn part_of_leaf(&mut self, cells: &Leaf, x: usize, y: usize, level: u32) -> Result<u32, Error> {
        if level == 3 {
            let rows = core::array::from_fn(|row| (cells[y + row] >> x) as u8);
            return self.number(QuadNode::Leaf(u64::from_le_bytes(rows)));
        }
        let (half, mut children) = (1 << (level - 1), [0; 4]);
        for (index, child) in children.iter_mut().enumerate() {
            *child =
                self.part_of_leaf(cells, x + index % 2 * half, y + index / 2 * half, level - 1)?;
        }
        self.number(QuadNode::Branch { level, children })
    }

    fn number(&mut self, node: QuadNode) -> Result<u32, Error> {
        if matches!(node, QuadNode::Leaf(0) | QuadNode::Branch { children: [0, 0, 0, 0], .. }) {
            return Ok(0);
        } else if let Some(&number) = self.numbers.get(&node) {
            return Ok(number);
        }
        let number = self.output.push(node)?;
        self.numbers.insert(node, number);
        Ok(number)
    }
}
