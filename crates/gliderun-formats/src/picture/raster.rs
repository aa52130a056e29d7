//! From cells to dots, and from dots to pixels. Both are palette indices.

use super::colors::{GRID, index_of};
use super::framing::Framing;
use crate::error::Result;
use gliderun::{BigInt, Universe, Viewport};
use std::io::{self, Write};

/// The most dots that are worked out at a time, at five bytes each. Less memory makes it fewer.
const BAND_DOTS: u64 = 1 << 23;

/// The bytes that drawing may take for one purpose, on top of the universe's own.
pub fn allowance(universe: &Universe) -> u64 {
    (universe.resources().memory() / 50).max(1 << 18)
}

/// The picture's dots in reading order, some whole rows at a time.
pub fn bands(universe: &Universe, framing: &Framing) -> impl Iterator<Item = Result<Vec<u8>>> {
    let whole = &framing.dots;
    let rows = (BAND_DOTS.min(allowance(universe) / 5) as u32 / whole.width).max(1);
    (0..whole.height).step_by(rows as usize).map(move |top| {
        let y = &whole.y + (BigInt::from(top) << whole.zoom);
        let band =
            Viewport { x: whole.x.clone(), y, height: rows.min(whole.height - top), ..*whole };
        let densities = universe.densities(&band)?;
        Ok(densities.iter().map(|&density| index_of(density, whole.zoom)).collect())
    })
}

/// Writes the pixels of some rows of dots, with the grid line above each.
pub fn magnify<'a>(
    rows: impl Iterator<Item = &'a [u8]>,
    framing: &Framing,
    out: &mut impl Write,
) -> io::Result<()> {
    let (scale, line) = (framing.scale.pixels as usize, usize::from(framing.grid));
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
        grid_line(dots.len() as u32, framing, out)?;
        (line..scale).try_for_each(|_| out.write_all(&pixels))?;
    }
    Ok(())
}

/// Writes a line across a width of `dots`, if the picture has a grid.
pub fn grid_line(dots: u32, framing: &Framing, out: &mut impl Write) -> io::Result<()> {
    if framing.grid { out.write_all(&vec![GRID; framing.pixels(dots) as usize]) } else { Ok(()) }
}
