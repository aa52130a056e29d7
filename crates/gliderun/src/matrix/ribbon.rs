//! How a pass lays rows of any width side by side, so that they fill the kernel's lines.
//!
//! The rows are cut into level bands. Line `i` of the *ribbon* is row `i` of every band, their
//! planes end to end. The ribbon is then cut into upright strips as wide as a kernel line, which
//! overlap by a margin at either side.

use core::ops::Range;

use super::packed::MARGIN;

#[derive(Clone, Copy)]
pub struct Ribbon {
    pub band_height: usize,
    pub strips: usize,
    bands: usize,
    plane_bytes: usize,
    strip_bytes: usize,
}

/// The part of a strip that one band fills.
pub struct Piece {
    pub band: usize,
    pub in_plane: Range<usize>,
    pub in_strip: Range<usize>,
}

impl Ribbon {
    /// The fastest cut of `height` rows, for a pass of `depth` generations. More bands waste less
    /// of the last strip, but each one repeats the rows around it.
    pub fn choose(height: usize, depth: usize, plane_bytes: usize, strip_bytes: usize) -> Ribbon {
        const TRIES: usize = 16;
        let stride = strip_bytes - 2 * MARGIN;
        let filling_strips = |least_bands: usize| {
            let strips = (least_bands * plane_bytes - 2 * MARGIN).div_ceil(stride);
            let bands = ((strips * stride + 2 * MARGIN) / plane_bytes).min(height);
            Ribbon { band_height: height.div_ceil(bands), strips, bands, plane_bytes, strip_bytes }
        };
        let with_more_bands =
            |ribbon: &Ribbon| (ribbon.bands < height).then(|| filling_strips(ribbon.bands + 1));
        let ribbons = core::iter::successors(Some(filling_strips(1)), with_more_bands);
        ribbons.take(TRIES).min_by_key(|ribbon| ribbon.cost(depth)).expect("there is a first cut")
    }

    /// The time for a pass, in lines stepped.
    fn cost(&self, depth: usize) -> u64 {
        let [strips, bands, height, depth] =
            [self.strips, self.bands, self.band_height, depth].map(|count| count as u64);
        let stepping = strips * (height + depth) * depth;
        let loading_and_storing = (2 * strips + bands / 2) * (height + 2 * depth);
        stepping + loading_and_storing
    }

    /// What a strip holds, from left to right.
    #[inline(always)]
    pub fn pieces(&self, strip: usize) -> impl Iterator<Item = Piece> + use<> {
        let Ribbon { bands, plane_bytes, strip_bytes, .. } = *self;
        let left = strip * (strip_bytes - 2 * MARGIN);
        let right = left + strip_bytes;
        (left / plane_bytes..right.div_ceil(plane_bytes).min(bands)).map(move |band| {
            let plane = band * plane_bytes;
            let (start, end) = (left.max(plane), right.min(plane + plane_bytes));
            Piece { band, in_plane: start - plane..end - plane, in_strip: start - left..end - left }
        })
    }
}

impl Piece {
    /// The part that a pass leaves right: all but the margins, of the strip and of the plane.
    #[inline(always)]
    pub fn without_margins(self) -> Option<Piece> {
        let inner = |range: Range<usize>| range.start + MARGIN..range.end - MARGIN;
        (self.in_plane.len() > 2 * MARGIN).then(|| Piece {
            band: self.band,
            in_plane: inner(self.in_plane),
            in_strip: inner(self.in_strip),
        })
    }

    /// Where a byte of the plane lies in the strip, if it is in this piece.
    #[inline(always)]
    pub fn locate(&self, byte: usize) -> Option<usize> {
        self.in_plane.contains(&byte).then(|| byte - self.in_plane.start + self.in_strip.start)
    }
}
