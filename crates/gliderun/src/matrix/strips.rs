//! One pass over a packed matrix: several generations from one plane to the other.
//!
//! Each strip of a [`Ribbon`] streams through a ring on the stack. Its rows are eight vectors
//! wide, and transposed they make lines for the shift-free kernel: bit `b` of byte `a` of vector
//! `j` is bit `j` of byte `a` of the row's vector `b`.

use core::ops::Range;

use bytemuck::{Pod, bytes_of_mut, cast_slice, cast_slice_mut};

use super::packed::{MARGIN, Planes};
use super::plan::Plan;
use super::ribbon::Ribbon;
use super::rows::Grid;
use crate::kernel::line::{self, Slots};
use crate::kernel::shift::{byte_down, byte_up, transpose_bytes};
use crate::kernel::stencil::Stencil;
use crate::kernel::{Aligned, InstructionSet, Isa, StencilJob};

/// Vectors in a line, with its halo.
const LINE: usize = 10;
const RING: usize = 64;
/// Lines that arrive together.
const BLOCK: usize = 16;

/// What lies above or below the rows of a pass.
#[derive(Clone, Copy)]
pub enum Beyond<'a> {
    Dead,
    Wrap,
    /// The planes of as many rows as the pass has generations, the nearest first.
    #[cfg_attr(not(feature = "std"), expect(dead_code, reason = "only threads supply rows"))]
    Rows(&'a [u8]),
}

/// The best number of generations for a pass over `height` rows.
pub fn depth(height: usize) -> usize {
    // Each generation of depth adds a line to every band, and spreads the cost of loading a line.
    (height / 2).isqrt().clamp(1, 8 * MARGIN)
}

/// Advances `rows` of plane `source` by `depth` generations into the other plane.
pub fn pass(
    grid: &mut Grid<'_>,
    plan: &Plan,
    rows: Range<usize>,
    beyond: [Beyond<'_>; 2],
    source: usize,
    depth: usize,
) {
    let mut ring = [[Aligned::ZERO; LINE + 1]; RING];
    let planes = Planes::new(grid, plan);
    let ribbon = Ribbon::choose(rows.len(), depth, planes.length, 64 * plan.instructions.lanes());
    let pass = Pass { grid, planes, ribbon, rows, beyond, wraps: plan.wraps(), source, depth };
    plan.instructions.run_rule(plan.rule, Start(pass, ring.as_flattened_mut()));
}

struct Pass<'a, 'g> {
    grid: &'a mut Grid<'g>,
    planes: Planes,
    ribbon: Ribbon,
    rows: Range<usize>,
    beyond: [Beyond<'a>; 2],
    wraps: bool,
    source: usize,
    depth: usize,
}

enum Source<'a> {
    Plane(&'a [u8]),
    /// The first row beyond a dead edge.
    Wall,
    /// Behind a wall, or too far out to reach the rows of the pass.
    Unseen,
}

impl Pass<'_, '_> {
    #[inline(always)]
    fn first_row(&self, band: usize) -> usize {
        self.rows.start + band * self.ribbon.band_height
    }

    #[inline(always)]
    fn source_row(&mut self, y: isize) -> Source<'_> {
        let height = self.grid.height;
        let mut inside = y as usize;
        if inside >= height {
            let (side, distance) = if y < 0 { (0, !y as usize) } else { (1, inside - height) };
            inside = match self.beyond[side] {
                Beyond::Wrap if distance < self.depth => y.rem_euclid(height as isize) as usize,
                Beyond::Rows(planes) if distance < self.depth => {
                    return Source::Plane(&planes[distance * self.planes.length..]);
                }
                Beyond::Dead if distance == 0 => return Source::Wall,
                _ => return Source::Unseen,
            };
        }
        Source::Plane(&self.grid.rows.row(inside)[self.planes.start(inside, self.source)..])
    }

    /// Starts to fetch the rows of line `line - lag` of a strip. Each may be on a page of its own,
    /// where the processor would not look for it in time.
    #[inline(always)]
    fn prefetch(&mut self, strip: usize, line: usize, lag: usize, plane: usize) {
        for piece in self.ribbon.pieces(strip) {
            let y = (self.first_row(piece.band) + line).wrapping_sub(lag);
            if y < self.grid.height {
                let bytes = &self.grid.rows.row(y)[self.planes.start(y, plane)..][piece.in_plane];
                bytes.iter().step_by(64).chain(bytes.last()).for_each(InstructionSet::prefetch);
            }
        }
    }

    /// The masks that keep the first column beyond either side dead, if `strip` has one of them.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn side_walls<I: Isa>(&self, isa: I, strip: usize) -> Option<[I::Vector; 2]> {
        let mut masks = [isa.to_words(isa.splat(!0)); 2];
        let mut has_walls = false;
        for piece in self.ribbon.pieces(strip).take_while(|_| !self.wraps) {
            for (mask, byte) in masks.iter_mut().zip([MARGIN - 1, MARGIN + self.grid.width / 8]) {
                if let Some(byte) = piece.locate(byte) {
                    mask_out(mask, byte..byte + 1);
                    has_walls = true;
                }
            }
        }
        has_walls.then_some([isa.load(&masks[0]), isa.load(&masks[1])])
    }
}

