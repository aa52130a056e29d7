//! One thread's lines of a woven board, stepped with edge lines that its neighbours supply.

use core::ops::Range;
use std::vec::Vec;

use super::layout::Layout;
use super::woven::Line;
use crate::kernel::line::{self, Slots};
use crate::kernel::stencil::Stencil;
use crate::kernel::{Isa, Job, StencilJob};

/// `depth` edge lines, the share's own lines, and `depth` edge lines again.
///
/// A pass starts with the neighbours' lines in the edges, and ends with copies of its own
/// outermost lines there, which the neighbours take in exchange for theirs.
pub struct Share {
    pub lines: Vec<Line>,
    pub depth: usize,
    /// The number, in the whole board, of the first own line.
    pub first: usize,
}

impl Share {
    /// Swaps the edges of each share with those of the next, and the last's with the first's.
    #[inline(always)]
    pub fn exchange_edges(shares: &mut [Share]) {
        for index in 0..shares.len() {
            let next = if index + 1 == shares.len() { 0 } else { index + 1 };
            let depth = shares[index].depth;
            let end = shares[index].lines.len() - depth;
            if let Ok([upper, lower]) = shares.get_disjoint_mut([index, next]) {
                upper.lines[end..].swap_with_slice(&mut lower.lines[..depth]);
            } else {
                let (start, bottom) = shares[index].lines.split_at_mut(end);
                bottom.swap_with_slice(&mut start[..depth]);
            }
        }
    }

    /// Copies the outermost own lines to the edges. Across the top and bottom of the board, a
    /// tile's neighbour is in the next band, so the copies are shifted there.
    #[inline(always)]
    fn post_edges<I: Isa>(&mut self, isa: I, layout: &Layout) {
        let depth = self.depth;
        let (top, rest) = self.lines.split_at_mut(depth);
        let (own, bottom) = rest.split_at_mut(rest.len() - depth);
        let long = isa.load_slice(&layout.long_bands.0);
        let short = usize::from(!layout.bands.is_even());
        for (index, edge) in top.iter_mut().enumerate() {
            if self.first > 0 {
                edge.copy_from_slice(&own[index]);
                continue;
            }
            // A short band already ends with the next band's first row.
            let pairs = vectors::<I>(&own[index]).iter().zip(vectors::<I>(&own[index + short]));
            let long_above = !layout.from_north.apply::<I, true>(isa, !long);
            for (target, (for_long, for_short)) in vectors_mut::<I>(edge).iter_mut().zip(pairs) {
                let cells = isa.select(long_above, isa.load(for_long), isa.load(for_short));
                *target = isa.to_words(layout.from_south.apply::<I, false>(isa, cells));
            }
        }
        for (index, edge) in (own.len() - depth..).zip(bottom) {
            if self.first + own.len() < layout.bands.length {
                edge.copy_from_slice(&own[index]);
                continue;
            }
            let pairs = vectors::<I>(&own[index]).iter().zip(vectors::<I>(&own[index - short]));
            for (target, (of_long, of_short)) in vectors_mut::<I>(edge).iter_mut().zip(pairs) {
                let cells = isa.select(long, isa.load(of_long), isa.load(of_short));
                *target = isa.to_words(layout.from_north.apply::<I, true>(isa, cells));
            }
        }
    }
}

#[inline(always)]
fn vectors<I: Isa>(line: &Line) -> &[I::Words] {
    bytemuck::cast_slice(line)
}

#[inline(always)]
fn vectors_mut<I: Isa>(line: &mut Line) -> &mut [I::Words] {
    bytemuck::cast_slice_mut(line)
}

/// Fills a line's halo, and the last cell of its short segments.
#[inline(always)]
fn seal<I: Isa>(isa: I, layout: &Layout, line: &mut [I::Words]) {
    let east = layout.from_east.apply::<I, false>(isa, isa.load(&line[1]));
    let [.., before_last, last, halo] = line else { unreachable!("a line has three vectors") };
    *halo = isa.to_words(east);
    let mut ends = isa.load(last);
    if !layout.segments.is_even() {
        let long = isa.load_slice(&layout.long_segments.0);
        *last = isa.to_words(isa.select(long, ends, east));
        ends = isa.select(long, ends, isa.load(before_last));
    }
    line[0] = isa.to_words(layout.from_west.apply::<I, true>(isa, ends));
}

