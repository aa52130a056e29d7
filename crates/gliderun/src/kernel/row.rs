//! The kernel for one generation of plain rows of bits, which is too little work to pay for a
//! change of layout.

use super::Isa;
use super::stencil::{Stencil, Sum};

/// Words before and after a row's cells. One would do, but eight keep the cells aligned.
pub const GUARD: usize = 8;

/// Writes the generation after the middle row to `next`, which is a whole number of vectors.
/// The rows and the two scratch rows are as long as that, and a guard at either end.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn step<I: Isa, C: Stencil<I>>(
    isa: I,
    stencil: &C,
    rows: [&[u64]; 3],
    [lows, highs]: [&mut [u64]; 2],
    next: &mut [u64],
) {
    let length = next.len() + 2 * GUARD;
    let [above, middle, below] = [&rows[0][..length], &rows[1][..length], &rows[2][..length]];
    let (lows, highs) = (&mut lows[..length], &mut highs[..length]);
    macro_rules! sum_at {
        ($x:expr) => {{
            let (above, below) = (isa.load_slice(&above[$x..]), isa.load_slice(&below[$x..]));
            Sum::of(isa, above, isa.load_slice(&middle[$x..]), below)
        }};
    }
    let first = GUARD - I::LANES;
    for x in (0..next.len() / I::LANES + 2).map(|index| first + index * I::LANES) {
        let sum = sum_at!(x);
        isa.store_slice(sum.low, &mut lows[x..]);
        isa.store_slice(sum.high, &mut highs[x..]);
    }
    for (index, next) in next.chunks_exact_mut(I::LANES).enumerate() {
        let x = GUARD + index * I::LANES;
        let ([low_west, low_east], [high_west, high_east]) =
            (beside(isa, &lows[x - 1..]), beside(isa, &highs[x - 1..]));
        let own = sum_at!(x);
        let block =
            [own.with_digits(low_west, high_west), own, own.with_digits(low_east, high_east)];
        isa.store_slice(stencil.next(isa, block), next);
    }
}

/// The west and east neighbours of each bit in the vector that starts at the second word.
#[inline(always)]
fn beside<I: Isa>(isa: I, words: &[u64]) -> [I::Vector; 2] {
    let words = &words[..I::LANES + 2];
    let own = isa.load_slice(&words[1..]);
    [own << 1 | isa.load_slice(words) >> 63, own >> 1 | isa.load_slice(&words[2..]) << 63]
}