/// Clears the bits of a vector that stand for some bytes of a strip's row.
#[inline(always)]
fn mask_out<W: Pod>(mask: &mut W, bytes: Range<usize>) {
    let (length, mask) = (size_of::<W>(), bytes_of_mut(mask));
    for bit in bytes.start / length..bytes.end.div_ceil(length) {
        let first = bit * length;
        for byte in bytes.start.saturating_sub(first)..(bytes.end - first).min(length) {
            mask[if cfg!(target_endian = "big") { byte ^ 7 } else { byte }] &= !(1 << bit);
        }
    }
}

struct Start<'a, 'g>(Pass<'a, 'g>, &'a mut [Aligned]);

impl StencilJob for Start<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa, C: Stencil<I>>(self, isa: I, stencil: &C) {
        const SIZED: &str = "the ring is sized for the widest vector";
        let Start(pass, space) = self;
        let (row_walls, rest) = cast_slice_mut(space).split_first_chunk_mut().expect(SIZED);
        let ring = rest.as_chunks_mut().0.first_chunk_mut().expect(SIZED);
        let (ribbon, depth) = (pass.ribbon, pass.depth);
        let is_distant = pass.rows.len() * pass.planes.length > 128 << 10;
        let mut strip = Strip {
            isa,
            stencil,
            pass,
            ring,
            number: 0,
            side_walls: None,
            row_walls,
            has_row_wall: 0,
            is_distant,
        };
        for number in 0..ribbon.strips {
            strip.number = number;
            strip.side_walls = strip.pass.side_walls(isa, number);
            line::sweep(&mut strip, ribbon.band_height + 2 * depth, depth, BLOCK);
        }
    }
}

struct Strip<'a, 'g, I: Isa, C> {
    isa: I,
    stencil: &'a C,
    pass: Pass<'a, 'g>,
    ring: &'a mut [[I::Words; LINE]; RING],
    number: usize,
    side_walls: Option<[I::Vector; 2]>,
    /// For each line, by the slot it arrived in, the mask that keeps its wall rows dead.
    row_walls: &'a mut [I::Words; RING],
    /// A bit for each of those masks that is in use.
    has_row_wall: u64,
    /// Whether the rows are too many to stay in the cache from one strip to the next.
    is_distant: bool,
}

