//! The copies of cells that bring each tile its neighbours: the two ends of a line, the last cells
//! of short tiles, and the edge lines above and below a share.

use bytemuck::{cast_slice, cast_slice_mut};

use super::layout::Layout;
use crate::kernel::{Aligned, Isa, Job};

/// The vectors of one line, with its halo.
pub type Line<'a> = &'a mut [Aligned];

/// Fills a line's halo, and the last cell of its short segments.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn fill_halo<I: Isa>(isa: I, layout: &Layout, line: &mut [I::Words]) {
    let east = layout.from_east.apply::<I, false>(isa, isa.load(&line[1]));
    let [.., before_last, last, halo] = line else { unreachable!("a line has three vectors") };
    *halo = isa.to_words(east);
    let mut ends = isa.load(last);
    if !layout.tiling.segments.is_even() {
        let long = isa.load_slice(&layout.long_segments.0);
        *last = isa.to_words(isa.select(long, ends, east));
        ends = isa.select(long, ends, isa.load(before_last));
    }
    line[0] = isa.to_words(layout.from_west.apply::<I, true>(isa, ends));
}

/// Brings the copies in `line` up to date after cells were written. The last line also needs the
/// `first`, for its short bands.
pub fn refresh(layout: &Layout, line: &mut [Aligned], first: Option<&[Aligned]>) {
    struct Refresh<'a>(&'a Layout, &'a mut [Aligned], &'a [Aligned]);
    impl Job for Refresh<'_> {
        type Output = ();
        #[cfg_attr(not(unoptimized), inline(always))]
        fn run<I: Isa>(self, isa: I) {
            let Refresh(layout, line, first) = self;
            let line: &mut [I::Words] = &mut cast_slice_mut(line)[..layout.tiling.line_vectors()];
            let long = isa.load_slice(&layout.long_bands.0);
            for (last, first) in line.iter_mut().zip(cast_slice(first)) {
                let next_band = layout.from_south.apply::<I, false>(isa, isa.load(first));
                *last = isa.to_words(isa.select(long, isa.load(last), next_band));
            }
            fill_halo(isa, layout, line);
        }
    }
    layout.instructions.run(Refresh(layout, line, first.unwrap_or_default()));
}

/// Which way edge lines go, from one band to the next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Way {
    /// From the first own lines to those below the last.
    Up,
    /// From the last own lines to those above the first.
    Down,
}

/// Fills `count` of the `margin` edge lines at either end of a whole board's slots.
pub struct OuterEdges<'a, 'l> {
    pub layout: &'a Layout,
    pub slots: &'a mut [Line<'l>],
    pub margin: usize,
    pub count: usize,
}

impl Job for OuterEdges<'_, '_> {
    type Output = ();

    #[cfg_attr(not(unoptimized), inline(always))]
    fn run<I: Isa>(self, isa: I) {
        let OuterEdges { layout, slots, margin, count } = self;
        let (above, rest) = slots.split_at_mut(margin);
        let (own, below) = rest.split_at_mut(rest.len() - margin);
        let sources = own.len().min(count + 1);
        CopyEdge { layout, way: Way::Up, from: &own[..sources], to: &mut below[..count] }.run(isa);
        let (from, to) = (&own[own.len() - sources..], &mut above[margin - count..]);
        CopyEdge { layout, way: Way::Down, from, to }.run(isa);
    }
}

/// Copies a board's outermost lines to the edge lines at its other end.
pub struct CopyEdge<'a, 'f, 't> {
    pub layout: &'a Layout,
    pub way: Way,
    /// As many lines as `to`, and one more if the board has it.
    pub from: &'a [Line<'f>],
    pub to: &'a mut [Line<'t>],
}

impl Job for CopyEdge<'_, '_, '_> {
    type Output = ();

    #[cfg_attr(not(unoptimized), inline(always))]
    fn run<I: Isa>(self, isa: I) {
        let CopyEdge { layout, way, from, to } = self;
        let first = if way == Way::Up { 0 } else { from.len() - to.len() };
        // A short band already ends with the next band's first row.
        let short = usize::from(!layout.tiling.bands.is_even());
        // A copy, which the compiler can keep in registers.
        let shift = if way == Way::Up { layout.from_south } else { layout.from_north };
        let long = isa.load_slice(&layout.long_bands.0);
        let long_above = !layout.from_north.apply::<I, true>(isa, !long);
        for (index, edge) in (first..).zip(to) {
            let if_short = if way == Way::Up { index + short } else { index - short };
            let sources = cast_slice(from[index]).iter().zip(cast_slice(from[if_short]));
            let vectors = cast_slice_mut::<_, I::Words>(edge).iter_mut().zip(sources);
            if way == Way::Up {
                for (target, (if_long, if_short)) in vectors {
                    let cells = isa.select(long_above, isa.load(if_long), isa.load(if_short));
                    *target = isa.to_words(shift.apply::<I, false>(isa, cells));
                }
            } else {
                for (target, (if_long, if_short)) in vectors {
                    let cells = isa.select(long, isa.load(if_long), isa.load(if_short));
                    *target = isa.to_words(shift.apply::<I, true>(isa, cells));
                }
            }
        }
    }
}
