//! A pattern as a list of shared squares.

use std::vec::Vec;

use crate::base::error::Error;

/// A pattern as a list of shared squares, as a macrocell file holds it: how a pattern too large
/// to list cell by cell enters and leaves a [`Universe`](crate::Universe).
///
/// Nodes are numbered from 1, 0 stands for an empty square, and the last node is the root.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Quadtree {
    nodes: Vec<QuadNode>,
}

/// One square of a [`Quadtree`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum QuadNode {
    /// 8x8 cells, which is level 3. Bit `8 * y + x` is the cell at `(x, y)`.
    Leaf(u64),
    /// A square of side `2^level`.
    Branch {
        /// From 4 to [`Quadtree::MAX_LEVEL`].
        level: u32,
        /// The numbers of its north-west, north-east, south-west and south-east quarters.
        children: [u32; 4],
    },
}

impl QuadNode {
    fn level(self) -> u32 {
        match self {
            QuadNode::Leaf(_) => 3,
            QuadNode::Branch { level, .. } => level,
        }
    }
}

impl Quadtree {
    /// The highest level of a node, here and in HashLife.
    pub const MAX_LEVEL: u32 = 1024;

    /// An empty pattern.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a node and returns its number.
    ///
    /// # Errors
    ///
    /// The level is out of range, or a child is not an earlier node of the level below.
    pub fn push(&mut self, node: QuadNode) -> Result<u32, Error> {
        if let QuadNode::Branch { level, children } = node {
            if !(4..=Self::MAX_LEVEL).contains(&level) {
                return Err(Error::Invalid { cause: "a node's level must be from 4 to 1024" });
            }
            for child in children.into_iter().filter(|&child| child != 0) {
                let Some(child) = self.nodes.get(child as usize - 1) else {
                    return Err(Error::Invalid { cause: "a node refers to one not yet defined" });
                };
                if child.level() != level - 1 {
                    return Err(Error::Invalid {
                        cause: "a node's child is not of the level below it",
                    });
                }
            }
        }
        let number = u32::try_from(self.nodes.len() + 1)
            .map_err(|_| Error::TooLarge { limit: "a quadtree has fewer than 2^32 nodes" })?;
        self.nodes.push(node);
        Ok(number)
    }

    /// The nodes; number `n` is at index `n - 1`.
    pub fn nodes(&self) -> &[QuadNode] {
        &self.nodes
    }

    /// The level of the root; 4 if there is none.
    pub fn level(&self) -> u32 {
        self.nodes.last().map_or(4, |root| root.level())
    }
}
