//! An isotropic rule as a B/S rule and a few shapes of neighbourhood that do the opposite.

use arrayvec::ArrayVec;
use seq_macro::seq;

use super::circuits::Life;
use super::stencil::{Stencil, Triple};
use super::totalistic::{Totalistic, neighbours};
use super::vector::Isa;
use crate::rule::table::{CENTRE, Counts, Symmetry, Table};

/// With AVX2, more take longer than looking the whole table up.
const MOST: usize = 6;

/// The eight images of each shape that the neighbours can have, with the fewest live first.
const SHAPES: [[u16; 8]; 51] = {
    let (mut shapes, mut found, mut index) = ([[0; 8]; 51], 0, 0);
    while index < 9 * 512 {
        let (count, cells) = (index / 512, index % 512);
        let (mut images, mut is_least, mut turn) = ([0; 8], true, 0);
        while turn < 8 {
            let symmetry = Symmetry {
                flips_x: turn & 1 != 0,
                flips_y: turn & 2 != 0,
                transposes: turn & 4 != 0,
            };
            images[turn] = symmetry.apply(cells);
            is_least &= cells <= images[turn];
            turn += 1;
        }
        if is_least && cells & CENTRE == 0 && cells.count_ones() == count as u32 {
            shapes[found] = images;
            found += 1;
        }
        index += 1;
    }
    shapes
};

pub struct Corrections {
    counts: Counts,
    /// Each is an index of [`SHAPES`], and the state of the cell in the middle.
    list: ArrayVec<(u8, bool), MOST>,
}

impl Corrections {
    /// `None` if the table is far from every B/S rule.
    pub fn of(table: &Table) -> Option<Corrections> {
        let (mut masks, mut list) = ([0; 2], ArrayVec::new());
        for (mask, is_live) in masks.iter_mut().zip([false, true]) {
            let next = |shape: &[u16; 8]| table.next(shape[0] | if is_live { CENTRE } else { 0 });
            let mut first = 0;
            for (count, shapes) in
                SHAPES.chunk_by(|a, b| a[0].count_ones() == b[0].count_ones()).enumerate()
            {
                let usual = 2 * shapes.iter().filter(|shape| next(shape)).count() > shapes.len();
                *mask |= u16::from(usual) << count;
                for (index, _) in (first..).zip(shapes).filter(|(_, shape)| next(shape) != usual) {
                    list.try_push((index, is_live)).ok()?;
                }
                first += shapes.len() as u8;
            }
        }
        Some(Corrections { counts: Counts { birth: masks[0], survival: masks[1] }, list })
    }

    pub fn count(&self) -> usize {
        self.list.len()
    }

    /// Fills up to four of `next` from the blocks that start at each triple of `cells`.
    #[inline(always)]
    pub fn apply<I: Isa>(&self, isa: I, cells: &[[I::Vector; 3]], next: &mut [I::Vector]) {
        let mut digits = [[isa.splat(0); 3]; 4];
        if self.counts == Counts::LIFE {
            add_up(isa, &Life, cells, &mut digits, next);
        } else {
            add_up(isa, &Totalistic::new(isa, self.counts), cells, &mut digits, next);
        }
        for &(shape, is_live) in &self.list {
            let inversion = isa.splat(if is_live { 0 } else { u64::MAX });
            seq!(N in 1..50 {
                match shape {
                    #(N => flip::<I, N>(isa, inversion, cells, &digits, next),)*
                    _ => unreachable!("no neighbour, or all, is a count's only shape"),
                }
            });
        }
    }
}

/// Fills `next` under the B/S rule alone, and `digits` with each count of neighbours.
#[cfg_attr(not(unoptimized), inline(always))]
fn add_up<I: Isa>(
    isa: I,
    stencil: &impl Stencil<I>,
    cells: &[[I::Vector; 3]],
    digits: &mut [[I::Vector; 3]],
    next: &mut [I::Vector],
) {
    let mut a = Triple::of(isa, cells[0][0], cells[0][1], cells[0][2]);
    let mut b = Triple::of(isa, cells[1][0], cells[1][1], cells[1][2]);
    for ((&[before, centre, after], digits), next) in cells[2..].iter().zip(digits).zip(next) {
        let c = Triple::of(isa, before, centre, after);
        let [ones, twos, fours, _] = neighbours(isa, [a, b, c]);
        (*next, *digits) = (stencil.next(isa, [a, b, c]), [ones, twos, fours]);
        (a, b) = (b, c);
    }
}

const fn has_bit(number: u16, bit: u32) -> bool {
    number >> bit & 1 == 1
}

/// Whether to check that neighbour `bit` is live, or dead. Given the count, the fewer kind will do.
const fn is_wanted(image: u16, bit: u32, is_live: bool) -> bool {
    1 << bit != CENTRE && has_bit(image, bit) == is_live && (image.count_ones() <= 4) == is_live
}

/// Inverts the cells of `next` that have this shape of neighbours.
#[cfg_attr(not(unoptimized), inline(always))]
fn flip<I: Isa, const SHAPE: usize>(
    isa: I,
    inversion: I::Vector,
    cells: &[[I::Vector; 3]],
    digits: &[[I::Vector; 3]],
    next: &mut [I::Vector],
) {
    for ((block, digits), next) in cells.windows(3).zip(digits).zip(next) {
        let block = block.as_flattened();
        let mut found = isa.splat(0);
        seq!(TURN in 0..8 {
            let mut matches = isa.splat(u64::MAX);
            seq!(BIT in 0..9 {
                if const { is_wanted(SHAPES[SHAPE][TURN], BIT, true) } {
                    matches = matches & block[BIT];
                } else if const { is_wanted(SHAPES[SHAPE][TURN], BIT, false) } {
                    matches = matches & !block[BIT];
                }
            });
            found = found | matches;
        });
        seq!(DIGIT in 0..3 {
            let is_set = const { has_bit(SHAPES[SHAPE][0].count_ones() as u16, DIGIT) };
            found = found & if is_set { digits[DIGIT] } else { !digits[DIGIT] };
        });
        *next = *next ^ found & (block[4] ^ inversion);
    }
}
