//! Polynomials over GF(2), in which adding is XOR and multiplying is AND.

use super::vector::Isa;

/// `a + b * c`.
#[inline(always)]
pub fn multiply_add<I: Isa>(isa: I, a: I::Vector, b: I::Vector, c: I::Vector) -> I::Vector {
    if I::HAS_TERNARY { isa.ternary::<0x78>(a, b, c) } else { a ^ (b & c) }
}

/// `t[0] + x * t[1] + y * t[2] + x * y * t[3]`.
#[inline(always)]
pub fn bilinear<I: Isa>(isa: I, t: &[I::Vector], x: I::Vector, y: I::Vector) -> I::Vector {
    multiply_add(isa, multiply_add(isa, t[0], x, t[1]), y, multiply_add(isa, t[2], x, t[3]))
}

/// The polynomial in three variables whose coefficients are `t`, likewise.
#[inline(always)]
pub fn trilinear<I: Isa>(isa: I, t: &[I::Vector], [x, y, z]: [I::Vector; 3]) -> I::Vector {
    multiply_add(isa, bilinear(isa, &t[..4], x, y), z, bilinear(isa, &t[4..8], x, y))
}

/// Turns the values of a function of up to six variables into its coefficients: bit `n` multiplies
/// the variables that are set in `n`.
#[inline(always)]
pub fn coefficients(values: u64) -> u64 {
    (0..6)
        .map(|variable| 1 << variable)
        .fold(values, |terms, step| terms ^ (terms & (u64::MAX / ((1 << step) + 1))) << step)
}
