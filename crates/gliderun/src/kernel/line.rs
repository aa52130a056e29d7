//! The kernel that shifts nothing.
//!
//! A line is an array of vectors in which each bit's west and east neighbours are the same bit
//! of the vectors before and after, and its north and south neighbours the same bit of the
//! lines above and below. The first and last vectors are a halo that the line's owner fills.

use super::stencil::{Stencil, Triple, Triples};
use super::vector::Isa;

pub const TRIPLES: Triples = Triples::Columns;

/// Computes the next generation of `middle` and writes it over `above`, which no later line
/// needs. The halo of the result is left to the caller.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn step<I: Isa, S: Stencil<I>>(
    isa: I,
    stencil: &S,
    above: &mut [I::Words],
    middle: &[I::Words],
    below: &[I::Words],
) {
    macro_rules! triple {
        ($above:expr, $middle:expr, $below:expr) => {
            Triple::of(isa, isa.load($above), isa.load($middle), isa.load($below))
        };
    }
    let length = above.len();
    let (middle, below) = (&middle[..length], &below[..length]);
    let mut west = triple!(&above[0], &middle[0], &below[0]);
    let mut own = triple!(&above[1], &middle[1], &below[1]);

    // A result lands one vector behind the loads, so each round hands its last slot to the next.
    let (mut behind, above) = above[1..].split_first_mut().expect("a line has two halo vectors");
    macro_rules! one {
        ($above:ident, $middle:expr, $below:expr) => {
            let east = triple!($above, $middle, $below);
            *behind = isa.to_words(stencil.next(isa, [west, own, east]));
            (west, own, behind) = (own, east, $above);
        };
    }
    let (above_fours, above_rest) = above.as_chunks_mut::<4>();
    let (middle_fours, middle_rest) = middle[2..].as_chunks::<4>();
    let (below_fours, below_rest) = below[2..].as_chunks::<4>();
    for ((a, m), b) in above_fours.iter_mut().zip(middle_fours).zip(below_fours) {
        if !S::IS_FASTER_IN_BULK {
            // Loading all four first would spill AVX2's registers, and cost Life a third of its rate.
            let [a0, a1, a2, a3] = a;
            one!(a0, &m[0], &b[0]);
            one!(a1, &m[1], &b[1]);
            one!(a2, &m[2], &b[2]);
            one!(a3, &m[3], &b[3]);
            continue;
        }
        let triples = [
            west,
            own,
            triple!(&a[0], &m[0], &b[0]),
            triple!(&a[1], &m[1], &b[1]),
            triple!(&a[2], &m[2], &b[2]),
            triple!(&a[3], &m[3], &b[3]),
        ];
        let next = stencil.next_four(isa, triples);
        *behind = isa.to_words(next[0]);
        a[0] = isa.to_words(next[1]);
        a[1] = isa.to_words(next[2]);
        a[2] = isa.to_words(next[3]);
        (west, own, behind) = (triples[4], triples[5], &mut a[3]);
    }
    for ((a, m), b) in above_rest.iter_mut().zip(middle_rest).zip(below_rest) {
        one!(a, m, b);
    }
}

/// Clears the bits outside `keep` in a whole line.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn mask<I: Isa>(isa: I, line: &mut [I::Words], keep: I::Vector) {
    for words in line {
        *words = isa.to_words(isa.load(words) & keep);
    }
}
