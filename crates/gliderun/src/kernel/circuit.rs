//! The rules as logic circuits.
//!
//! A 3x3 block is three lines of three cells. Each line is added once into a [`Sum`], which
//! serves three blocks; a [`Circuit`] takes three sums to the centre's next state.

use super::Isa;
use crate::Rule;

/// Three cells in a line, added. The compiler drops the fields that a circuit does not read.
#[derive(Clone, Copy)]
pub struct Sum<V> {
    pub low: V,
    pub high: V,
    sides_low: V,
    sides_high: V,
    centre: V,
}

impl<V: Copy> Sum<V> {
    #[inline(always)]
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

pub trait Circuit<I: Isa> {
    fn next(&self, isa: I, block: Block<I>) -> I::Vector;

    /// The next states of four blocks that overlap in a row. Some circuits are faster in bulk.
    #[inline(always)]
    fn next_four(&self, isa: I, [a, b, c, d, e, f]: [Sum<I::Vector>; 6]) -> [I::Vector; 4] {
        [
            self.next(isa, [a, b, c]),
            self.next(isa, [b, c, d]),
            self.next(isa, [c, d, e]),
            self.next(isa, [d, e, f]),
        ]
    }
}

/// B3/S23. With its sum, a vector costs 9 ternary operations or 19 binary ones.
pub struct Life;

impl<I: Isa> Circuit<I> for Life {
    #[inline(always)]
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

/// Any B/S rule, as a polynomial over GF(2) in the cell and the binary digits of its
/// neighbour count, whose coefficients are vectors of all zeros or all ones.
pub struct AnyRule<V> {
    /// Index `4 * upper + lower`: the coefficient of the product of the digits of weight 2 and
    /// 4 that are set in `upper`, and of the cell (1) and the digit of weight 1 (2) in `lower`.
    terms: [V; 16],
    /// The coefficients of the digit of weight 8, alone and times the cell.
    eights: [V; 2],
}

impl<V: Copy> AnyRule<V> {
    #[inline(always)]
    pub fn new<I: Isa<Vector = V>>(isa: I, rule: Rule) -> Self {
        let coefficients = polynomial(rule);
        let mut circuit = AnyRule { terms: [isa.splat(0); 16], eights: [isa.splat(0); 2] };
        for (index, term) in circuit.terms.iter_mut().chain(&mut circuit.eights).enumerate() {
            *term = isa.splat(u64::from(coefficients >> index & 1).wrapping_neg());
        }
        circuit
    }
}

/// Bit `2 * neighbours + cell` of the truth table, turned into algebraic normal form.
fn polynomial(rule: Rule) -> u32 {
    let mut bits = (0..18).map(|row| u32::from(rule.next(row & 1 == 1, row / 2)) << row).sum();
    for (weight, without) in
        [(1, 0x5555_5555), (2, 0x3333_3333), (4, 0x0F0F_0F0F), (8, 0x00FF_00FF), (16, 0xFFFF)]
    {
        bits ^= (bits & without) << weight;
    }
    bits
}

/// `a + b * c` over GF(2).
#[inline(always)]
fn multiply_add<I: Isa>(isa: I, a: I::Vector, b: I::Vector, c: I::Vector) -> I::Vector {
    if I::HAS_TERNARY { isa.ternary::<0x78>(a, b, c) } else { a ^ (b & c) }
}

/// `t[0] + x * t[1] + y * t[2] + x * y * t[3]` over GF(2).
#[inline(always)]
fn bilinear<I: Isa>(isa: I, t: &[I::Vector], x: I::Vector, y: I::Vector) -> I::Vector {
    multiply_add(isa, multiply_add(isa, t[0], x, t[1]), y, multiply_add(isa, t[2], x, t[3]))
}

impl<I: Isa> Circuit<I> for AnyRule<I::Vector> {
    #[inline(always)]
    fn next(&self, isa: I, [a, b, c]: Block<I>) -> I::Vector {
        let cell = b.centre;
        let ones = isa.xor3(a.low, c.low, b.sides_low);
        let carry = isa.majority(a.low, c.low, b.sides_low);
        let pairs = isa.xor3(a.high, c.high, b.sides_high);
        let quads = isa.majority(a.high, c.high, b.sides_high);
        let twos = carry ^ pairs;
        let fours = multiply_add(isa, quads, carry, pairs);
        let eights = quads & !fours;
        let upper = [
            bilinear(isa, &self.terms[0..4], cell, ones),
            bilinear(isa, &self.terms[4..8], cell, ones),
            bilinear(isa, &self.terms[8..12], cell, ones),
            bilinear(isa, &self.terms[12..16], cell, ones),
        ];
        let at_eight = multiply_add(isa, self.eights[0], cell, self.eights[1]);
        multiply_add(isa, bilinear(isa, &upper, twos, fours), eights, at_eight)
    }
}
