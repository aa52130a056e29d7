//! Filling the halo of a board whose edges are joined with a twist or a shift.
//!
//! The layout treats such edges as dead. Before each pass, the cells inside them are read as plain
//! bits, and written to the places outside. Left and right, those places last one generation.

use bytemuck::cast_slice_mut;

use super::column::Column;
use super::halo::{self, Line, OuterEdges};
use super::layout::{Layout, Tiling};
use crate::base::bits;
use crate::kernel::Aligned;
use crate::rule::Rule;
use crate::rule::table::Symmetry;
use crate::topology::border::Border;
use crate::topology::{Beyond, Side, Topology};

/// Whether a pass can be more than one generation. Rows beyond a twisted end are mirrored, and
/// stay so only under a rule with that symmetry.
pub fn allows_depth(topology: &Topology, rule: &Rule) -> bool {
    let is_mirrored = topology.seam(Side::Top).is_some_and(|seam| seam.is_reversed);
    topology.sides() != Beyond::Given && (!is_mirrored || rule.has_symmetry(Symmetry::FLIP_X))
}

/// All the slots of a board, as one share after another.
pub struct Board<'a, 'l> {
    pub layout: &'a Layout,
    pub slots: &'a mut [Line<'l>],
    pub depth: usize,
}

impl Board<'_, '_> {
    /// Line `number`; before the first and after the last are the outermost edge lines.
    fn line(&mut self, number: isize) -> &mut [Aligned] {
        let lines = self.layout.tiling.bands.length;
        let shares = (self.slots.len() - lines) / (2 * self.depth);
        // The inverse of `total * share / shares`, a share's first line.
        let share = if shares == 1 {
            0
        } else {
            ((number.clamp(0, lines as isize - 1) as usize + 1) * shares - 1) / lines
        };
        self.slots[(self.depth + 2 * self.depth * share).wrapping_add_signed(number)]
    }

    /// Fills `count` edge lines at the top and the bottom. A twisted grid needs `space` for a [`Border`].
    pub fn fill_outer_edges(&mut self, count: usize, space: &mut [u64]) {
        let (layout, topology) = (self.layout, self.layout.topology);
        let edges = |slots: &mut [Line], margin| {
            layout.instructions.run(OuterEdges { layout, slots, margin, count })
        };
        if !topology.is_twisted() {
            return edges(self.slots, self.depth);
        }
        let (bands, has_sides) = (layout.tiling.bands, topology.sides() == Beyond::Given);
        let (last_band, mut border) = (bands.parts - 1, Border::new(topology, space));
        let below = bands.length_of(last_band) as isize;
        for distance in 0..count {
            border.fill(has_sides, |side, cells| match side {
                Side::Top | Side::Bottom => {
                    let (band, number) = bands.locate(if side == Side::Top {
                        distance
                    } else {
                        bands.cells() - 1 - distance
                    });
                    layout.read_row(self.line(number as isize), band, cells, 0);
                }
                Side::Left | Side::Right => {
                    let x = if side == Side::Left { 0 } else { topology.width as usize - 1 };
                    let column = Column::new(&layout.tiling, x);
                    (0..bands.length)
                        .for_each(|number| column.read(self.line(number as isize), number, cells));
                }
            });
            // A short last band ends with the first row outside, which other bands' edges copy.
            let is_own = distance == 0 && !bands.is_even();
            if is_own {
                let line = self.line(below);
                let keep = layout.all_but_last_band.0[..layout.tiling.lanes].iter().cycle();
                cast_slice_mut::<_, u64>(line)
                    .iter_mut()
                    .zip(keep)
                    .for_each(|(word, keep)| *word &= keep);
                write_row(layout, line, last_band, border.outside(Side::Bottom));
            }
            if distance == 0 {
                edges(self.slots, self.depth);
            }
            if !is_own {
                write_row(
                    layout,
                    self.line(below + distance as isize),
                    last_band,
                    border.outside(Side::Bottom),
                );
            }
            write_row(layout, self.line(-1 - distance as isize), 0, border.outside(Side::Top));
        }
        if has_sides {
            self.write_sides(&border);
        }
    }

    fn write_sides(&mut self, border: &Border) {
        let Tiling { lanes, segments, bands } = self.layout.tiling;
        let (height, last) = (bands.cells() as isize, segments.parts - 1);
        for (index, side, segment, vector) in
            [(0, Side::Left, 0, 0), (1, Side::Right, last, 1 + segments.length_of(last))]
        {
            let words = border.outside(side).iter().enumerate();
            let rows = words.flat_map(|(word, &cells)| {
                bits::ones(cells).map(move |bit| (64 * word + bit) as isize)
            });
            for y in rows.chain([-1, height].into_iter().filter(|&y| border.beside(y)[index])) {
                // The bands around a row's own may have a copy of it.
                let own = bands.locate(y.clamp(0, height - 1) as usize).0;
                for band in own.saturating_sub(2)..bands.parts.min(own + 2) {
                    let (number, bit) =
                        (y - bands.start(band) as isize, band * segments.parts + segment);
                    if (-1..=bands.length as isize).contains(&number) {
                        cast_slice_mut::<_, u64>(self.line(number))[vector * lanes + bit / 64] |=
                            1 << (bit % 64);
                    }
                }
            }
        }
    }
}

fn write_row(layout: &Layout, line: &mut [Aligned], band: usize, row: &[u64]) {
    layout.merge_row(line, band, row, 0);
    halo::refresh(layout, line, None);
}
