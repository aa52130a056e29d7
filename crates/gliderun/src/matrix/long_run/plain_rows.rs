//! Rows of integers packed to bits at their own start, which frees the rest of their memory.

use bytemuck::cast_slice_mut;

use crate::matrix::grid::{Area, Grid, Invalid};

/// Cells converted at once, by way of the stack: the bits overlap the cells that they stand for.
const CHUNK: usize = 4096;

/// The most bytes that the bits of a row take, with the gap that aligns them.
pub fn most_bytes(width: usize) -> usize {
    7 + 8 * width.div_ceil(64)
}

/// A row's bits, and the rest of its memory.
pub fn split(row: &mut [u8], width: usize) -> (&mut [u64], &mut [u8]) {
    let gap = row.as_ptr().addr().wrapping_neg() % 8;
    let (bits, rest) = row[gap..].split_at_mut(8 * width.div_ceil(64));
    (cast_slice_mut(bits), rest)
}

fn chunk(y: usize, x: usize, end: usize) -> Area {
    // A longer row would be evicted before its turn.
    let ahead = usize::from(end <= 16 * CHUNK);
    Area { rows: y..y + 1, columns: x..end.min(x + CHUNK), stride: CHUNK / 64, ahead }
}

/// Packs every row, or on a bad cell leaves them all as they were.
pub fn pack(grid: &mut Grid<'_>) -> Result<(), Invalid> {
    let (width, mut words) = (grid.width, [0; CHUNK / 64]);
    for y in 0..grid.height {
        for x in (0..width).step_by(CHUNK) {
            if grid.read(&chunk(y, x, width), &mut words).is_err() {
                unpack_row(grid, y, x);
                (0..y).for_each(|y| unpack_row(grid, y, width));
                return Err(Invalid);
            }
            let bits = &mut split(grid.rows.bytes(y), width).0[x / 64..];
            bits.iter_mut().zip(words).for_each(|(bits, word)| *bits = word);
        }
    }
    Ok(())
}

pub fn unpack(grid: &mut Grid<'_>) {
    (0..grid.height).for_each(|y| unpack_row(grid, y, grid.width));
}

/// Unpacks the first `count` cells, from the right: each chunk overwrites only bits that are done with.
fn unpack_row(grid: &mut Grid<'_>, y: usize, count: usize) {
    let (width, mut words) = (grid.width, [0; CHUNK / 64]);
    for x in (0..count).step_by(CHUNK).rev() {
        let bits = &split(grid.rows.bytes(y), width).0[x / 64..];
        words.iter_mut().zip(bits).for_each(|(word, bits)| *word = *bits);
        grid.write(&chunk(y, x, count), &words);
    }
}
