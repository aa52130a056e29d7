//! The rules as logic circuits.
//!
//! A 3x3 block is three lines of three cells. Each line is added once into a [`Sum`], which
//! serves three blocks; a [`Stencil`] takes three sums to the centre's next state.

use super::Isa;
use super::vector::Four;

/// Three cells in a line, added. The compiler drops the fields that a circuit does not read.
#[derive(Clone, Copy)]
pub struct Sum<V> {
    pub low: V,
    pub high: V,
    /// The digits of the sum without the centre.
    pub sides_low: V,
    pub sides_high: V,
    pub centre: V,
}

impl<V: Copy> Sum<V> {
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn of<I: Isa<Vector = V>>(isa: I, before: V, centre: V, after: V) -> Self {
        let zero = isa.splat(0);
        Sum {
            low: isa.xor3(before, after, centre),
            high: isa.majority(before, after, centre),
            sides_low: isa.xor3(before, after, zero),
            sides_high: isa.majority(before, after, zero),
            centre,
        }
    }

    /// The sum with its two digits replaced. It may then stand beside the centre line only.
    #[inline(always)]
    pub fn with_digits(self, low: V, high: V) -> Self {
        Sum { low, high, ..self }
    }
}

/// The sums of a block's three lines; the second holds the cell itself.
pub type Block<I> = [Sum<<I as Isa>::Vector>; 3];

pub trait Stencil<I: Isa> {
    fn next(&self, isa: I, block: Block<I>) -> I::Vector;

    /// The next states of four blocks that overlap in a row. Some circuits are faster in bulk.
    #[inline(always)]
    fn next_four(&self, isa: I, sums: [Sum<I::Vector>; 6]) -> Four<I> {
        one_by_one(self, isa, sums)
    }
}

#[inline(always)]
pub fn one_by_one<I: Isa, C: Stencil<I> + ?Sized>(
    stencil: &C,
    isa: I,
    sums: [Sum<I::Vector>; 6],
) -> Four<I> {
    let mut next = [isa.splat(0); 4];
    for (index, next) in next.iter_mut().enumerate() {
        *next = stencil.next(isa, [sums[index], sums[index + 1], sums[index + 2]]);
    }
    next
}

/// B3/S23. With its sum, a vector costs 9 ternary operations or 19 binary ones.
pub struct Life;

impl<I: Isa> Stencil<I> for Life {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn next(&self, isa: I, [a, b, c]: Block<I>) -> I::Vector {
        if I::HAS_TERNARY {
            // The block holds ones + 2 * (carry + twos) + 4 * fours cells. An exhaustive search
            // found these three gates for "3, or 4 with a live centre".
            let ones = isa.xor3(a.low, b.low, c.low);
            let carry = isa.majority(a.low, b.low, c.low);
            let twos = isa.xor3(a.high, b.high, c.high);
            let fours = isa.majority(a.high, b.high, c.high);
            let just_one = isa.ternary::<0x16>(ones, carry, fours);
            let three_or_four = isa.ternary::<0xD6>(twos, fours, just_one);
            isa.ternary::<0x54>(ones, b.centre, three_or_four)
        } else {
            // Two or three neighbours: exactly one of the four digits of weight two is set.
            let ones = isa.xor3(a.low, c.low, b.sides_low);
            let carry = isa.majority(a.low, c.low, b.sides_low);
            let odd = (a.high ^ c.high) ^ (carry ^ b.sides_high);
            let one_pair_only = (a.high | c.high) ^ (carry | b.sides_high);
            odd & one_pair_only & (ones | b.centre)
        }
    }
}
