//! From cells to dots, and from dots to pixels. Both are places in the palette.

use super::colors::{GRID, index_of};
use super::frame::Frame;
use crate::error::{Error, Result};
use gliderun::{BigInt, Universe, Viewport};
use std::io::{self, Write};

/// Dots worked out at a time, which bounds the memory for a picture of any size.
const BAND_DOTS: u32 = 1 << 23;

/// The frame's dots in reading order, some whole rows at a time.
pub fn bands(universe: &Universe, frame: &Frame) -> impl Iterator<Item = Result<Vec<u8>>> {
    let whole = &frame.dots;
    let rows = BAND_DOTS / whole.width;
    (0..whole.height).step_by(rows as usize).map(move |top| {
        let y = &whole.y + (BigInt::from(top) << whole.zoom);
        let band =
            Viewport { x: whole.x.clone(), y, height: rows.min(whole.height - top), ..*whole };
        let densities = universe.densities(&band).map_err(Error::limit)?;
        Ok(densities.iter().map(|&density| index_of(density, whole.zoom)).collect())
    })
}

/// Writes the pixels of some rows of dots, with the grid line above each.
pub fn magnify<'a>(
    rows: impl Iterator<Item = &'a [u8]>,
    frame: &Frame,
    out: &mut impl Write,
) -> io::Result<()> {
    let (scale, line) = (frame.scale.pixels as usize, usize::from(frame.grid));
    let mut pixels = Vec::new();
    for dots in rows {
        if scale == 1 {
            out.write_all(dots)?;
            continue;
        }
        pixels.resize(dots.len() * scale + line, GRID);
        for (square, &dot) in pixels.chunks_exact_mut(scale).zip(dots) {
            square[line..].fill(dot);
        }
        grid_line(dots.len() as u32, frame, out)?;
        (line..scale).try_for_each(|_| out.write_all(&pixels))?;
    }
    Ok(())
}

/// Writes a line across a width of `dots`, if the frame has a grid.
pub fn grid_line(dots: u32, frame: &Frame, out: &mut impl Write) -> io::Result<()> {
    if frame.grid { out.write_all(&vec![GRID; frame.pixels(dots) as usize]) } else { Ok(()) }
}
