//! Any rule, by looking each cell up with byte shuffles.
//!
//! Each triple becomes a number of three bits, a byte to a cell. The first two triples of a block
//! pick one of the table's 64 bytes, and the third a bit of it.

use super::stencil::Triples;
use super::vector::{Aligned, Isa};
use crate::rule::table::Table;

pub struct Lookup(Aligned);

/// Vector `k` has the numbers for the cells at bit `k` of each byte.
type Numbers<I> = [<I as Isa>::Vector; 8];

impl Lookup {
    pub fn new(table: &Table, triples: Triples) -> Lookup {
        let table = if triples == Triples::Rows { *table } else { table.transposed() };
        Lookup(Aligned(table.0.map(u64::to_le)))
    }

    /// Fills `next` from the blocks that start at each triple of `cells`.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn apply<I: Isa>(&self, isa: I, cells: &[[I::Vector; 3]], next: &mut [I::Vector]) {
        let bit_of_number = isa.splat(0x8040_2010_0804_0201_u64.to_le());
        let (mut first, mut second) = (numbers(isa, cells[0]), numbers(isa, cells[1]));
        for (&triple, next) in cells[2..].iter().zip(next) {
            let (third, mut live) = (numbers(isa, triple), isa.splat(0));
            for bit in 0..8 {
                let outcomes = isa.look_up(&self.0, first[bit] << 3 | second[bit]);
                let own = isa.shuffle(bit_of_number, third[bit]);
                live = isa.add_where_bytes_meet(live, 1 << bit, outcomes, own);
            }
            (*next, first, second) = (live, second, third);
        }
    }
}

#[cfg_attr(not(unoptimized), inline(always))]
fn numbers<I: Isa>(isa: I, [before, centre, after]: [I::Vector; 3]) -> Numbers<I> {
    let [bits, pairs, number] =
        [isa.splat(u64::MAX / 3), isa.splat(u64::MAX / 5), isa.splat(u64::MAX / 255 * 7)];
    let mut numbers = [number; 8];
    for odd in 0..2 {
        let pair = isa.select(bits, after >> odd, centre << (1 - odd));
        let third = before >> odd & bits;
        for upper in [0, 2] {
            let nibbles = isa.select(pairs, pair >> upper, third << (2 - upper));
            numbers[(odd + upper) as usize] = nibbles & number;
            numbers[(odd + upper) as usize + 4] = nibbles >> 4 & number;
        }
    }
    numbers
}
