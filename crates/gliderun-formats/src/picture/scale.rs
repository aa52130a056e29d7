//! How many pixels stand for a cell.

use crate::error::{Error, ErrorKind, Result};
use gliderun::{BigInt, Quadtree};
use std::fmt;
use std::str::FromStr;

/// The pixels along the side of a cell: a whole number such as `8` or, zoomed out, one over a
/// power of two, such as `1/4`, `0.25` or `1/2^30`. It is made by parsing such a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Scale {
    /// A picture is made of dots, each this many pixels
    pub(super) pixels: u32,
    /// and `2^zoom` cells wide. One of the two widths is 1.
    pub(super) zoom: u32,
}

impl Scale {
    /// The scales from `pixels` down to the furthest zoom.
    pub(super) fn descending_from(pixels: u32) -> impl Iterator<Item = Self> {
        let zoomed_in = (1..=pixels).rev().map(|pixels| Self { pixels, zoom: 0 });
        zoomed_in.chain((1..=Quadtree::MAX_LEVEL).map(|zoom| Self { pixels: 1, zoom }))
    }

    /// The dots that cover a length of `cells`.
    pub(super) fn dots(self, cells: &BigInt) -> BigInt {
        ((cells - 1) >> self.zoom) + 1
    }
}

impl FromStr for Scale {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let scale = match text.strip_prefix("1/") {
            Some(cells) => exponent_of(cells).map(|zoom| Self { pixels: 1, zoom }),
            None => text.parse().ok().and_then(of_number),
        };
        scale.filter(|scale| scale.zoom <= Quadtree::MAX_LEVEL).ok_or_else(|| {
            Error::new(
                ErrorKind::Options,
                "a scale is a whole number of pixels to a cell, such as 8, or one over a power \
                 of two, such as 1/4 or 1/2^30",
            )
        })
    }
}

/// The exponent of a power of two that is written `1024` or `2^10`.
fn exponent_of(power: &str) -> Option<u32> {
    if let Some(exponent) = power.strip_prefix("2^") {
        return exponent.parse().ok();
    }
    let power: BigInt = power.parse().ok()?;
    let exponent = u32::try_from(power.bits().checked_sub(1)?).ok()?;
    (power == BigInt::from(1) << exponent).then_some(exponent)
}

fn of_number(pixels: f64) -> Option<Scale> {
    if pixels >= 1.0 {
        return (f64::from(pixels as u32) == pixels)
            .then_some(Scale { pixels: pixels as u32, zoom: 0 });
    }
    let halvings = std::iter::successors(Some(1.0), |scale| Some(scale / 2.0));
    let (zoom, _) = (0..=Quadtree::MAX_LEVEL).zip(halvings).find(|&(_, scale)| scale == pixels)?;
    Some(Scale { pixels: 1, zoom })
}

impl fmt::Display for Scale {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.zoom {
            0 => write!(f, "{}", self.pixels),
            zoom @ ..=10 => write!(f, "1/{}", 1 << zoom),
            zoom => write!(f, "1/2^{zoom}"),
        }
    }
}
