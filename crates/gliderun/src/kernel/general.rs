//! The stencil for any two-state rule.
//!
//! The rule is a polynomial over GF(2) in the cells that it reads. All 16 polynomials in the first
//! two cells are worked out; the rule, as data, picks one to multiply each product of the others.
//! That takes 138 operations with ternary logic, or 42 if the rule reads at most seven cells. An
//! isotropic rule takes 80: the block is first flipped so that its four edge cells are in one of six
//! arrangements, not sixteen.

use seq_macro::seq;

use super::polynomial::{bilinear, coefficients, multiply_add, trilinear};
use super::stencil::{Block, Stencil, Triple, Triples};
use super::vector::{Four, Isa};
use crate::rule::table::{ALL, Table};

pub struct General {
    /// How many variables the polynomial has: 5, 7 or 9. `None` for an isotropic rule.
    variables: Option<u8>,
    /// For each variable, its place in a block's cells, triple after triple.
    places: [u8; 9],
    /// For each product of all but two variables, which polynomial in those two multiplies it.
    factors: [u8; 128],
}

impl General {
    /// `read` has the cells that the table looks at.
    #[inline(never)]
    pub fn new(table: &Table, mut read: u16, triples: Triples) -> General {
        let variables = (read.count_ones() as u8).max(5) | 1;
        while read.count_ones() < variables.into() {
            read |= read + 1;
        }
        let (mut places, bits) = ([0; 9], (0..9).filter(|bit| read >> bit & 1 == 1));
        for (place, cell) in places.iter_mut().zip(bits.map(|bit| 8 - bit)) {
            *place = if triples == Triples::Rows { cell } else { cell % 3 * 3 + cell / 3 };
        }
        let mut terms = table.0;
        if read != ALL {
            terms = [0; 8];
            // Counts up in the bits of `read` alone.
            let subsets =
                core::iter::successors(Some(0_u16), |cells| Some(cells.wrapping_sub(read) & read));
            for (index, cells) in subsets.take(1 << variables).enumerate() {
                terms[index / 64] |= u64::from(table.next(cells)) << (index % 64);
            }
        }
        terms = terms.map(coefficients);
        for step in [1, 2, 4] {
            (0..8)
                .filter(|word| word & step != 0)
                .for_each(|word| terms[word] ^= terms[word - step]);
        }
        let factors =
            core::array::from_fn(|index| (terms[index / 16] >> (index % 16 * 4)) as u8 & 15);
        General { variables: Some(variables), places, factors }
    }

    #[inline(never)]
    pub fn isotropic(table: &Table) -> General {
        // The variables are the centre, then the corners in reading order.
        const CELLS: [u16; 32] = {
            let (mut cells, mut n) = ([0; 32], 0);
            while n < 32 {
                cells[n as usize] =
                    (n & 1) << 4 | (n & 2) << 7 | (n & 4) << 4 | (n & 8) >> 1 | n >> 4;
                n += 1;
            }
            cells
        };
        let [none, w, we, wn, wen, all] = [0, 0o040, 0o050, 0o240, 0o250, 0o252].map(|edges| {
            let values = CELLS.iter().rev().map(|cells| u64::from(table.next(cells | edges)));
            coefficients(values.fold(0, |all, value| all << 1 | value))
        });
        let terms = [none, w ^ none, we ^ w, wn ^ w, wen ^ we ^ wn ^ w, all ^ wen];
        let mut factors = [0; 128];
        for (index, factor) in factors[..48].iter_mut().enumerate() {
            *factor = (terms[index / 8] >> (index % 8 * 4)) as u8 & 15;
        }
        General { variables: None, places: [0; 9], factors }
    }

    /// Fills `next` from the blocks that start at each triple of `cells`. It is out of line, since
    /// a copy in every kernel would take long to compile.
    #[inline(never)]
    fn evaluate<I: Isa>(&self, isa: I, cells: &[[I::Vector; 3]], next: &mut [I::Vector]) {
        isa.vectorize(
            #[inline(always)]
            || {
                let blocks = cells.windows(3).map(|block| block.as_flattened()).zip(next);
                match self.variables {
                    None => {
                        for (block, next) in blocks {
                            *next = self.next_isotropic(isa, block)
                        }
                    }
                    Some(count) => {
                        for (block, next) in blocks {
                            *next = self.next_of(isa, block, count)
                        }
                    }
                }
            },
        );
    }

