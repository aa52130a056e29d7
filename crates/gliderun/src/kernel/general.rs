//! The stencil for any two-state rule.
//!
//! The rule is a polynomial over GF(2) in the cells that it reads. All 16 polynomials in the first
//! two cells are worked out; the rule, as data, picks one to multiply each product of the others.
//! That takes 138 operations with ternary logic, or 42 if the rule reads at most seven cells. An
//! isotropic rule takes 80: the block is first flipped so that its four edge cells are in one of six
//! arrangements, not sixteen. One that is near a B/S rule takes its sums and a few [`Corrections`].

use core::cell::RefCell;

use seq_macro::seq;

use super::corrections::Corrections;
use super::polynomial::{bilinear, coefficients, multiply_add, trilinear};
use super::stencil::{Block, Stencil, Triple, Triples};
use super::totalistic::{neighbours, truth_table};
use super::vector::{Aligned, Four, Isa};
use crate::rule::table::{ALL, Counts, Table};

seq!(N in 0..16 {
    /// One of the 16 polynomials in two variables, as its place in [`Small`]. In this form the
    /// processor takes it as an address, with no check and no shift: that halves the time.
    #[derive(Clone, Copy)]
    #[repr(u8)]
    enum Factor {
        #(At~N = 8 * N,)*
    }

    impl Factor {
        /// The lowest four bits are the coefficients of 1, `x`, `y` and `x * y`.
        fn of(coefficients: u64) -> Factor {
            [#(Factor::At~N,)*][coefficients as usize % 16]
        }
    }
});

/// The values of all those polynomials.
type Small = [Aligned; 16];

enum Kind {
    /// It has 5, 7 or 9 variables, each at a place in a block's cells, triple after triple.
    Polynomial {
        variables: u8,
        places: [u8; 9],
    },
    Isotropic,
    Corrected(Corrections),
}

pub struct General {
    kind: Kind,
    /// For each product of all but two variables, which polynomial in those two multiplies it.
    factors: [Factor; 128],
    /// Working memory, kept so that it is not cleared for each use.
    small: RefCell<Small>,
}

impl General {
    #[inline(always)]
    fn of(kind: Kind, factors: [Factor; 128]) -> General {
        let mut small = [Aligned::ZERO; 16];
        small[1] = Aligned([u64::MAX; 8]);
        General { kind, factors, small: RefCell::new(small) }
    }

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
            core::array::from_fn(|index| Factor::of(terms[index / 16] >> (index % 16 * 4)));
        General::of(Kind::Polynomial { variables, places }, factors)
    }

    #[inline(never)]
    pub fn isotropic(table: &Table) -> General {
        if let Some(corrections) = Corrections::of(table) {
            let (terms, mut factors) =
                (coefficients(truth_table(corrections.counts).into()), [Factor::At0; 128]);
            (0..8).for_each(|index| factors[index] = Factor::of(terms >> (4 * index)));
            return General::of(Kind::Corrected(corrections), factors);
        }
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
        let mut factors = [Factor::At0; 128];
        for (index, factor) in factors[..48].iter_mut().enumerate() {
            *factor = Factor::of(terms[index / 8] >> (index % 8 * 4));
        }
        General::of(Kind::Isotropic, factors)
    }

    /// Fills up to four of `next` from the blocks that start at each triple of `cells`. It is out of line, since
    /// a copy in every kernel would take long to compile.
    #[inline(never)]
    fn evaluate<I: Isa>(&self, isa: I, cells: &[[I::Vector; 3]], next: &mut [I::Vector]) {
        isa.vectorize(
            #[inline(always)]
            || {
                let small = &mut *self.small.borrow_mut();
                let blocks = cells.windows(3).map(|block| block.as_flattened());
                match &self.kind {
                    Kind::Corrected(corrections) => {
                        self.correct(isa, small, corrections, cells, next)
                    }
                    Kind::Isotropic => {
                        for (block, next) in blocks.zip(next) {
                            *next = self.next_isotropic(isa, small, block)
                        }
                    }
                    Kind::Polynomial { variables, places } => {
                        for (block, next) in blocks.zip(next) {
                            *next = self.next_of(isa, small, block, *variables, places)
                        }
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn correct<I: Isa>(
        &self,
        isa: I,
        small: &mut Small,
        corrections: &Corrections,
        cells: &[[I::Vector; 3]],
        next: &mut [I::Vector],
    ) {
        let mut all_digits = [[isa.splat(0); 3]; 4];
        let mut a = Triple::of(isa, cells[0][0], cells[0][1], cells[0][2]);
        let mut b = Triple::of(isa, cells[1][0], cells[1][1], cells[1][2]);
        for ((&[before, centre, after], digits), next) in
            cells[2..].iter().zip(&mut all_digits).zip(&mut *next)
        {
            let c = Triple::of(isa, before, centre, after);
            let [ones, twos, fours, eights] = neighbours(isa, [a, b, c]);
            *next = match corrections.counts {
                Counts::LIFE => twos & !fours & (ones | b.centre),
                _ => {
                    fill(isa, small, b.centre, ones);
                    self.group(isa, 0, small, [twos, fours, eights])
                }
            };
            (*digits, a, b) = ([ones, twos, fours], b, c);
        }
        corrections.apply(isa, cells, &all_digits, next);
    }

    /// Polynomial `group` in five variables, given all those in the first two.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn group<I: Isa>(
        &self,
        isa: I,
        group: usize,
        small: &Small,
        rest: [I::Vector; 3],
    ) -> I::Vector {
        let (factors, words) =
            (&self.factors[8 * group..][..8], bytemuck::cast_slice::<_, u64>(small));
        seq!(N in 0..8 { trilinear(isa, &[#(isa.load_slice(&words[factors[N] as usize..]),)*], rest) })
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn next_of<I: Isa>(
        &self,
        isa: I,
        small: &mut Small,
        block: &[I::Vector],
        count: u8,
        places: &[u8; 9],
    ) -> I::Vector {
        macro_rules! variable {
            ($index:literal) => {
                block[usize::from(places[$index])]
            };
        }
        fill(isa, small, variable!(0), variable!(1));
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
    fn next_isotropic<I: Isa>(&self, isa: I, small: &mut Small, block: &[I::Vector]) -> I::Vector {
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

        fill(isa, small, centre, nw);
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

/// Fills all but the first two of `small`, which are 0 and 1.
#[cfg_attr(not(unoptimized), inline(always))]
fn fill<I: Isa>(isa: I, small: &mut Small, x: I::Vector, y: I::Vector) {
    for (pair, value) in small[2..].chunks_mut(2).zip([x, y, x ^ y, x & y, x & !y, y & !x, x | y]) {
        isa.store_slice(value, &mut pair[0].0);
        isa.store_slice(!value, &mut pair[1].0);
    }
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
