//! The kernel for many small boards of one size: a vector holds the same row of each.

use super::dispatch::StencilJob;
use super::stencil::{Stencil, Triple, Triples};
use super::vector::{Aligned, Isa};
use crate::topology::Beyond;

/// Each word of `rows` is one row of `64 / width` boards, side by side from bit 0.
pub struct Advance<'a> {
    pub rows: &'a mut [Aligned],
    pub width: usize,
    /// Neither may be [`Beyond::Given`].
    pub sides: Beyond,
    pub ends: Beyond,
    pub generations: u64,
}

impl StencilJob for Advance<'_> {
    const TRIPLES: Triples = Triples::Rows;
    type Output = ();

    #[inline(always)]
    fn run<I: Isa, S: Stencil<I>>(self, isa: I, stencil: &S) {
        let Advance { rows, width, sides, ends, generations } = self;
        let first_columns = (0..64 / width).fold(0, |mask, board| mask | 1 << (board * width));
        let across = width as u32 - 1;
        let (first, last) = (isa.splat(first_columns), isa.splat(first_columns << across));
        let wrapped = isa.splat(if sides == Beyond::Opposite { u64::MAX } else { 0 });
        let wrapped_row = isa.splat(if ends == Beyond::Opposite { u64::MAX } else { 0 });
        for lane in (0..8).step_by(I::LANES) {
            macro_rules! triple {
                ($row:expr) => {{
                    let row: I::Vector = $row;
                    let west = isa.select(first, row >> across & wrapped, row << 1);
                    Triple::of(isa, west, row, isa.select(last, row << across & wrapped, row >> 1))
                }};
            }
            for _ in 0..generations {
                let top = isa.load_slice(&rows[0].0[lane..]);
                let bottom = isa.load_slice(&rows[rows.len() - 1].0[lane..]);
                let (mut above, mut own) = (triple!(bottom & wrapped_row), triple!(top));
                for y in 0..rows.len() {
                    let below = triple!(match rows.get(y + 1) {
                        Some(row) => isa.load_slice(&row.0[lane..]),
                        None => top & wrapped_row,
                    });
                    isa.store_slice(stencil.next(isa, [above, own, below]), &mut rows[y].0[lane..]);
                    (above, own) = (own, below);
                }
            }
        }
    }
}
