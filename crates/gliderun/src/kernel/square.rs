//! The kernel for a square of 64x64 cells, which it takes through several generations.
//!
//! A word is a row. What lies outside the square is unknown, so each generation spoils one more
//! cell along every side.

use super::stencil::{Stencil, Triple, Triples, move_triple};
use super::vector::Isa;
use crate::rule::stored::StoredRule;

pub const TRIPLES: Triples = Triples::Rows;

/// Advances the rows in `square`, which are in order from lane to lane and vector to vector, by up
/// to 31 `generations`. `stencil` is that of `rule`.
#[inline(always)]
pub fn advance<I: Isa, S: Stencil<I>>(
    isa: I,
    stencil: &S,
    rule: &StoredRule,
    square: &mut I::Square,
    generations: u32,
) {
    let [before, after] = rule.inversions(generations);
    invert_if::<I>(before, square.as_mut());
    if S::IS_CALL {
        let mut rows = [[0; 64]; 2];
        store(isa, square, &mut rows[0]);
        store(isa, square, &mut rows[1]);
        advance_changing_rows(isa, stencil, &mut rows, generations, rule.alternates());
        *square = load(isa, &rows[generations as usize % 2]);
    } else {
        advance_in_registers(isa, stencil, square, generations);
    }
    invert_if::<I>(after, square.as_mut());
}

#[inline(always)]
pub fn load<I: Isa>(isa: I, rows: &[u64; 64]) -> I::Square {
    let mut square = isa.blank_square();
    for (index, vector) in square.as_mut().iter_mut().enumerate() {
        *vector = isa.load_slice(&rows[index * I::LANES..]);
    }
    square
}

#[inline(always)]
pub fn store<I: Isa>(isa: I, square: &I::Square, rows: &mut [u64; 64]) {
    for (index, &vector) in square.as_ref().iter().enumerate() {
        isa.store_slice(vector, &mut rows[index * I::LANES..]);
    }
}

/// For a stencil that costs more than finding out where it is needed. Both of `rows` start as the
/// square, and take the generations by turns. A row whose three rows are as they were two
/// generations ago is already there.
#[inline(always)]
fn advance_changing_rows<I: Isa, S: Stencil<I>>(
    isa: I,
    stencil: &S,
    [even, odd]: &mut [[u64; 64]; 2],
    generations: u32,
    has_b0: bool,
) {
    let (mut old, mut new, mut changed) = (even, odd, 0_u64);
    for y in (0..64).step_by(I::LANES) {
        changed |= isa.nonzero_lanes(isa.load_slice(&old[y..])) << y;
    }
    changed |= if has_b0 { u64::MAX } else { 0 };
    for generation in 1..=generations {
        let unspoiled = u64::MAX >> (2 * generation) << generation;
        let mut wanted = (changed << 1 | changed | changed >> 1) & unspoiled;
        changed = 0;
        while wanted != 0 {
            let y = (wanted.trailing_zeros() as usize).clamp(1, 63 - I::LANES);
            let above = triple(isa, isa.load_slice(&old[y - 1..]));
            let own = triple(isa, isa.load_slice(&old[y..]));
            let below = triple(isa, isa.load_slice(&old[y + 1..]));
            let next = stencil.next(isa, [above, own, below]);
            let difference = (next ^ isa.load_slice(&new[y..])) & isa.splat(unspoiled);
            changed |= isa.nonzero_lanes(difference) << y;
            isa.store_slice(next, &mut new[y..]);
            wanted &= u64::MAX << (y + I::LANES);
        }
        (old, new) = (new, old);
    }
}

#[inline(always)]
fn advance_in_registers<I: Isa, S: Stencil<I>>(
    isa: I,
    stencil: &S,
    square: &mut I::Square,
    generations: u32,
) {
    let count = 64 / I::LANES;
    // Gives each lane a band of consecutive rows, so that the row below is in the next vector.
    for _ in 0..I::LANES.ilog2() {
        let (old, new) = (*square, square.as_mut());
        for index in 0..count / 2 {
            (new[2 * index], new[2 * index + 1]) =
                isa.interleave(old.as_ref()[index], old.as_ref()[index + count / 2]);
        }
    }
    for _ in 0..generations {
        step(isa, stencil, square.as_mut());
    }
    for _ in 0..I::LANES.ilog2() {
        let (old, new) = (*square, square.as_mut());
        for index in 0..count / 2 {
            (new[index], new[index + count / 2]) =
                isa.deinterleave(old.as_ref()[2 * index], old.as_ref()[2 * index + 1]);
        }
    }
}

#[inline(always)]
pub(super) fn invert_if<I: Isa>(inverts: bool, vectors: &mut [I::Vector]) {
    if inverts {
        for rows in vectors {
            *rows = !*rows;
        }
    }
}

#[inline(always)]
fn step<I: Isa, S: Stencil<I>>(isa: I, stencil: &S, rows: &mut [I::Vector]) {
    let last = 64 / I::LANES - 1;
    let (mut own, bottom) = (triple(isa, rows[0]), triple(isa, rows[last]));
    let below_bottom = move_triple!(|own| isa.lanes_down(own, own));
    let mut above = move_triple!(|bottom| isa.lanes_up(bottom, bottom));
    for index in 0..last - 1 {
        let below = triple(isa, rows[index + 1]);
        rows[index] = stencil.next(isa, [above, own, below]);
        (above, own) = (own, below);
    }
    rows[last - 1] = stencil.next(isa, [above, own, bottom]);
    rows[last] = stencil.next(isa, [own, bottom, below_bottom]);
}

#[inline(always)]
pub(super) fn triple<I: Isa>(isa: I, row: I::Vector) -> Triple<I::Vector> {
    Triple::of(isa, row << 1, row, row >> 1)
}
