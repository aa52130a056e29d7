//! One tile's cells, and its next few generations.

use std::boxed::Box;

use crate::base::bits::low_mask;
use crate::kernel::stencil::Stencil;
use crate::kernel::{Aligned, Isa, square, stack};
use crate::rule::stored::StoredRule;

/// The most generations in one step, and so the width of the margin a tile needs around it.
pub const REACH: usize = 8;
/// With its margin, a tile is a window: one square of the kernel.
pub const SIDE: usize = 64 - 2 * REACH;

/// A word for each row, with the cells in its low [`SIDE`] bits.
pub type TileRows = [Aligned; SIDE / 8];
pub static BLANK: TileRows = [Aligned::ZERO; SIDE / 8];

pub fn rows(cells: &TileRows) -> &[u64] {
    bytemuck::cast_slice(cells)
}

/// The 3x3 tiles around one, in reading order; bit `n` of a set of directions is entry `n`.
pub const DIRECTIONS: usize = 9;
pub const OWN: usize = 4;

/// A tile's next state.
#[derive(Clone)]
pub struct Outcome {
    pub cells: Box<TileRows>,
    pub is_empty: bool,
    /// The tiles, its own included, within reach of a cell that changed.
    pub disturbed: u16,
}

impl Outcome {
    pub fn blank() -> Self {
        Outcome { cells: Box::new(BLANK), is_empty: true, disturbed: 0 }
    }
}

/// The tiles within reach of some cells, given the OR of those in the top rows, in all rows and
/// in the bottom rows.
#[inline(always)]
pub fn within_reach(bands: [u64; 3]) -> u16 {
    let mut directions = 0;
    for (row, cells) in bands.into_iter().enumerate() {
        let (west, east) = (cells & low_mask(REACH) != 0, cells >> (SIDE - REACH) != 0);
        directions |=
            (u16::from(west) | u16::from(cells != 0) << 1 | u16::from(east) << 2) << (3 * row);
    }
    directions
}

#[inline(always)]
pub fn step<I: Isa, C: Stencil<I>>(
    isa: I,
    stencil: &C,
    rule: &StoredRule,
    near: [&TileRows; DIRECTIONS],
    generations: u32,
    outcome: &mut Outcome,
) {
    let mut window = window(isa, near);
    square::advance(isa, stencil, rule, &mut window, generations);
    conclude(isa, &window, near[OWN], outcome);
}

/// As [`step`], for a tile in each lane.
#[inline(always)]
pub fn step_together<I: Isa, C: Stencil<I>>(
    isa: I,
    stencil: &C,
    rule: &StoredRule,
    near: &[[&TileRows; DIRECTIONS]],
    generations: u32,
    outcomes: &mut [Outcome],
) {
    let mut rows = [isa.splat(0); 64];
    for (lane, &near) in near[..I::LANES].iter().enumerate() {
        for (block, &vector) in rows.chunks_exact_mut(I::LANES).zip(window(isa, near).as_ref()) {
            block[lane] = vector;
        }
    }
    stack::transpose(isa, &mut rows);
    stack::advance(isa, stencil, rule, &mut rows, generations);
    stack::transpose(isa, &mut rows[REACH..REACH + SIDE]);
    for (lane, outcome) in outcomes[..I::LANES].iter_mut().enumerate() {
        let mut window = isa.blank_square();
        for (vector, block) in window.as_mut().iter_mut().zip(rows.chunks_exact(I::LANES)) {
            *vector = block[lane];
        }
        conclude(isa, &window, near[lane][OWN], outcome);
    }
}

/// The middle one of `near`, with the [`REACH`] cells around it.
#[inline(always)]
pub fn window<I: Isa>(isa: I, near: [&TileRows; DIRECTIONS]) -> I::Square {
    let mut window = isa.blank_square();
    let (above, rest) = window.as_mut().split_at_mut(REACH / I::LANES);
    let (beside, below) = rest.split_at_mut(SIDE / I::LANES);
    gather(isa, &near[0..3], SIDE - REACH, above);
    gather(isa, &near[3..6], 0, beside);
    gather(isa, &near[6..9], 0, below);
    window
}

/// Takes the outcome of a tile that had the cells `old` from its stepped window.
#[inline(always)]
pub fn conclude<I: Isa>(isa: I, window: &I::Square, old: &TileRows, outcome: &mut Outcome) {
    let inside = isa.splat(low_mask(SIDE));
    let (mut live, mut changed) = (isa.splat(0), [isa.splat(0); 3]);
    let new_rows: &mut [u64] = bytemuck::cast_slice_mut(&mut *outcome.cells);
    for index in 0..SIDE / I::LANES {
        let y = index * I::LANES;
        let cells = window.as_ref()[REACH / I::LANES + index] >> REACH as u32 & inside;
        isa.store_slice(cells, &mut new_rows[y..]);
        live = live | cells;
        let band = usize::from(y >= REACH) + usize::from(y >= SIDE - REACH);
        changed[band] = changed[band] | (cells ^ isa.load_slice(&rows(old)[y..]));
    }
    let (top, bottom) = (fold(isa, changed[0]), fold(isa, changed[2]));
    outcome.disturbed = within_reach([top, top | fold(isa, changed[1]) | bottom, bottom]);
    outcome.is_empty = fold(isa, live) == 0;
}

/// Fills `window` with rows from `first` on of the middle of three tiles, with their margins.
#[inline(always)]
fn gather<I: Isa>(isa: I, tiles: &[&TileRows], first: usize, window: &mut [I::Vector]) {
    for (index, vector) in window.iter_mut().enumerate() {
        let y = first + index * I::LANES;
        *vector = isa.load_slice(&rows(tiles[0])[y..]) >> (SIDE - REACH) as u32
            | isa.load_slice(&rows(tiles[1])[y..]) << REACH as u32
            | isa.load_slice(&rows(tiles[2])[y..]) << (SIDE + REACH) as u32;
    }
}

#[inline(always)]
fn fold<I: Isa>(isa: I, vector: I::Vector) -> u64 {
    let mut all = 0;
    for word in isa.to_words(vector).as_ref() {
        all |= word;
    }
    all
}
