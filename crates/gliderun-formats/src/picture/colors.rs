//! Colours, and the palette that a picture makes of them.

use crate::error::{Error, ErrorKind, Result};
use crate::printable::quoted;
use std::str::FromStr;

/// An opaque colour. It parses from CSS notation, such as `teal`, `#1e90ff` or `rgb(30 144 255)`,
/// and the `#` may be left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color([u8; 3]);

impl Color {
    const BLACK: Self = Self([0; 3]);
    const WHITE: Self = Self([255; 3]);

    /// The colour with these sRGB components.
    pub const fn rgb(red: u8, green: u8, blue: u8) -> Self {
        Self([red, green, blue])
    }

    /// Black or white, whichever stands out more.
    fn contrast(self) -> Self {
        let [red, green, blue] = self.0.map(f32::from);
        if 0.3 * red + 0.59 * green + 0.11 * blue < 128.0 { Self::WHITE } else { Self::BLACK }
    }

    fn towards(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|channel| {
            let (from, to) = (f32::from(self.0[channel]), f32::from(other.0[channel]));
            (from + (to - from) * share).round() as u8
        }))
    }
}

impl FromStr for Color {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parsed = color::parse_color(text).or_else(|_| color::parse_color(&format!("#{text}")));
        let cause = match parsed.map(|parsed| parsed.to_alpha_color::<color::Srgb>().to_rgba8()) {
            Ok(color::Rgba8 { r, g, b, a: 255 }) => return Ok(Self::rgb(r, g, b)),
            Ok(_) => "is not opaque",
            Err(_) => "is not a colour such as teal or #1e90ff",
        };
        Err(Error::new(ErrorKind::Options, format_args!("{} {cause}", quoted(text))))
    }
}

/// Palette indices. The shades of a zoomed-out picture come last.
pub const DEAD: u8 = 0;
pub const LIVE: u8 = 1;
pub const GRID: u8 = 2;
const FIRST_SHADE: u8 = 3;
const SHADES: u8 = 61;

/// How far from the dead colour to the live one are a lone cell, and a grid line by default.
const FAINTEST_SHADE: f32 = 0.4;
const GRID_SHADE: f32 = 0.2;

pub struct Palette {
    dead: Color,
    live: Color,
    grid: Color,
}

impl Palette {
    /// Colours that are not given are chosen to suit those that are.
    pub fn new(live: Option<Color>, dead: Option<Color>, grid: Option<Color>) -> Result<Self> {
        let dead = dead.unwrap_or(live.map_or(Color::BLACK, Color::contrast));
        let live = live.unwrap_or(dead.contrast());
        if live == dead {
            return Err(Error::new(ErrorKind::Options, "live and dead cells have the same colour"));
        }
        Ok(Self { dead, live, grid: grid.unwrap_or(dead.towards(live, GRID_SHADE)) })
    }

    /// Red, green and blue of each colour that a picture at `zoom` may use.
    pub fn bytes(&self, zoom: u32) -> Vec<u8> {
        let shades = (0..if zoom == 0 { 0 } else { SHADES }).map(|shade| {
            let share = f32::from(shade) / f32::from(SHADES);
            self.dead.towards(self.live, FAINTEST_SHADE + (1.0 - FAINTEST_SHADE) * share)
        });
        [self.dead, self.live, self.grid].into_iter().chain(shades).flat_map(|it| it.0).collect()
    }
}

/// The palette index for a dot of `2^zoom` by `2^zoom` cells.
///
/// Shades follow the logarithm of the count, from one cell to all. On a linear scale, nearly every
/// large pattern would be of the faintest shade throughout.
pub fn index_of(density: f32, zoom: u32) -> u8 {
    if density == 0.0 {
        DEAD
    } else if density >= 1.0 {
        LIVE
    } else {
        let lone_cell = (-2.0 * zoom as f32).max(f32::MIN_POSITIVE.log2());
        let share = 1.0 - density.log2() / lone_cell;
        FIRST_SHADE + ((share * f32::from(SHADES)) as u8).min(SHADES - 1)
    }
}
