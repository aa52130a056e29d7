//! The shift-free kernel, and the order in which it visits a board.
//!
//! A line is an array of vectors in which each bit's west and east neighbours are the same bit
//! of the vectors before and after, and its north and south neighbours the same bit of the
//! lines above and below. The first and last vectors are a halo that the line's owner fills.

use core::ops::Range;

use super::Isa;
use super::stencil::{Stencil, Sum};

/// Computes the next generation of `middle` and writes it over `above`, which no later line
/// needs. The halo of the result is left to the caller.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn step<I: Isa, C: Stencil<I>>(
    isa: I,
    stencil: &C,
    above: &mut [I::Words],
    middle: &[I::Words],
    below: &[I::Words],
) {
    macro_rules! sum {
        ($above:expr, $middle:expr, $below:expr) => {
            Sum::of(isa, isa.load($above), isa.load($middle), isa.load($below))
        };
    }
    let length = above.len();
    let (middle, below) = (&middle[..length], &below[..length]);
    let mut west = sum!(&above[0], &middle[0], &below[0]);
    let mut own = sum!(&above[1], &middle[1], &below[1]);

    // A result lands one vector behind the loads, so each round hands its last slot to the next.
    let (mut behind, above) = above[1..].split_first_mut().expect("a line has two halo vectors");
    let (above_fours, above_rest) = above.as_chunks_mut::<4>();
    let (middle_fours, middle_rest) = middle[2..].as_chunks::<4>();
    let (below_fours, below_rest) = below[2..].as_chunks::<4>();
    for ((a, m), b) in above_fours.iter_mut().zip(middle_fours).zip(below_fours) {
        let sums = [
            west,
            own,
            sum!(&a[0], &m[0], &b[0]),
            sum!(&a[1], &m[1], &b[1]),
            sum!(&a[2], &m[2], &b[2]),
            sum!(&a[3], &m[3], &b[3]),
        ];
        let next = stencil.next_four(isa, sums);
        *behind = isa.to_words(next[0]);
        a[0] = isa.to_words(next[1]);
        a[1] = isa.to_words(next[2]);
        a[2] = isa.to_words(next[3]);
        (west, own, behind) = (sums[4], sums[5], &mut a[3]);
    }
    for ((a, m), b) in above_rest.iter_mut().zip(middle_rest).zip(below_rest) {
        let east = sum!(a, m, b);
        *behind = isa.to_words(stencil.next(isa, [west, own, east]));
        (west, own, behind) = (own, east, a);
    }
}

/// Clears the bits outside `keep` in a whole line.
#[inline(always)]
pub fn mask<I: Isa>(isa: I, line: &mut [I::Words], keep: I::Vector) {
    for words in line {
        *words = isa.to_words(isa.load(words) & keep);
    }
}

/// Lines in numbered slots, as [`sweep`] sees them.
pub trait Slots {
    /// Called before slots are first read.
    #[inline(always)]
    fn arrive(&mut self, _slots: Range<usize>) {}

    /// Replaces each slot in turn by `generation` of the line in the next one.
    ///
    /// Halos are best filled in a loop of their own: straight after its line, each would keep the
    /// processor waiting on one long chain of instructions.
    fn step(&mut self, slots: Range<usize>, generation: usize);

    /// Called once slots hold their last generation.
    #[inline(always)]
    fn depart(&mut self, _slots: Range<usize>) {}
}

/// Advances `count` lines by `depth` generations in one trip through memory.
///
/// Each generation moves the lines up a slot and loses one at either end, so the result is the
/// first `count - 2 * depth` slots. Lines go through all their generations `block` at a time,
/// each generation two slots behind the one before: `block + 2` lines are in use at once, and
/// `block + 2 * depth` have arrived and not departed.
#[inline(always)]
pub fn sweep(slots: &mut impl Slots, count: usize, depth: usize, block: usize) {
    let mut start = 0;
    while start < count {
        let end = (start + block).min(count);
        slots.arrive(start..end);
        let behind = |lag: usize| start.saturating_sub(lag)..end.saturating_sub(lag);
        for generation in 1..depth + 1 {
            slots.step(behind(2 * generation), generation);
        }
        slots.depart(behind(2 * depth));
        start = end;
    }
}
