//! Several generations in one trip through the lines.

use core::ops::Range;

use bytemuck::{cast_slice, cast_slice_mut};

use super::halo::{Line, fill_halo};
use super::layout::Layout;
use crate::kernel::stencil::Stencil;
use crate::kernel::{Isa, StencilJob, line};

/// Advances `lines` by `depth` generations.
///
/// Each generation moves the lines up a slot and loses one at either end, so the result is all but
/// the last `2 * depth` slots. Lines go through all their generations `block` at a time, each
/// generation two slots behind the one before, so only `block + 2` are in use at once.
pub struct Sweep<'a, 'l> {
    pub layout: &'a Layout,
    pub lines: &'a mut [Line<'l>],
    /// The slots before this one are the last `2 * depth` of an earlier call, which this continues.
    pub start: usize,
    /// The number in the board of the line that slot 0 started with; it wraps below zero.
    pub first: usize,
    pub depth: usize,
    pub block: usize,
}

impl StencilJob for Sweep<'_, '_> {
    const IS_STENCIL_BOUND: bool = true;
    type Output = ();

    #[inline(always)]
    fn run<I: Isa, S: Stencil<I>>(mut self, isa: I, stencil: &S) {
        while self.start < self.lines.len() {
            let end = (self.start + self.block).min(self.lines.len());
            for generation in 1..self.depth + 1 {
                let lag = 2 * generation;
                let slots = self.start.saturating_sub(lag)..end.saturating_sub(lag);
                self.step(isa, stencil, slots, generation);
            }
            self.start = end;
        }
    }
}

impl Sweep<'_, '_> {
    /// Replaces each slot in turn by `generation` of the line in the next one.
    #[inline(always)]
    fn step<I: Isa, S: Stencil<I>>(
        &mut self,
        isa: I,
        stencil: &S,
        slots: Range<usize>,
        generation: usize,
    ) {
        let (layout, bands) = (self.layout, self.layout.tiling.bands);
        let length = layout.tiling.line_vectors();
        for slot in slots.clone() {
            let [above, middle, below, ..] = &mut self.lines[slot..] else {
                unreachable!("a sweep stays two slots from the end")
            };
            let above = &mut cast_slice_mut(above)[..length];
            line::step(isa, stencil, above, cast_slice(middle), cast_slice(below));
        }
        // In a loop of its own: straight after its line, each halo would keep the processor
        // waiting on one long chain of instructions.
        for slot in slots {
            let line = &mut cast_slice_mut(self.lines[slot])[..length];
            if layout.has_dead_ends {
                let number = self.first.wrapping_add(slot + generation);
                if number == usize::MAX {
                    line::mask(isa, line, isa.load_slice(&layout.all_but_first_band.0));
                } else if number == bands.length_of(bands.parts - 1) {
                    line::mask(isa, line, isa.load_slice(&layout.all_but_last_band.0));
                }
            }
            fill_halo(isa, layout, line);
        }
    }
}
