//! Writing a GIF, frame by frame.

use super::colors::Palette;
use super::framing::Framing;
use super::raster;
use crate::error::{Error, Result};
use gliderun::Universe;
use std::io::{self, Write};
use std::ops::Range;

pub struct Animation<'a, W: Write> {
    encoder: gif::Encoder<W>,
    framing: &'a Framing,
    fps: f64,
    frames_written: u32,
    /// The dots of the latest frame.
    shown: Vec<u8>,
}

impl<'a, W: Write> Animation<'a, W> {
    pub fn begin(framing: &'a Framing, palette: &Palette, fps: f64, out: W) -> Result<Self> {
        let [width, height] =
            [framing.dots.width, framing.dots.height].map(|n| framing.pixels(n) as u16);
        let palette = palette.bytes(framing.scale.zoom);
        let mut encoder = gif::Encoder::new(out, width, height, &palette).map_err(failure)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(failure)?;
        Ok(Self { encoder, framing, fps, frames_written: 0, shown: Vec::new() })
    }

    /// Adds a frame, of which the file holds only the rectangle that has changed.
    pub fn add(&mut self, universe: &Universe) -> Result<()> {
        let (framing, width) = (self.framing, self.framing.dots.width as usize);
        let mut dots = Vec::with_capacity(width * framing.dots.height as usize);
        for band in raster::bands(universe, framing) {
            dots.extend(band?);
        }
        let (columns, rows) = match self.frames_written {
            0 => (0..width, 0..dots.len() / width),
            _ => changes(&self.shown, &dots, width),
        };
        self.shown = dots;

        let mut pixels = Vec::new();
        let changed = rows.clone().map(|row| &self.shown[row * width..][columns.clone()]);
        raster::magnify(changed, framing, &mut pixels)
            .and_then(|()| raster::grid_line(columns.len() as u32, framing, &mut pixels))
            .map_err(Error::writing)?;
        let patch = gif::Frame {
            left: (columns.start as u32 * framing.scale.pixels) as u16,
            top: (rows.start as u32 * framing.scale.pixels) as u16,
            width: framing.pixels(columns.len() as u32) as u16,
            height: framing.pixels(rows.len() as u32) as u16,
            delay: self.delay(),
            dispose: gif::DisposalMethod::Keep,
            buffer: pixels.into(),
            ..gif::Frame::default()
        };
        self.frames_written += 1;
        self.encoder.write_frame(&patch).map_err(failure)
    }

    pub fn finish(self) -> Result<()> {
        self.encoder.into_inner().map(drop).map_err(failure)
    }

    /// In hundredths of a second. Rounding the times, not the delays, keeps the rate true.
    fn delay(&self) -> u16 {
        let time = |frames: u32| (f64::from(frames) * 100.0 / self.fps).round();
        (time(self.frames_written + 1) - time(self.frames_written)) as u16
    }
}

/// The columns and rows around all that differs. A frame cannot be empty, so there is one of each.
fn changes(before: &[u8], after: &[u8], width: usize) -> (Range<usize>, Range<usize>) {
    let rows = before.chunks(width).zip(after.chunks(width)).enumerate();
    let spans = rows.filter(|(_, (old, new))| old != new).filter_map(|(row, (old, new))| {
        let differences = || old.iter().zip(new).map(|(old, new)| old != new);
        let (first, last) = (differences().position(|it| it)?, differences().rposition(|it| it)?);
        Some((first..last + 1, row..row + 1))
    });
    let around = spans.reduce(|(columns, rows), (more, row)| {
        (columns.start.min(more.start)..columns.end.max(more.end), rows.start..row.end)
    });
    around.unwrap_or((0..1, 0..1))
}

fn failure(error: gif::EncodingError) -> Error {
    Error::writing(match error {
        gif::EncodingError::Io(error) => error,
        error => io::Error::other(error),
    })
}
