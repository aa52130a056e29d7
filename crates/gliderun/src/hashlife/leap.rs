//! The recursion: a square's central quarter, a power of two generations on.

use std::vec::Vec;

use super::arena::{EMPTY, Id, LEAF_LEVEL, LEAF_SIDE, Leaf};
use super::store::{Full, Poll, Store, hash_children};
use crate::Rule;
use crate::kernel::circuit::Circuit;
use crate::kernel::{InstructionSet, Isa, RuleJob, square};

/// Why a leap unwound. Results stay in the store, so starting again soon reaches the same place.
pub enum Interrupt {
    Full,
    Stopped,
}

impl From<Full> for Interrupt {
    fn from(_: Full) -> Self {
        Interrupt::Full
    }
}

/// Counts the recursive calls, and from them the time in nodes' `used`.
#[derive(Clone, Copy)]
pub struct Clock {
    calls: u64,
    shift: u32,
}

impl Clock {
    /// A clock that ticks some tens of times while an arena of `bytes` fills.
    pub fn new(bytes: usize) -> Self {
        Clock { calls: 0, shift: (bytes / 16384).max(1).ilog2() }
    }

    #[inline(always)]
    pub fn now(self) -> u16 {
        (self.calls >> self.shift) as u16
    }
}

pub struct Leap<'a> {
    pub store: &'a mut Store,
    pub clock: &'a mut Clock,
    pub rule: Rule,
    pub instructions: InstructionSet,
    /// The leap is `2^exponent` generations.
    pub exponent: u32,
    pub poll: Poll<'a>,
    /// After an interrupt, the nodes whose results the unwound calls had or wanted.
    pub unfinished: &'a mut Vec<Id>,
}

/// The 2x2 entries from `(x, y)` of a square array `width` wide.
#[inline(always)]
pub fn block(ids: &[Id], width: usize, x: usize, y: usize) -> [Id; 4] {
    let first = y * width + x;
    [ids[first], ids[first + 1], ids[first + width], ids[first + width + 1]]
}

/// The 4x4 quarters, in reading order, of 2x2 squares.
#[inline(always)]
pub fn sixteen([nw, ne, sw, se]: [[Id; 4]; 4]) -> [Id; 16] {
    [
        nw[0], nw[1], ne[0], ne[1], nw[2], nw[3], ne[2], ne[3], //
        sw[0], sw[1], se[0], se[1], sw[2], sw[3], se[2], se[3],
    ]
}

