//! The base case: four leaves on the vector kernel.

use super::arena::{EMPTY, Id, LEAF_SIDE, Leaf};
use super::store::{Full, Store, hash_leaf};
use crate::kernel::stencil::{Stencil, Triples};
use crate::kernel::{Isa, StencilJob, square};
use crate::rule::stored::StoredRule;

/// Squares whose cache misses are waited for together.
const GROUP: usize = 8;

/// Appends to `centres` the central leaf of each 2x2 leaves, after up to 16 `generations`.
pub struct BaseCase<'a> {
    pub store: &'a mut Store,
    pub squares: &'a [[Id; 4]],
    pub rule: &'a StoredRule,
    pub generations: u32,
    pub centres: &'a mut std::vec::Vec<Id>,
}

impl StencilJob for BaseCase<'_> {
    const TRIPLES: Triples = square::TRIPLES;
    type Output = Result<(), Full>;

    #[inline(always)]
    fn run<I: Isa, C: Stencil<I>>(self, isa: I, stencil: &C) -> Result<(), Full> {
        let BaseCase { store, squares, rule, generations, centres } = self;
        let (mut leaves, mut hashes) = ([[0; LEAF_SIDE]; GROUP], [None; GROUP]);
        for group in squares.chunks(GROUP) {
            for &id in group.as_flattened() {
                store.arena.prefetch_leaf(id);
            }
            for (index, &square) in group.iter().enumerate() {
                hashes[index] = None;
                if square != [EMPTY; 4] {
                    leaves[index] = centre(isa, stencil, rule, store, square, generations);
                    hashes[index] = hash_leaf(&leaves[index]);
                    store.prefetch_slot(hashes[index].unwrap_or(0));
                }
            }
            for index in 0..group.len() {
                centres.push(store.leaf_hashed(&leaves[index], hashes[index])?);
            }
        }
        Ok(())
    }
}

#[inline(always)]
fn centre<I: Isa, C: Stencil<I>>(
    isa: I,
    stencil: &C,
    rule: &StoredRule,
    store: &Store,
    leaves: [Id; 4],
    generations: u32,
) -> Leaf {
    let mut rows = [0; 2 * LEAF_SIDE];
    for (half, rows) in rows.chunks_exact_mut(LEAF_SIDE).enumerate() {
        let (west, east) =
            (store.arena.leaf(leaves[2 * half]), store.arena.leaf(leaves[2 * half + 1]));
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
