//! Where each cell of a woven board lies.

use crate::kernel::Aligned;
use crate::kernel::shift::Shift;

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

/// The board is cut into as many tiles as a vector has bits: each row into `segments`, and the
/// rows into `bands`. Vector `j` of line `i` holds cell `(j, i)` of every tile, at bit
/// `band * segments.parts + segment`.
///
/// The last cell of a short segment or band is a copy of the first cell of the next one.
#[derive(Clone, Debug)]
pub struct Layout {
    pub lanes: usize,
    pub wraps: bool,
    pub segments: Cut,
    pub bands: Cut,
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
    /// The fastest layout on vectors of `lanes` words, if the board can fill them.
    pub fn choose(width: usize, height: usize, lanes: usize, wraps: bool) -> Option<Layout> {
        let bits = 64 * lanes;
        let (segments, bands) = (0..=bits.ilog2())
            .map(|power| (1 << power, bits >> power))
            .filter(|&(across, down)| across <= width && down <= height)
            .map(|(across, down)| (Cut::new(width, across), Cut::new(height, down)))
            .min_by(|a, b| cost(a, lanes).total_cmp(&cost(b, lanes)))?;

        let mask = |keep: &dyn Fn(usize, usize) -> bool| -> Aligned {
            let mut mask = Aligned::ZERO;
            for bit in (0..bits).filter(|bit| keep(bit / segments.parts, bit % segments.parts)) {
                mask.0[bit / 64] |= 1 << (bit % 64);
            }
            mask
        };
        let (from_west, from_east) = Shift::pair(lanes, segments.parts, 1, wraps);
        let (from_north, from_south) = Shift::pair(lanes, bits, segments.parts, wraps);
        Some(Layout {
            lanes,
            wraps,
            segments,
            bands,
            from_west,
            from_east,
            from_north,
            from_south,
            long_segments: mask(&|_, segment| segment < segments.long),
            long_bands: mask(&|band, _| band < bands.long),
            all_but_first_band: mask(&|band, _| band > 0),
            all_but_last_band: mask(&|band, _| band < bands.parts - 1),
        })
    }

    /// Vectors in a line, with its halo.
    pub fn line_vectors(&self) -> usize {
        self.segments.length + 2
    }

    pub fn line_bytes(&self) -> usize {
        (self.line_vectors() * self.lanes * 8).next_multiple_of(size_of::<Aligned>())
    }

    /// The line, the word in it and the bit in that of the cell at `(x, y)`.
    pub fn locate(&self, x: usize, y: usize) -> (usize, usize, usize) {
        let ((segment, column), (band, line)) = (self.segments.locate(x), self.bands.locate(y));
        let bit = band * self.segments.parts + segment;
        (line, (1 + column) * self.lanes + bit / 64, bit % 64)
    }
}

/// The time for a generation, in vectors stepped.
fn cost(&(segments, bands): &(Cut, Cut), lanes: usize) -> f64 {
    /// The work at the two ends of a line.
    const LINE_ENDS: f64 = 3.0;
    /// Longer lines push their neighbours out of the first-level cache.
    const CACHED_LINE_BYTES: f64 = 4500.0;
    let (vectors, lines) = (segments.length as f64, bands.length as f64);
    let spill = (vectors * 8.0 * lanes as f64 / CACHED_LINE_BYTES).max(1.0).powf(0.2);
    // Seams between bands cost more on tall boards, which take deeper passes.
    (vectors + LINE_ENDS) * (lines + 0.25 * lines.sqrt()) * spill
}
