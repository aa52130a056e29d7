//! The best-known rules as fixed circuits.
//!
//! Each is the shortest that a search found, one in gates of three inputs and one in AND, OR, XOR
//! and AND-NOT. The search rewires one gate at a time, keeping the function, so the gates have no
//! meaning of their own. The counts include the triple's sum: 2 gates of three inputs, or 5 of two.

use super::stencil::{Block, Stencil};
use super::vector::Isa;

/// B3/S23, in 8 gates or 18.
pub struct Life;

impl<I: Isa> Stencil<I> for Life {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn next(&self, isa: I, [a, b, c]: Block<I>) -> I::Vector {
        if I::HAS_TERNARY {
            let g0 = isa.ternary::<0x17>(c.high, a.high, c.low);
            let g1 = isa.ternary::<0x7E>(b.low, c.low, a.low);
            let g2 = isa.ternary::<0x9E>(g1, c.high, a.high);
            let g3 = isa.ternary::<0x6E>(g0, g2, b.high);
            isa.ternary::<0x0E>(g3, isa.xor3(b.low, c.low, a.low), b.centre)
        } else {
            let (lows, highs) = (a.low ^ c.low, a.high ^ c.high);
            let ones = lows ^ b.low;
            let g0 = (ones ^ c.low | lows) ^ b.high;
            let g1 = a.high & !highs | g0 ^ highs;
            (ones | b.centre) & !(g0 & (b.before & b.after) | g1)
        }
    }
}

/// B36/S23, in 9 gates or 18.
pub struct HighLife;

impl<I: Isa> Stencil<I> for HighLife {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn next(&self, isa: I, [a, b, c]: Block<I>) -> I::Vector {
        if I::HAS_TERNARY {
            let g0 = isa.ternary::<0x99>(b.centre, c.low, a.low);
            let g1 = isa.ternary::<0x8E>(g0, b.after, b.before);
            let g2 = isa.ternary::<0x93>(g0, a.high, c.low);
            let g3 = isa.ternary::<0x69>(g1, g2, c.high);
            let g4 = isa.ternary::<0xEB>(g0, b.low, b.centre);
            isa.ternary::<0x90>(g3, g4, isa.ternary::<0x53>(g2, c.high, a.high))
        } else {
            let lows = a.low ^ c.low;
            let g0 = lows & (b.before ^ b.after) | b.before & b.after;
            let g1 = g0 ^ a.high;
            let g2 = g1 ^ a.low & c.low;
            (g2 ^ c.high) & ((lows | b.low) ^ g1 & !(g2 ^ g0) ^ b.high)
        }
    }
}

/// B3678/S34678, in 9 gates or 19.
pub struct DayAndNight;

impl<I: Isa> Stencil<I> for DayAndNight {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn next(&self, isa: I, [a, b, c]: Block<I>) -> I::Vector {
        if I::HAS_TERNARY {
            let ones = isa.xor3(b.low, c.low, a.low);
            let g0 = isa.majority(b.after, b.before, c.low);
            let g1 = isa.ternary::<0x69>(g0, c.high, a.high);
            let g2 = isa.ternary::<0xE7>(g1, g0, c.high);
            let g3 = isa.ternary::<0x7B>(ones, g2, b.centre);
            isa.ternary::<0x56>(g3, isa.ternary::<0x24>(ones, g1, a.low), g1)
        } else {
            let (lows, highs) = (a.low ^ c.low, a.high ^ c.high);
            let g0 = (c.low ^ b.high) & !lows ^ highs;
            let g1 = g0 ^ b.high;
            let g2 = (b.high ^ b.low | g0) & !(lows ^ (b.before ^ b.after));
            (g1 ^ a.high | highs) & g2 ^ g1
        }
    }
}

/// B2/S, in 7 gates or 17.
pub struct Seeds;

impl<I: Isa> Stencil<I> for Seeds {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn next(&self, isa: I, [a, b, c]: Block<I>) -> I::Vector {
        if I::HAS_TERNARY {
            let g0 = isa.ternary::<0x7E>(b.high, c.low, a.low);
            let g1 = isa.ternary::<0xE6>(g0, c.high, a.high);
            let g2 = isa.ternary::<0x64>(g0, b.low, c.low);
            isa.ternary::<0x12>(g1, isa.ternary::<0xDE>(g2, b.centre, a.low), g0)
        } else {
            let g0 = a.low | b.before | b.before ^ b.after;
            let g1 = b.low ^ a.low;
            let g2 = g1 & (b.before & b.after) | g1 ^ c.low | b.centre;
            (g0 ^ a.high ^ c.high) & !g2 & !(g0 & a.high)
        }
    }
}
