//! The base case of two states: four leaves on the vector kernel.

use std::boxed::Box;

use bytemuck::Zeroable;

use super::HashLife;
use super::hash::hash_leaf;
use super::leap::BaseCase;
use super::node::{EMPTY, Id};
use super::region::Region;
use super::store::Poll;
use super::table::{Full, Table};
use crate::base::error::Error;
use crate::base::leaf::Leaf;
use crate::base::quadtree::Block;
use crate::kernel::stencil::{Stencil, Triples};
use crate::kernel::{InstructionSet, Isa, StencilJob, square, stack};
use crate::resources::Resources;
use crate::rule::Rule;
use crate::rule::stored::StoredRule;

const LEAF_SIDE: usize = Block::SIDE;
/// Squares whose cache misses are waited for together.
const GROUP: usize = 16;

impl HashLife {
    /// Advances `2^exponent` generations, or none if `poll` says stop or there is an error. Cells
    /// outside `region` stay as they are, and count for nothing.
    pub fn leap(
        &mut self,
        rule: StoredRule,
        exponent: u32,
        region: Option<&Region>,
        resources: &Resources,
        poll: Poll<'_>,
    ) -> Result<bool, Error> {
        let instructions = self.instructions;
        let new_base = &|| Box::new(BitCase { rule, instructions }) as _;
        self.leap_with(new_base, exponent, region, resources, poll)
    }
}

struct BitCase {
    rule: StoredRule,
    instructions: InstructionSet,
}

impl BaseCase<Block> for BitCase {
    fn rule(&self) -> Rule {
        *self.rule.for_kernel()
    }

    fn starts_live(&self) -> bool {
        self.rule.inversions(0)[0]
    }

    fn centres(
        &mut self,
        table: &mut Table<'_, Block>,
        squares: &[[Id; 4]],
        generations: u32,
        centres: &mut [Id],
    ) -> Result<(), Full> {
        let job = Job { table, squares, rule: &self.rule, generations, centres };
        self.instructions.run_rule(self.rule.for_kernel(), job)
    }
}

struct Job<'a, 's> {
    table: &'a mut Table<'s, Block>,
    squares: &'a [[Id; 4]],
    rule: &'a StoredRule,
    generations: u32,
    centres: &'a mut [Id],
}

impl StencilJob for Job<'_, '_> {
    const TRIPLES: Triples = square::TRIPLES;
    type Output = Result<(), Full>;

    #[inline(always)]
    fn run<I: Isa, C: Stencil<I>>(self, isa: I, stencil: &C) -> Result<(), Full> {
        let Job { table, squares, rule, generations, centres } = self;
        let (mut leaves, mut hashes) = ([[0; LEAF_SIDE]; GROUP], [None; GROUP]);
        for (group, centres) in squares.chunks(GROUP).zip(centres.chunks_mut(GROUP)) {
            for &id in group.as_flattened() {
                table.prefetch_leaf(id);
            }
            let stacked = if generations == 0 { 0 } else { stack::share::<I, C>(group.len()) };
            let stacks = group[..stacked].chunks_exact(I::LANES);
            for (squares, leaves) in stacks.zip(leaves.chunks_exact_mut(I::LANES)) {
                centres_together(isa, stencil, rule, table, squares, generations, leaves);
            }
            for (index, &square) in group.iter().enumerate() {
                hashes[index] = None;
                if square != [EMPTY; 4] {
                    if index >= stacked {
                        leaves[index] = centre(isa, stencil, rule, table, square, generations);
                    }
                    hashes[index] = hash_leaf(&leaves[index]);
                    table.prefetch_slot(hashes[index].unwrap_or(0));
                }
            }
            for (index, centre) in centres.iter_mut().enumerate() {
                *centre = table.add_leaf(&leaves[index], hashes[index])?;
            }
        }
        Ok(())
    }
}

/// The centres of a square for each lane.
#[inline(always)]
fn centres_together<I: Isa, C: Stencil<I>>(
    isa: I,
    stencil: &C,
    rule: &StoredRule,
    table: &Table<'_, Block>,
    squares: &[[Id; 4]],
    generations: u32,
    centres: &mut [Block],
) {
    // Two rows of a leaf travel in one word.
    const PAIRS: usize = LEAF_SIDE / 2;
    let mut words = [[I::Words::zeroed(); PAIRS]; 4];
    for (lane, square) in squares[..I::LANES].iter().enumerate() {
        for (words, &id) in words.iter_mut().zip(square) {
            for (words, &[upper, lower]) in words.iter_mut().zip(table.leaf(id).as_chunks().0) {
                words.as_mut()[lane] = u64::from(upper) | u64::from(lower) << 32;
            }
        }
    }
    let (mut rows, low) = ([isa.splat(0); 64], isa.splat(u32::MAX.into()));
    for (rows, [west, east]) in rows.chunks_exact_mut(LEAF_SIDE).zip(words.as_chunks().0) {
        for (index, pair) in rows.as_chunks_mut().0.iter_mut().enumerate() {
            let (west, east) = (isa.load(&west[index]), isa.load(&east[index]));
            *pair = [west & low | east << 32, west >> 32 | east & !low];
        }
    }
    stack::advance(isa, stencil, rule, &mut rows, generations);
    for (words, &[upper, lower]) in words[0].iter_mut().zip(rows[PAIRS..].as_chunks().0) {
        *words = isa.to_words(upper >> 16 & low | lower << 16 & !low);
    }
    for (lane, centre) in centres[..I::LANES].iter_mut().enumerate() {
        for (pair, words) in centre.as_chunks_mut().0.iter_mut().zip(&words[0]) {
            let word = words.as_ref()[lane];
            *pair = [word as u32, (word >> 32) as u32];
        }
    }
}

#[inline(always)]
fn centre<I: Isa, C: Stencil<I>>(
    isa: I,
    stencil: &C,
    rule: &StoredRule,
    table: &Table<'_, Block>,
    leaves: [Id; 4],
    generations: u32,
) -> Block {
    let mut rows = [0; 2 * LEAF_SIDE];
    for (half, rows) in rows.chunks_exact_mut(LEAF_SIDE).enumerate() {
        let (west, east) = (table.leaf(leaves[2 * half]), table.leaf(leaves[2 * half + 1]));
        for y in 0..LEAF_SIDE {
            rows[y] = u64::from(west[y]) | u64::from(east[y]) << LEAF_SIDE;
        }
    }
    if generations > 0 {
        let mut window = square::load(isa, &rows);
        square::advance(isa, stencil, rule, &mut window, generations);
        square::store(isa, &window, &mut rows);
    }
    let mut centre = [0; LEAF_SIDE];
    for y in 0..LEAF_SIDE {
        centre[y] = (rows[LEAF_SIDE / 2 + y] >> (LEAF_SIDE / 2)) as u32;
    }
    centre
}
