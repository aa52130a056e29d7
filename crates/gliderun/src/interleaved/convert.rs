//! Moving a plain row of bits into its line, and out again.

use super::layout::{Layout, Tiling};
use crate::base::bits::{self, low_mask};
use crate::kernel::Aligned;

impl Layout {
    /// Makes the set bits of `row`, from bit `first` on, live in the row that `band` has in `line`.
    pub fn merge_row(&self, line: &mut [Aligned], band: usize, row: &[u64], first: usize) {
        let Tiling { lanes, segments, .. } = self.tiling;
        let line: &mut [u64] = bytemuck::cast_slice_mut(line);
        self.instructions.vectorize(
            #[inline(always)]
            || {
                for piece in pieces(&self.tiling, band) {
                    let mut block = [0; 64];
                    for (cells, segment) in
                        block.iter_mut().zip(piece.first_segment..segments.parts)
                    {
                        *cells = bits::extract(
                            row,
                            first + segments.start(segment) + piece.first_column,
                        ) & low_mask(segments.length_of(segment) - piece.first_column);
                    }
                    bits::transpose(&mut block);
                    let words = &mut line[piece.first_word..];
                    for (index, column) in block[..piece.columns].iter().enumerate() {
                        words[index * lanes] |= column << piece.first_bit;
                    }
                }
            },
        );
    }

    /// The other way: sets the bits of `row` that are live in `line`.
    pub fn read_row(&self, line: &[Aligned], band: usize, row: &mut [u64], first: usize) {
        let Tiling { lanes, segments, .. } = self.tiling;
        let line: &[u64] = bytemuck::cast_slice(line);
        self.instructions.vectorize(
            #[inline(always)]
            || {
                for piece in pieces(&self.tiling, band) {
                    let mut block = [0; 64];
                    let words = &line[piece.first_word..];
                    for (index, column) in block[..piece.columns].iter_mut().enumerate() {
                        *column = words[index * lanes] >> piece.first_bit;
                    }
                    bits::transpose(&mut block);
                    for (cells, segment) in block.iter().zip(piece.first_segment..segments.parts) {
                        let real = low_mask(segments.length_of(segment) - piece.first_column);
                        let start = first + segments.start(segment) + piece.first_column;
                        bits::merge(row, start, cells & real);
                    }
                }
            },
        );
    }

    /// The bands that have a row in line `number`, with that row.
    pub fn rows_of_line(&self, number: usize) -> impl Iterator<Item = (usize, usize)> + use<> {
        let bands = self.tiling.bands;
        let present = (0..bands.parts).filter(move |&band| number < bands.length_of(band));
        present.map(move |band| (band, bands.start(band) + number))
    }
}

/// Up to 64 columns of up to 64 segments of one row: what one transposition converts.
struct Piece {
    first_segment: usize,
    first_column: usize,
    columns: usize,
    /// Where the first column of the first segment lies in the line.
    first_word: usize,
    first_bit: usize,
}

#[inline(always)]
fn pieces(&Tiling { lanes, segments, .. }: &Tiling, band: usize) -> impl Iterator<Item = Piece> {
    (0..segments.length).step_by(64).flat_map(move |first_column| {
        (0..segments.parts).step_by(64).map(move |first_segment| {
            let bit = band * segments.parts + first_segment;
            Piece {
                first_segment,
                first_column,
                columns: (segments.length - first_column).min(64),
                first_word: (1 + first_column) * lanes + bit / 64,
                first_bit: bit % 64,
            }
        })
    })
}
