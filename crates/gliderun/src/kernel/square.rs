//! The kernel for a square of 64x64 cells, which it keeps in registers for several generations.
//!
//! A word is a row. What lies outside the square is unknown, so each generation spoils one more
//! cell along every side.

use super::stencil::{Stencil, Triple, Triples, move_triple};
use super::vector::Isa;

pub const TRIPLES: Triples = Triples::Rows;

/// Advances the rows in `square`, which are in order from lane to lane and vector to vector. It
/// inverts them first, and last, as `inversions` say.
#[inline(always)]
pub fn advance<I: Isa, S: Stencil<I>>(
    isa: I,
    stencil: &S,
    square: &mut I::Square,
    generations: u32,
    inversions: [bool; 2],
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
    invert_if::<I>(inversions[0], square);
    for _ in 0..generations {
        step(isa, stencil, square.as_mut());
    }
    invert_if::<I>(inversions[1], square);
    for _ in 0..I::LANES.ilog2() {
        let (old, new) = (*square, square.as_mut());
        for index in 0..count / 2 {
            (new[index], new[index + count / 2]) =
                isa.deinterleave(old.as_ref()[2 * index], old.as_ref()[2 * index + 1]);
        }
    }
}

#[inline(always)]
fn invert_if<I: Isa>(inverts: bool, square: &mut I::Square) {
    if inverts {
        for rows in square.as_mut() {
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
    if S::IS_CALL {
        for first in (0..last).step_by(4) {
            let own_rows = [
                triple(isa, rows[first + 1]),
                triple(isa, rows[first + 2]),
                triple(isa, rows[first + 3]),
            ];
            let below = if first + 4 > last { below_bottom } else { triple(isa, rows[first + 4]) };
            let next =
                stencil.next_four(isa, [above, own, own_rows[0], own_rows[1], own_rows[2], below]);
            rows[first..first + 4].copy_from_slice(&next);
            (above, own) = (own_rows[2], below);
        }
        return;
    }
    for index in 0..last - 1 {
        let below = triple(isa, rows[index + 1]);
        rows[index] = stencil.next(isa, [above, own, below]);
        (above, own) = (own, below);
    }
    rows[last - 1] = stencil.next(isa, [above, own, bottom]);
    rows[last] = stencil.next(isa, [own, bottom, below_bottom]);
}

#[inline(always)]
fn triple<I: Isa>(isa: I, row: I::Vector) -> Triple<I::Vector> {
    Triple::of(isa, row << 1, row, row >> 1)
}