    /// Polynomial `group` in five variables, given all those in the first two.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn group<I: Isa>(
        &self,
        isa: I,
        group: usize,
        small: &[I::Vector; 16],
        rest: [I::Vector; 3],
    ) -> I::Vector {
        let factors = &self.factors[8 * group..][..8];
        seq!(N in 0..8 { trilinear(isa, &[#(small[usize::from(factors[N] & 15)],)*], rest) })
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn next_of<I: Isa>(&self, isa: I, block: &[I::Vector], count: u8) -> I::Vector {
        macro_rules! variable {
            ($index:literal) => {
                block[usize::from(self.places[$index])]
            };
        }
        let small = &all_polynomials(isa, variable!(0), variable!(1));
        let rest = [variable!(2), variable!(3), variable!(4)];
        if count == 5 {
            return self.group(isa, 0, small, rest);
        }
        let mut quarters = [isa.splat(0); 4];
        for (index, quarter) in quarters.iter_mut().enumerate() {
            seq!(N in 0..4 { let groups = [#(self.group(isa, 4 * index + N, small, rest),)*]; });
            *quarter = bilinear(isa, &groups, variable!(5), variable!(6));
            if count == 7 {
                return *quarter;
            }
        }
        bilinear(isa, &quarters, variable!(7), variable!(8))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn next_isotropic<I: Isa>(&self, isa: I, block: &[I::Vector]) -> I::Vector {
        let &[nw, n, ne, w, centre, e, sw, s, se] = block else {
            unreachable!("a block has nine cells")
        };
        // Afterwards west is live if east is, north if south is, and the row has no fewer than the column.
        let flips_x = e & !w;
        let ([nw, ne], [sw, se]) = (swap_if(isa, flips_x, nw, ne), swap_if(isa, flips_x, sw, se));
        let flips_y = s & !n;
        let ([nw, sw], [ne, se]) = (swap_if(isa, flips_y, nw, sw), swap_if(isa, flips_y, ne, se));
        let ([w, e], [n, s]) = ([w | e, w & e], [n | s, n & s]);
        let [ne, sw] = swap_if(isa, n & !w | s & !e, ne, sw);
        let [w, e, n, s] = [w | n, e | s, w & n, e & s];

        let small = &all_polynomials(isa, centre, nw);
        seq!(N in 0..6 { let terms = [#(self.group(isa, N, small, [ne, sw, se]),)*]; });
        let if_north = multiply_add(isa, multiply_add(isa, terms[3], e, terms[4]), s, terms[5]);
        let if_west = multiply_add(isa, multiply_add(isa, terms[1], e, terms[2]), n, if_north);
        multiply_add(isa, terms[0], w, if_west)
    }
}

#[inline(always)]
fn swap_if<I: Isa>(isa: I, mask: I::Vector, a: I::Vector, b: I::Vector) -> [I::Vector; 2] {
    if I::HAS_TERNARY {
        [isa.select(mask, b, a), isa.select(mask, a, b)]
    } else {
        let difference = (a ^ b) & mask;
        [a ^ difference, b ^ difference]
    }
}

/// Entry `n` has the coefficients that are the bits of `n`, for 1, `x`, `y` and `x * y`.
#[cfg_attr(not(unoptimized), inline(always))]
fn all_polynomials<I: Isa>(isa: I, x: I::Vector, y: I::Vector) -> [I::Vector; 16] {
    let even = [isa.splat(0), x, y, x ^ y, x & y, x & !y, y & !x, x | y];
    seq!(N in 0..8 { [#(even[N], !even[N],)*] })
}

impl<I: Isa> Stencil<I> for General {
    const IS_CALL: bool = true;

    #[inline(always)]
    fn next(&self, isa: I, block: Block<I>) -> I::Vector {
        let mut next = [isa.splat(0)];
        seq!(N in 0..3 { self.evaluate(isa, &[#(block[N].cells(),)*], &mut next); });
        next[0]
    }

    #[inline(always)]
    fn next_four(&self, isa: I, triples: [Triple<I::Vector>; 6]) -> Four<I> {
        let mut next = [isa.splat(0); 4];
        seq!(N in 0..6 { self.evaluate(isa, &[#(triples[N].cells(),)*], &mut next); });
        next
    }
}
