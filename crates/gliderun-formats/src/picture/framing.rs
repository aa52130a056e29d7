//! Which cells a picture shows, and at what scale.

use super::options::MIN_GRID_SCALE;
use super::{PictureFormat, RenderOptions, Scale};
use crate::error::{Error, Result};
use gliderun::{BigInt, Bounds, Size, Universe, Viewport};

/// Dots left empty on each side of a pattern on the plane.
const MARGIN: u32 = 2;
const MAX_AUTO_SCALE: u32 = 16;
const MAX_PIXELS: u64 = 1 << 30;

/// The cells and the scale of a picture that its format can hold.
pub struct Framing {
    /// Each "pixel" of this is a dot of the picture.
    pub dots: Viewport,
    pub scale: Scale,
    /// Lines take the first row and column of each dot, and one more closes the picture.
    pub grid: bool,
}

impl Framing {
    /// The framing, if it does not depend on how the pattern evolves.
    pub fn fixed(
        universe: &Universe,
        options: &RenderOptions,
        format: PictureFormat,
    ) -> Result<Option<Self>> {
        let region = options.region.clone().or(universe.size().map(at_origin));
        region.map(|region| Self::new(&region, 0, options, format)).transpose()
    }

    /// The framing around the live cells of the plane, if there are any.
    pub fn around(
        cells: Option<&Bounds>,
        options: &RenderOptions,
        format: PictureFormat,
    ) -> Result<Self> {
        let has_room = options.max_size.width.min(options.max_size.height) > 4 * u64::from(MARGIN);
        let margin = if has_room || options.scale.is_some() { MARGIN } else { 0 };
        Self::new(cells.unwrap_or(&at_origin(Size::new(1, 1))), margin, options, format)
    }

    fn new(
        cells: &Bounds,
        margin: u32,
        options: &RenderOptions,
        format: PictureFormat,
    ) -> Result<Self> {
        if cells.width.is_zero() || cells.height.is_zero() {
            return Err(Error::invalid("a board with a side of 0 has no picture"));
        }
        let has_grid = |scale: Scale| options.grid && scale.pixels >= MIN_GRID_SCALE;
        let dots = |scale: Scale| [&cells.width, &cells.height].map(|n| scale.dots(n) + 2 * margin);
        let pixels =
            |scale: Scale| dots(scale).map(|n| n * scale.pixels + u8::from(has_grid(scale)));
        let fits = |scale: Scale, most: Size| {
            let [width, height] = pixels(scale);
            width <= most.width.into() && height <= most.height.into()
        };
        let side = format.longest_side().into();
        let fits_format = |scale: Scale| {
            let [width, height] = pixels(scale);
            fits(scale, Size::new(side, side)) && width * height <= MAX_PIXELS.into()
        };
        let largest = |from: u32, most: Size| {
            let scale = Scale::descending_from(from).find(|&it| fits(it, most) && fits_format(it));
            scale.ok_or_else(|| Error::limit("the region is too large to draw at any scale"))
        };
        let scale = match options.scale {
            None => largest(MAX_AUTO_SCALE, options.max_size)?,
            Some(scale) if fits_format(scale) => scale,
            Some(scale) => {
                let [width, height] = pixels(scale);
                let held = largest(scale.pixels.min(1 << 15), Size::new(side, side))?;
                return Err(Error::limit(format_args!(
                    "at scale {scale} the picture needs {width}x{height} pixels, but a {format} \
                     may have {side} on a side and 2^30 in all; choose a smaller region, or a \
                     scale of at most {held}"
                )));
            }
        };
        let [width, height] = dots(scale).map(|n| n.to_u64().expect("the format holds it") as u32);
        let [x, y] = [&cells.x, &cells.y].map(|at| at - (BigInt::from(margin) << scale.zoom));
        let dots = Viewport { x, y, zoom: scale.zoom, width, height };
        Ok(Self { dots, scale, grid: has_grid(scale) })
    }

    /// The pixels that a length of `dots` takes, with the line that closes it.
    pub fn pixels(&self, dots: u32) -> u32 {
        dots * self.scale.pixels + u32::from(self.grid)
    }
}

fn at_origin(size: Size) -> Bounds {
    Bounds { x: 0.into(), y: 0.into(), width: size.width.into(), height: size.height.into() }
}

/// The smallest rectangle around both.
pub fn union(first: Bounds, second: Bounds) -> Bounds {
    let right = (&first.x + first.width).max(&second.x + second.width);
    let bottom = (&first.y + first.height).max(&second.y + second.height);
    let (x, y) = (first.x.min(second.x), first.y.min(second.y));
    Bounds { width: right - &x, height: bottom - &y, x, y }
}
