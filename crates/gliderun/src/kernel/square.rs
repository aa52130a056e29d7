//! The kernel for a square of 64x64 cells, which it keeps in registers for several generations.
//!
//! A word is a row. What lies outside the square is unknown, so each generation spoils one more
//! cell along every side.

use super::Isa;
use super::stencil::{Stencil, Sum};

/// Advances the rows in `square`, which are in order from lane to lane and vector to vector.
#[inline(always)]
pub fn advance<I: Isa, C: Stencil<I>>(
    isa: I,
    stencil: &C,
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
fn step<I: Isa, C: Stencil<I>>(isa: I, stencil: &C, rows: &mut [I::Vector]) {
    let last = 64 / I::LANES - 1;
    let (mut own, bottom) = (sum(isa, rows[0]), sum(isa, rows[last]));
    let below_bottom =
        own.with_digits(isa.lanes_down(own.low, own.low), isa.lanes_down(own.high, own.high));
    let mut above = bottom
        .with_digits(isa.lanes_up(bottom.low, bottom.low), isa.lanes_up(bottom.high, bottom.high));
    for index in 0..last - 1 {
        let below = sum(isa, rows[index + 1]);
        rows[index] = stencil.next(isa, [above, own, below]);
        (above, own) = (own, below);
    }
    rows[last - 1] = stencil.next(isa, [above, own, bottom]);
    rows[last] = stencil.next(isa, [own, bottom, below_bottom]);
}

#[inline(always)]
fn sum<I: Isa>(isa: I, row: I::Vector) -> Sum<I::Vector> {
    Sum::of(isa, row << 1, row, row >> 1)
}
