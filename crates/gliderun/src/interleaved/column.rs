//! Moving a plain column of bits into the lines, and out again.

use bytemuck::cast_slice;

use super::layout::Tiling;
use crate::base::bits;
use crate::kernel::Aligned;

/// Where the cells of one column lie in every line.
pub struct Column<'a> {
    tiling: &'a Tiling,
    #[cfg_attr(
        not(feature = "std"),
        expect(dead_code, reason = "only the dense engine loads columns")
    )]
    segment: usize,
    first_word: usize,
    /// The column's bits in each word of its vector.
    masks: [u64; 8],
}

impl<'a> Column<'a> {
    pub fn new(tiling: &'a Tiling, x: usize) -> Self {
        let ((segment, column), parts) = (tiling.segments.locate(x), tiling.segments.parts);
        let in_word = (u64::MAX / bits::low_mask(parts)) << (segment % 64);
        let masks = core::array::from_fn(|lane| {
            if lane % parts.div_ceil(64) == segment / 64 { in_word } else { 0 }
        });
        Column { tiling, segment, first_word: (1 + column) * tiling.lanes, masks }
    }

    /// Makes the set bits of `cells` live where they belong in line `number`.
    #[cfg(feature = "std")]
    pub fn merge(&self, line: &mut [Aligned], number: usize, cells: &[u64]) {
        let Tiling { segments, bands, .. } = self.tiling;
        let vector = &mut bytemuck::cast_slice_mut::<_, u64>(line)[self.first_word..];
        for band in (0..bands.parts).take_while(|&band| number < bands.length_of(band)) {
            let bit = band * segments.parts + self.segment;
            vector[bit / 64] |=
                u64::from(bits::get(cells, bands.start(band) + number)) << (bit % 64);
        }
    }

    /// Sets the bits of `cells` for the column's live cells in line `number`.
    #[inline]
    pub fn read(&self, line: &[Aligned], number: usize, cells: &mut [u64]) {
        let Tiling { lanes, segments, bands } = self.tiling;
        let vector = &cast_slice::<_, u64>(line)[self.first_word..][..*lanes];
        for (lane, (word, mask)) in vector.iter().zip(self.masks).enumerate() {
            let live =
                bits::ones(word & mask).map(|bit| (64 * lane + bit) >> segments.parts.ilog2());
            for y in live
                .filter(|&band| number < bands.length_of(band))
                .map(|band| bands.start(band) + number)
            {
                cells[y / 64] |= 1 << (y % 64);
            }
        }
    }
}
