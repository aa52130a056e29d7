//! Where each cell of an interleaved board lies.

use crate::kernel::shift::Shift;
use crate::kernel::{Aligned, InstructionSet};
use crate::topology::{Beyond, Topology};

/// A side of the board cut into parts of nearly equal length: the first `long` of them have
/// `length` cells, and the rest one fewer.
#[derive(Clone, Copy, Debug)]
pub struct Cut {
    pub parts: usize,
    pub length: usize,
    long: usize,
}

impl Cut {
    fn new(cells: usize, parts: usize) -> Self {
        let length = cells.div_ceil(parts);
        Cut { parts, length, long: cells - parts * (length - 1) }
    }

    pub fn cells(&self) -> usize {
        self.start(self.parts)
    }

    pub fn is_even(&self) -> bool {
        self.long == self.parts
    }

    pub fn start(&self, part: usize) -> usize {
        part * (self.length - 1) + part.min(self.long)
    }

    pub fn length_of(&self, part: usize) -> usize {
        self.length - usize::from(part >= self.long)
    }

    /// The part that holds `cell`, and the cell's place in it.
    pub fn locate(&self, cell: usize) -> (usize, usize) {
        match cell.checked_sub(self.long * self.length) {
            None => (cell / self.length, cell % self.length),
            Some(past) => (self.long + past / (self.length - 1), past % (self.length - 1)),
        }
    }
}

/// How a board is cut into as many tiles as a vector has bits: each row into `segments`, and the
/// rows into `bands`.
#[derive(Clone, Copy, Debug)]
pub struct Tiling {
    pub lanes: usize,
    pub segments: Cut,
    pub bands: Cut,
}

impl Tiling {
    /// Every way to fill vectors of `lanes` words; none if the board is too small.
    pub fn all(width: usize, height: usize, lanes: usize) -> impl Iterator<Item = Tiling> {
        let bits = 64 * lanes;
        let splits = (0..=bits.ilog2()).map(move |power| (1 << power, bits >> power));
        splits.filter(move |&(across, down)| across <= width && down <= height).map(
            move |(across, down)| Tiling {
                lanes,
                segments: Cut::new(width, across),
                bands: Cut::new(height, down),
            },
        )
    }

    /// Vectors in a line, with its halo.
    pub fn line_vectors(&self) -> usize {
        self.segments.length + 2
    }

    /// The length of a line in [`Aligned`]s.
    pub fn line_length(&self) -> usize {
        (self.line_vectors() * self.lanes).div_ceil(8)
    }

    pub fn line_bytes(&self) -> usize {
        self.line_length() * size_of::<Aligned>()
    }

    /// The time for a generation, in vectors stepped.
    pub fn cost(&self) -> u64 {
        /// The work at the two ends of a line.
        const LINE_ENDS: u64 = 3;
        /// Longer lines push their neighbours out of the first-level cache.
        const CACHED_LINE_BYTES: u64 = 4500;
        let (vectors, lines) = (self.segments.length as u64, self.bands.length as u64);
        let bytes = (vectors * 8 * self.lanes as u64).clamp(CACHED_LINE_BYTES, 1 << 30);
        let spill_in_256ths = ((bytes << 32) / CACHED_LINE_BYTES).isqrt().isqrt();
        // Edge lines cost more on tall boards, which take deeper passes.
        let stepped = (vectors + LINE_ENDS) * (4 * lines + lines.isqrt().max(3));
        stepped.saturating_mul(spill_in_256ths) >> 10
    }

    /// The time to lay the board out and to read it again, likewise. With AVX-512 a vector took
    /// 2 ns, and a transposition with its loads and stores 200.
    pub fn conversion_cost(&self) -> u64 {
        const NEW_LAYOUT: u64 = 4000;
        const TRANSPOSITION: u64 = 100;
        let pieces = self.segments.length.div_ceil(64) * self.segments.parts.div_ceil(64);
        let rows = self.bands.cells() as u64;
        NEW_LAYOUT + 2 * TRANSPOSITION * pieces as u64 * rows
    }

    /// The line, the word in it and the bit in that of the cell at `(x, y)`.
    #[cfg(feature = "std")]
    pub fn locate(&self, x: usize, y: usize) -> (usize, usize, usize) {
        let ((segment, column), (band, line)) = (self.segments.locate(x), self.bands.locate(y));
        let bit = band * self.segments.parts + segment;
        (line, (1 + column) * self.lanes + bit / 64, bit % 64)
    }
}

/// Vector `j` of line `i` holds cell `(j, i)` of every tile, at bit
/// `band * segments.parts + segment`.
///
/// The last cell of a short segment or band is a copy of the first cell of the next one.
#[derive(Clone, Debug)]
pub struct Layout {
    pub instructions: InstructionSet,
    pub tiling: Tiling,
    pub topology: Topology,
    pub has_dead_ends: bool,
    /// Bring each tile the cells of its neighbour on that side.
    pub from_west: Shift,
    pub from_east: Shift,
    pub from_north: Shift,
    pub from_south: Shift,
    pub long_segments: Aligned,
    pub long_bands: Aligned,
    pub all_but_first_band: Aligned,
    pub all_but_last_band: Aligned,
}

impl Layout {
    pub fn new(tiling: Tiling, topology: &Topology, instructions: InstructionSet) -> Layout {
        let Tiling { lanes, segments, bands } = tiling;
        let bits = 64 * lanes;
        let mask = |keep: &dyn Fn(usize, usize) -> bool| -> Aligned {
            let mut mask = Aligned::ZERO;
            for bit in (0..bits).filter(|bit| keep(bit / segments.parts, bit % segments.parts)) {
                mask.0[bit / 64] |= 1 << (bit % 64);
            }
            mask
        };
        let [wraps_x, wraps_y] = [topology.sides(), topology.ends()].map(|b| b == Beyond::Opposite);
        let (from_west, from_east) = Shift::pair(lanes, segments.parts, 1, wraps_x);
        let (from_north, from_south) = Shift::pair(lanes, bits, segments.parts, wraps_y);
        Layout {
            instructions,
            tiling,
            topology: *topology,
            has_dead_ends: topology.ends() == Beyond::Dead,
            from_west,
            from_east,
            from_north,
            from_south,
            long_segments: mask(&|_, segment| segment < segments.long),
            long_bands: mask(&|band, _| band < bands.long),
            all_but_first_band: mask(&|band, _| band > 0),
            all_but_last_band: mask(&|band, _| band < bands.parts - 1),
        }
    }
}
