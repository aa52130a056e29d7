//! The kernel for plain rows of bits, which needs no change of layout but pays for shifts.
//!
//! Rows lie one after another in a buffer, between a halo row above and one below. Up to 64 cells
//! wide a row is one word. A wider row is followed by at least two spare bits: the first is the
//! halo cell right of it, and the last the one left of the next row. The whole buffer is then one
//! string of bits, and the kernel need not know where rows end.

use super::dispatch::{InstructionSet, StencilJob};
use super::stencil::{Stencil, Triple, Triples, move_triple};
use super::vector::Isa;
use crate::base::bits::{self, low_mask};
use crate::rule::Rule;
use crate::topology::border::Border;
use crate::topology::{Beyond, Side, Topology};

/// The words of the widest vector, by which the kernel may run past either halo row.
pub const PADDING: usize = if cfg!(any(feature = "std", avx)) { 8 } else { 2 };

/// The rows in a buffer, and what fills their halo.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub width: usize,
    pub height: usize,
    pub sides: Beyond,
    pub ends: Beyond,
}

impl Shape {
    #[inline(always)]
    pub fn of(topology: &Topology) -> Shape {
        let (width, height) = (topology.width as usize, topology.height as usize);
        Shape { width, height, sides: topology.sides(), ends: topology.ends() }
    }

    #[inline(always)]
    pub fn is_narrow(&self) -> bool {
        self.width <= 64 && self.sides != Beyond::Given
    }

    /// Words from one row to the next.
    #[inline(always)]
    pub fn stride(&self) -> usize {
        if self.is_narrow() { 1 } else { (self.width + 2).div_ceil(64) }
    }

    /// The word at which row 0 starts.
    #[inline(always)]
    pub fn start(&self) -> usize {
        if self.is_narrow() { PADDING } else { (self.stride() + PADDING).next_multiple_of(PADDING) }
    }

    /// The words in a buffer, a whole number of the widest vectors.
    #[inline(always)]
    pub fn length(&self) -> usize {
        let ahead = if self.is_narrow() { 1 } else { self.stride() + PADDING };
        let rows = (self.height * self.stride()).next_multiple_of(PADDING);
        self.start() + rows + ahead.next_multiple_of(PADDING)
    }

    /// The time for a generation, in the vectors that the kernel without shifts steps meanwhile.
    pub fn cost(&self, lanes: usize) -> u64 {
        let vectors = (self.height as u64 * self.stride() as u64).div_ceil(lanes as u64);
        if self.is_narrow() { 2 * vectors } else { 5 * vectors / 2 + self.height as u64 / 2 }
    }

    /// The word at which row `y` starts, for `y` from -1 to the height.
    #[inline(always)]
    pub fn row_start(&self, y: isize) -> usize {
        self.start().wrapping_add_signed(y * self.stride() as isize)
    }

    fn fill_twisted_halo(&self, buffer: &mut [u64], border: &mut Border) {
        let (height, has_sides) = (self.height as isize, self.sides == Beyond::Given);
        border.fill(has_sides, |side, cells| {
            if side.is_end() {
                let row = self.row_start(if side == Side::Top { 0 } else { height - 1 });
                return cells.copy_from_slice(&buffer[row..][..cells.len()]);
            }
            let x = if side == Side::Left { 0 } else { self.width - 1 };
            for (y, row) in
                buffer[self.start()..].chunks(self.stride()).take(self.height).enumerate()
            {
                cells[y / 64] |= u64::from(bits::get(row, x)) << (y % 64);
            }
        });
        for (y, side) in [(-1, Side::Top), (height, Side::Bottom)] {
            let cells = border.outside(side);
            buffer[self.row_start(y)..][..cells.len()].copy_from_slice(cells);
        }
        if has_sides {
            self.fill_halo(buffer, |y, _| border.beside(y));
        }
    }

    /// Fills the halo of rows that are wider than a word, or whose sides are given. `sides` is
    /// shown each row from -1 to the height, and gives the cells left and right of it.
    #[inline(always)]
    pub fn fill_halo(&self, buffer: &mut [u64], mut sides: impl FnMut(isize, &[u64]) -> [bool; 2]) {
        let (stride, height) = (self.stride(), self.height as isize);
        for (halo, opposite) in [(-1, height - 1), (height, 0)] {
            let (halo, opposite) = (self.row_start(halo), self.row_start(opposite));
            match self.ends {
                Beyond::Dead => buffer[halo..][..stride].fill(0),
                Beyond::Opposite => buffer.copy_within(opposite..opposite + stride, halo),
                Beyond::Given => {}
            }
        }
        let (last, bit) = (self.width / 64, self.width % 64);
        for y in -1..height + 1 {
            let start = self.row_start(y);
            let [left, right] = sides(y, &buffer[start..]);
            buffer[start + last] = buffer[start + last] & low_mask(bit) | u64::from(right) << bit;
            buffer[start - 1] = buffer[start - 1] & low_mask(63) | u64::from(left) << 63;
        }
    }
}