impl<I: Isa, C> Strip<'_, '_, I, C> {
    /// Clears a line's walls, and fills its halo.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn seal(&mut self, slot: usize, arrival_slot: usize) {
        let (isa, line) = (self.isa, &mut self.ring[slot % RING]);
        if self.has_row_wall >> (arrival_slot % RING) & 1 == 1 {
            line::mask(isa, &mut line[1..9], isa.load(&self.row_walls[arrival_slot % RING]));
        }
        if let Some([west, east]) = self.side_walls {
            line::mask(isa, &mut line[8..9], west);
            line::mask(isa, &mut line[1 + self.pass.grid.width % 8..][..1], east);
        }
        line[0] = isa.to_words(byte_up(isa, isa.load(&line[8])));
        line[9] = isa.to_words(byte_down(isa, isa.load(&line[1])));
    }

    /// Turns a row into a line, or back.
    #[inline(always)]
    fn transpose(&mut self, slot: usize) {
        let [_, vectors @ .., _] = &mut self.ring[slot % RING];
        transpose_bytes(self.isa, vectors);
        // Planes are little-endian, so that bytes and words agree on the order of cells.
        for word in cast_slice_mut::<_, u64>(vectors) {
            *word = word.to_le();
        }
    }
}

// Rows are copied a block at a time, so that their cache misses overlap, and so that no vector is
// loaded while the narrower stores that make it up are still under way.
impl<I: Isa, C: Stencil<I>> Slots for Strip<'_, '_, I, C> {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn arrive(&mut self, slots: Range<usize>) {
        let pass = &mut self.pass;
        for slot in slots.clone() {
            self.has_row_wall &= !(1 << (slot % RING));
        }
        for piece in pass.ribbon.pieces(self.number) {
            let top = pass.first_row(piece.band) as isize - pass.depth as isize;
            for slot in slots.clone() {
                let index = slot % RING;
                match pass.source_row(top + slot as isize) {
                    Source::Plane(plane) => {
                        cast_slice_mut(&mut self.ring[index][1..9])[piece.in_strip.clone()]
                            .copy_from_slice(&plane[piece.in_plane.clone()]);
                    }
                    Source::Wall => {
                        if self.has_row_wall >> index & 1 == 0 {
                            self.row_walls[index] = self.isa.to_words(self.isa.splat(!0));
                        }
                        self.has_row_wall |= 1 << index;
                        mask_out(&mut self.row_walls[index], piece.in_strip.clone());
                    }
                    Source::Unseen => {}
                }
            }
        }
        for slot in slots {
            self.transpose(slot);
            self.seal(slot, slot);
        }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn step(&mut self, slots: Range<usize>, generation: usize) {
        if self.is_distant && generation <= BLOCK {
            // Line by line, what the next block will load and what this one will store.
            let next = slots.end + 3 * generation - 1;
            self.pass.prefetch(self.number, next, self.pass.depth, self.pass.source);
            self.pass.prefetch(
                self.number,
                next,
                2 * self.pass.depth + BLOCK,
                1 - self.pass.source,
            );
        }
        for slot in slots.clone() {
            let three = [slot % RING, (slot + 1) % RING, (slot + 2) % RING];
            let [above, middle, below] = self.ring.get_disjoint_mut(three).expect("distinct slots");
            line::step(self.isa, self.stencil, above, middle, below);
        }
        for slot in slots {
            self.seal(slot, slot + generation);
        }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn depart(&mut self, slots: Range<usize>) {
        for slot in slots.clone() {
            self.transpose(slot);
        }
        let pass = &mut self.pass;
        for piece in pass.ribbon.pieces(self.number).filter_map(|piece| piece.without_margins()) {
            let top = pass.first_row(piece.band);
            let ends_row = piece.in_plane.end == pass.planes.length - MARGIN;
            for y in top + slots.start..pass.rows.end.min(top + slots.end) {
                let line = cast_slice(&self.ring[(y - top) % RING][1..9]);
                let plane = &mut pass.grid.rows.row(y)[pass.planes.start(y, 1 - pass.source)..];
                plane[piece.in_plane.clone()].copy_from_slice(&line[piece.in_strip.clone()]);
                if pass.wraps && ends_row {
                    pass.planes.wrap(plane);
                }
            }
        }
    }
}
