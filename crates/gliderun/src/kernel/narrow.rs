//! The kernel for boards at most 64 cells wide: a word is a row, a vector several rows.

use super::stencil::{Stencil, Sum};
use super::{InstructionSet, Isa, StencilJob};
use crate::base::bits::low_mask;
use crate::rule::Rule;

/// Words before and after the rows of a buffer, for the rows outside and a vector's overshoot.
pub const PADDING: usize = 8;

/// The length of a buffer for `rows` rows, which start at [`PADDING`].
pub const fn buffer_length(rows: usize) -> usize {
    rows.next_multiple_of(PADDING) + 2 * PADDING
}

#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub width: usize,
    pub height: usize,
    pub wrap_sideways: bool,
    pub wrap_vertically: bool,
}

/// Advances the rows in `rows`, using `spare` as the other buffer. The result is in `rows`
/// after an even number of generations and in `spare` after an odd one.
#[inline]
pub fn advance(
    instructions: InstructionSet,
    rule: Rule,
    shape: Shape,
    [rows, spare]: [&mut [u64]; 2],
    generations: u64,
) {
    // Below this height, waiting for a vector's round trip through memory costs more than it saves.
    const VECTOR_HEIGHT: usize = 6;
    let instructions =
        if shape.height < VECTOR_HEIGHT { InstructionSet::scalar() } else { instructions };
    instructions.run_rule(rule, Advance { shape, rows, spare, generations });
}

struct Advance<'a> {
    shape: Shape,
    rows: &'a mut [u64],
    spare: &'a mut [u64],
    generations: u64,
}

impl StencilJob for Advance<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa, C: Stencil<I>>(self, isa: I, stencil: &C) {
        let Advance { shape, mut rows, mut spare, generations } = self;
        let end = PADDING + shape.height;
        let inside = isa.splat(low_mask(shape.width));
        let wrapped = isa.splat(if shape.wrap_sideways { u64::MAX } else { 0 });
        let across = shape.width as u32 - 1;
        for _ in 0..generations {
            (rows[PADDING - 1], rows[end]) =
                if shape.wrap_vertically { (rows[end - 1], rows[PADDING]) } else { (0, 0) };
            for first in (PADDING..end).step_by(I::LANES) {
                let near = &rows[first - 1..][..I::LANES + 2];
                let own = Sum::of(
                    isa,
                    isa.load_slice(near),
                    isa.load_slice(&near[1..]),
                    isa.load_slice(&near[2..]),
                );
                let west = own.with_digits(
                    own.low << 1 | (own.low >> across & wrapped),
                    own.high << 1 | (own.high >> across & wrapped),
                );
                let east = own.with_digits(
                    own.low >> 1 | (own.low << across & wrapped),
                    own.high >> 1 | (own.high << across & wrapped),
                );
                isa.store_slice(stencil.next(isa, [west, own, east]) & inside, &mut spare[first..]);
            }
            (rows, spare) = (spare, rows);
        }
    }
}