/// Advances the rows in the first of `buffers`, and swaps them so that the result is there too.
/// Unless the rows are narrow, the bits beyond the width are left undefined. If the sides are given,
/// the caller has [filled the halo](Shape::fill_halo) for one generation.
#[inline]
pub fn advance(
    instructions: InstructionSet,
    rule: &Rule,
    shape: &Shape,
    buffers: &mut [&mut [u64]; 2],
    generations: u64,
) {
    let [rows, spare] = buffers;
    instructions.run_rule(rule, Advance { shape, rows, spare, generations });
    if generations % 2 == 1 {
        buffers.swap(0, 1);
    }
}

/// As [`advance`], for a whole board with any edges. A twisted one needs `space` for a [`Border`].
#[inline]
pub fn advance_board(
    instructions: InstructionSet,
    rule: &Rule,
    topology: &Topology,
    buffers: &mut [&mut [u64]; 2],
    space: &mut [u64],
    generations: u64,
) {
    let shape = &Shape::of(topology);
    if !topology.is_twisted() {
        return advance(instructions, rule, shape, buffers, generations);
    }
    let mut border = Border::new(*topology, space);
    for _ in 0..generations {
        shape.fill_twisted_halo(buffers[0], &mut border);
        advance(instructions, rule, shape, buffers, 1);
    }
}

struct Advance<'a> {
    shape: &'a Shape,
    rows: &'a mut [u64],
    spare: &'a mut [u64],
    generations: u64,
}

impl StencilJob for Advance<'_> {
    const TRIPLES: Triples = Triples::Columns;
    type Output = ();

    #[inline(always)]
    fn run<I: Isa, S: Stencil<I>>(self, isa: I, stencil: &S) {
        let Advance { shape: &shape, mut rows, mut spare, generations } = self;
        if shape.is_narrow() {
            for _ in 0..generations {
                step_narrow(isa, stencil, &shape, rows, spare);
                (rows, spare) = (spare, rows);
            }
        } else {
            for _ in 0..generations {
                let wraps = shape.sides == Beyond::Opposite;
                if shape.sides != Beyond::Given {
                    shape.fill_halo(rows, |_, row| {
                        [shape.width - 1, 0].map(|x| wraps && bits::get(row, x))
                    });
                }
                step_wide(isa, stencil, &shape, rows, spare);
                (rows, spare) = (spare, rows);
            }
        }
    }
}

#[cfg_attr(not(unoptimized), inline(always))]
fn step_narrow<I: Isa, S: Stencil<I>>(
    isa: I,
    stencil: &S,
    shape: &Shape,
    rows: &mut [u64],
    next: &mut [u64],
) {
    let end = PADDING + shape.height;
    match shape.ends {
        Beyond::Dead => (rows[PADDING - 1], rows[end]) = (0, 0),
        Beyond::Opposite => (rows[PADDING - 1], rows[end]) = (rows[end - 1], rows[PADDING]),
        Beyond::Given => {}
    }
    let inside = isa.splat(low_mask(shape.width));
    let wrapped = isa.splat(if shape.sides == Beyond::Opposite { u64::MAX } else { 0 });
    let across = shape.width as u32 - 1;
    for first in (PADDING..end).step_by(I::LANES) {
        let near = &rows[first - 1..][..I::LANES + 2];
        let (above, below) = (isa.load_slice(near), isa.load_slice(&near[2..]));
        let own = Triple::of(isa, above, isa.load_slice(&near[1..]), below);
        let west = move_triple!(|own| own << 1 | own >> across & wrapped);
        let east = move_triple!(|own| own >> 1 | own << across & wrapped);
        isa.store_slice(stencil.next(isa, [west, own, east]) & inside, &mut next[first..]);
    }
}

#[cfg_attr(not(unoptimized), inline(always))]
fn step_wide<I: Isa, S: Stencil<I>>(
    isa: I,
    stencil: &S,
    shape: &Shape,
    rows: &[u64],
    next: &mut [u64],
) {
    let (stride, start) = (shape.stride(), shape.start());
    let count = (shape.height * stride).div_ceil(I::LANES);
    // Each of these starts one vector before the rows, and ends one after them.
    let vectors = |first: usize| -> &[I::Words] {
        bytemuck::cast_slice(&rows[first - I::LANES..][..(count + 2) * I::LANES])
    };
    let (above, middle, below) = (vectors(start - stride), vectors(start), vectors(start + stride));
    macro_rules! triple {
        ($above:expr, $middle:expr, $below:expr) => {
            Triple::of(isa, isa.load($above), isa.load($middle), isa.load($below))
        };
    }
    let mut before = triple!(&above[0], &middle[0], &below[0]);
    let mut own = triple!(&above[1], &middle[1], &below[1]);
    let next: &mut [I::Words] = bytemuck::cast_slice_mut(&mut next[start..][..count * I::LANES]);
    for (((a, m), b), next) in above[2..].iter().zip(&middle[2..]).zip(&below[2..]).zip(next) {
        let after = triple!(a, m, b);
        let west = move_triple!(|before, own| own << 1 | isa.lanes_up(before, own) >> 63);
        let east = move_triple!(|own, after| own >> 1 | isa.lanes_down(own, after) << 63);
        *next = isa.to_words(stencil.next(isa, [west, own, east]));
        (before, own) = (own, after);
    }
}
