//! The kernel for as many squares of 64x64 cells as a vector has lanes.
//!
//! Vector `y` has row `y` of each. So no row moves between lanes, and unlike the kernel for one
//! [`square`](super::square), each generation leaves out the rows that are spoiled.

use super::square::{invert_if, triple};
use super::stencil::Stencil;
use super::vector::Isa;
use crate::rule::stored::StoredRule;

pub type Stack<I> = [<I as Isa>::Vector; 64];

/// How many of `count` squares should go through this kernel, and not one at a time.
#[inline(always)]
pub fn share<I: Isa, S: Stencil<I>>(count: usize) -> usize {
    if S::IS_CALL { 0 } else { count - count % I::LANES }
}

/// Advances by up to 31 `generations`. `stencil` is that of `rule`.
#[inline(always)]
pub fn advance<I: Isa, S: Stencil<I>>(
    isa: I,
    stencil: &S,
    rule: &StoredRule,
    rows: &mut Stack<I>,
    generations: u32,
) {
    let [before, after] = rule.inversions(generations);
    invert_if::<I>(before, rows);
    for spoiled in 0..generations as usize {
        let pairs = rows[spoiled..64 - spoiled].as_chunks_mut().0;
        let Some(([first, second], rest)) = pairs.split_first_mut() else { break };
        let (mut above, mut own, mut target) = (triple(isa, *first), triple(isa, *second), second);
        for [third, fourth] in rest {
            let below = triple(isa, *third);
            *target = stencil.next(isa, [above, own, below]);
            let last = triple(isa, *fourth);
            *third = stencil.next(isa, [own, below, last]);
            (above, own, target) = (below, last, fourth);
        }
    }
    invert_if::<I>(after, rows);
}

/// Turns vectors of consecutive rows into a stack, or back. Before, vector `n * LANES + k` is the
/// `n`th of square `k`.
#[inline(always)]
pub fn transpose<I: Isa>(isa: I, vectors: &mut [I::Vector]) {
    for block in vectors.chunks_exact_mut(I::LANES) {
        for _ in 0..I::LANES.ilog2() {
            let mut old = [isa.splat(0); 8];
            old[..I::LANES].copy_from_slice(block);
            for index in 0..I::LANES / 2 {
                (block[2 * index], block[2 * index + 1]) =
                    isa.interleave(old[index], old[index + I::LANES / 2]);
            }
        }
    }
}
