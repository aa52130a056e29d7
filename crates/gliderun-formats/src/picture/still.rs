//! Writing a PNG, row by row.

use super::colors::Palette;
use super::frame::Frame;
use super::raster;
use crate::error::{Error, Result};
use gliderun::Universe;
use std::io::{self, Write};

/// Returns whether the picture is whole, which it is unless `keep_going` says stop.
pub fn write(
    universe: &Universe,
    frame: &Frame,
    palette: &Palette,
    out: impl Write,
    mut keep_going: impl FnMut() -> bool,
) -> Result<bool> {
    let (width, height) = (frame.dots.width, frame.dots.height);
    let mut encoder = png::Encoder::new(out, frame.pixels(width), frame.pixels(height));
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette.bytes(frame.scale.zoom));
    encoder.set_deflate_compression(png::DeflateCompression::Level(4));
    // A repeated row becomes zeros; otherwise differences between palette places only hurt.
    encoder.set_filter(if frame.scale.pixels > 1 {
        png::Filter::Up
    } else {
        png::Filter::NoFilter
    });
    let mut file = encoder.write_header().map_err(failure)?;
    let mut pixels = file.stream_writer_with_size(1 << 16).map_err(failure)?;
    for band in raster::bands(universe, frame) {
        for row in band?.chunks(width as usize) {
            if !keep_going() {
                return Ok(false);
            }
            raster::magnify([row].into_iter(), frame, &mut pixels).map_err(Error::writing)?;
        }
    }
    raster::grid_line(width, frame, &mut pixels).map_err(Error::writing)?;
    pixels.finish().map_err(failure)?;
    file.finish().map_err(failure)?;
    Ok(true)
}

fn failure(error: png::EncodingError) -> Error {
    Error::writing(match error {
        png::EncodingError::IoError(error) => error,
        error => io::Error::other(error),
    })
}