impl Leap<'_> {
    /// The centre of node `id`, after the leap or after `2^(level - 2)` generations if fewer.
    #[inline(always)]
    pub fn result(&mut self, id: Id, level: u32) -> Result<Id, Interrupt> {
        if id == EMPTY {
            return Ok(EMPTY);
        }
        let exponent = self.exponent.min(level - 2);
        let node = self.store.arena.node_mut(id);
        node.used = self.clock.now();
        if node.leap == exponent as u16 + 1 {
            return Ok(node.result);
        }
        let children = node.children;
        let result = if level == LEAF_LEVEL + 1 {
            self.base(children, 1 << exponent)?
        } else {
            self.compute(children, level)?
        };
        let node = self.store.arena.node_mut(id);
        (node.result, node.leap) = (result, exponent as u16 + 1);
        Ok(result)
    }

    #[inline(never)]
    fn compute(&mut self, children: [Id; 4], level: u32) -> Result<Id, Interrupt> {
        self.clock.calls += 1;
        if self.clock.calls.is_multiple_of(256) && !(self.poll)() {
            return Err(Interrupt::Stopped);
        }
        let mut parts = [EMPTY; 13];
        let result = self.compute_parts(children, level, &mut parts);
        if result.is_err() {
            self.unfinished.extend(parts);
        }
        result
    }

    /// `parts` takes the nine overlapping half-size squares, then the four made of their results.
    #[inline(always)]
    fn compute_parts(
        &mut self,
        children: [Id; 4],
        level: u32,
        parts: &mut [Id; 13],
    ) -> Result<Id, Interrupt> {
        [parts[0], parts[2], parts[6], parts[8]] = children;
        let quarters = sixteen(children.map(|child| self.store.arena.node(child).children));
        let between = [1, 3, 4, 5, 7];
        let wanted = between.map(|part| block(&quarters, 4, part % 3, part / 3));
        self.join_all(wanted, |index, id| parts[between[index]] = id)?;
        let mut halfway = [EMPTY; 9];
        for (result, &part) in halfway.iter_mut().zip(&*parts) {
            *result = self.result(part, level - 1)?;
        }

        let blocks = [0, 1, 2, 3].map(|quarter| block(&halfway, 3, quarter % 2, quarter / 2));
        let mut centre = [EMPTY; 4];
        if self.exponent >= level - 2 {
            self.join_all(blocks, |index, id| parts[9 + index] = id)?;
            for (result, &part) in centre.iter_mut().zip(&parts[9..]) {
                *result = self.result(part, level - 1)?;
            }
        } else {
            for (result, block) in centre.iter_mut().zip(blocks) {
                *result = if level - 2 == LEAF_LEVEL {
                    self.base(block, 0)?
                } else {
                    let inner =
                        [0, 1, 2, 3].map(|i| self.store.arena.node(block[i]).children[3 - i]);
                    self.store.join(inner)?
                };
            }
        }
        Ok(self.store.join(centre)?)
    }

    /// Joins several squares, waiting for their cache misses all at once.
    #[inline(always)]
    fn join_all<const N: usize>(
        &mut self,
        squares: [[Id; 4]; N],
        mut found: impl FnMut(usize, Id),
    ) -> Result<(), Full> {
        let hashes = squares.map(hash_children);
        for hash in hashes {
            self.store.prefetch_slot(hash);
        }
        for index in 0..N {
            found(index, self.store.join_hashed(squares[index], hashes[index])?);
        }
        Ok(())
    }

    /// The central leaf of four, after up to 16 `generations`.
    #[inline(never)]
    fn base(&mut self, leaves: [Id; 4], generations: u32) -> Result<Id, Full> {
        if leaves == [EMPTY; 4] {
            return Ok(EMPTY);
        }
        let job = Base { store: self.store, leaves, generations };
        self.instructions.run_rule(self.rule, job)
    }
}

struct Base<'a> {
    store: &'a mut Store,
    leaves: [Id; 4],
    generations: u32,
}

impl RuleJob for Base<'_> {
    type Output = Result<Id, Full>;

    #[inline(always)]
    fn run<I: Isa, C: Circuit<I>>(self, isa: I, circuit: &C) -> Result<Id, Full> {
        let mut rows = [0; 2 * LEAF_SIDE];
        for (half, rows) in rows.chunks_exact_mut(LEAF_SIDE).enumerate() {
            let west = self.store.arena.leaf(self.leaves[2 * half]);
            let east = self.store.arena.leaf(self.leaves[2 * half + 1]);
            for y in 0..LEAF_SIDE {
                rows[y] = u64::from(west[y]) | u64::from(east[y]) << LEAF_SIDE;
            }
        }
        let mut window = isa.blank_square();
        for (index, vector) in window.as_mut().iter_mut().enumerate() {
            *vector = isa.load_slice(&rows[index * I::LANES..]);
        }
        square::advance(isa, circuit, &mut window, self.generations);
        for (index, &vector) in window.as_ref().iter().enumerate() {
            isa.store_slice(vector, &mut rows[index * I::LANES..]);
        }
        let mut centre: Leaf = [0; LEAF_SIDE];
        for y in 0..LEAF_SIDE {
            centre[y] = (rows[LEAF_SIDE / 2 + y] >> (LEAF_SIDE / 2)) as u32;
        }
        self.store.leaf(&centre)
    }
}