/// Brings the halos and copies of a whole board up to date after cells were written.
pub struct SealAll<'a>(pub &'a Layout, pub &'a mut [Line]);

impl Job for SealAll<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa>(self, isa: I) {
        let SealAll(layout, lines) = self;
        if let [first, .., last] = lines {
            let long = isa.load_slice(&layout.long_bands.0);
            for (last, first) in vectors_mut::<I>(last).iter_mut().zip(vectors::<I>(first)) {
                let next_band = layout.from_south.apply::<I, false>(isa, isa.load(first));
                *last = isa.to_words(isa.select(long, isa.load(last), next_band));
            }
        }
        for line in lines {
            seal(isa, layout, &mut vectors_mut::<I>(line)[..layout.line_vectors()]);
        }
    }
}

/// Fills a share's edges before its first pass.
pub struct PostEdges<'a>(pub &'a Layout, pub &'a mut Share);

impl Job for PostEdges<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa>(self, isa: I) {
        self.1.post_edges(isa, self.0);
    }
}

/// Advances a share whose edges hold its neighbours' lines. Beyond its depth it must be the
/// whole board, and so its own neighbour.
pub struct Advance<'a> {
    pub layout: &'a Layout,
    pub share: &'a mut Share,
    pub generations: u64,
    /// Lines that fit in the first-level cache together.
    pub block: usize,
}

impl StencilJob for Advance<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa, C: Stencil<I>>(self, isa: I, stencil: &C) {
        let Advance { layout, share, mut generations, block } = self;
        loop {
            let depth = generations.min(share.depth as u64) as usize;
            let unused = share.depth - depth;
            let end = share.lines.len() - unused;
            let lines = &mut share.lines[unused..end];
            let count = lines.len();
            let first = share.first.wrapping_sub(depth);
            // The first row below a dead edge; the first above is line -1.
            let floor = layout.bands.length_of(layout.bands.parts - 1);
            let mut pass = Pass { isa, stencil, layout, lines, first, floor };
            line::sweep(&mut pass, count, depth, block);
            lines.rotate_right(depth);
            share.post_edges(isa, layout);

            generations -= depth as u64;
            if generations == 0 {
                return;
            }
            Share::exchange_edges(core::slice::from_mut(share));
        }
    }
}

struct Pass<'a, I, C> {
    isa: I,
    stencil: &'a C,
    layout: &'a Layout,
    lines: &'a mut [Line],
    /// The number of the line that starts in slot 0; it wraps below zero.
    first: usize,
    floor: usize,
}

impl<I: Isa, C: Stencil<I>> Slots for Pass<'_, I, C> {
    #[inline(always)]
    fn step(&mut self, slots: Range<usize>, generation: usize) {
        let (isa, layout) = (self.isa, self.layout);
        for slot in slots.clone() {
            let [above, middle, below, ..] = &mut self.lines[slot..] else {
                unreachable!("a sweep stays two slots from the end")
            };
            let line = &mut vectors_mut::<I>(above)[..layout.line_vectors()];
            line::step(isa, self.stencil, line, vectors::<I>(middle), vectors::<I>(below));
        }
        for slot in slots {
            let line = &mut vectors_mut::<I>(&mut self.lines[slot])[..layout.line_vectors()];
            if !layout.wraps {
                let number = self.first.wrapping_add(slot + generation);
                if number == usize::MAX {
                    line::mask(isa, line, isa.load_slice(&layout.all_but_first_band.0));
                } else if number == self.floor {
                    line::mask(isa, line, isa.load_slice(&layout.all_but_last_band.0));
                }
            }
            seal(isa, layout, line);
        }
    }
}
