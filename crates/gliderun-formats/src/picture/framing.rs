//! Which cells a picture shows, and at what scale.

use super::label::Label;
use super::lattice::Lattice;
use super::options::MIN_GRID_SCALE;
use super::{PictureFormat, RenderOptions, Scale};
use crate::error::{Error, Result};
use gliderun::{BigInt, Bounds, Size, Universe, Viewport};
use std::ops::RangeInclusive;

/// Dots left empty on each side of a pattern on the plane.
const MARGIN: u32 = 2;
const MAX_AUTO_SCALE: u32 = 16;
const MAX_PIXELS: u64 = 1 << 30;

/// The cells and the scale of a picture that its format can hold.
pub struct Framing {
    /// Each "pixel" of this is a dot of the picture.
    pub dots: Viewport,
    pub scale: Scale,
    pub lattice: Lattice,
    /// Whether the corners that a parallelogram of hexagons leaves are more of the dead cells.
    pub has_dead_corners: bool,
    pub label: Label,
}

/// What a picture is asked to be.
pub struct Request<'a> {
    pub options: &'a RenderOptions,
    pub format: PictureFormat,
    /// The generations of the first and the last frame.
    pub frames: RangeInclusive<BigInt>,
}

impl Framing {
    /// The framing, if it does not depend on how the pattern evolves.
    pub fn fixed(universe: &Universe, request: &Request) -> Result<Option<Self>> {
        let [width, height] = finite_sides(universe);
        let board = width.zip(height).map(|(width, height)| at_origin(width, height));
        let region = request.options.region.clone().or(board);
        region.map(|region| Self::new(&region, [0; 2], universe, request)).transpose()
    }

    /// The framing around these live cells, if there are any. It takes in the breadth of a strip.
    pub fn around(cells: Option<Bounds>, universe: &Universe, request: &Request) -> Result<Self> {
        let options = request.options;
        let has_room = options.max_size.width.min(options.max_size.height) > 4 * u64::from(MARGIN);
        let margin = if has_room || options.scale.is_some() { MARGIN } else { 0 };
        let (mut cells, sides) = (cells.unwrap_or(at_origin(1, 1)), finite_sides(universe));
        let centred = |breadth: u64| (-BigInt::from(breadth / 2), breadth.into());
        if let Some(width) = sides[0] {
            (cells.x, cells.width) = centred(width);
        }
        if let Some(height) = sides[1] {
            (cells.y, cells.height) = centred(height);
        }
        let margins = sides.map(|side| if side.is_none() { margin } else { 0 });
        let framing = Self::new(&cells, margins, universe, request)?;
        Ok(Self { has_dead_corners: sides[0].is_none(), ..framing })
    }

    fn new(
        cells: &Bounds,
        margins: [u32; 2],
        universe: &Universe,
        request: &Request,
    ) -> Result<Self> {
        let (options, format) = (request.options, request.format);
        if cells.width.is_zero() || cells.height.is_zero() {
            return Err(Error::invalid("a board with a side of 0 has no picture"));
        }
        let is_hexagonal = universe.rule().is_hexagonal();
        let lattice = |Scale { pixels, .. }: Scale| {
            Lattice::new(pixels, is_hexagonal, options.grid && pixels >= MIN_GRID_SCALE)
        };
        let dots = |scale: Scale| {
            [scale.dots(&cells.width) + 2 * margins[0], scale.dots(&cells.height) + 2 * margins[1]]
        };
        let side = format.longest_side().into();
        let label = |width: &BigInt| {
            let width = width.to_u64().unwrap_or(side).min(side) as u32;
            Label::new(options, request.frames.end(), width)
        };
        let pixels = |scale: Scale| {
            let [width, height] = lattice(scale).size(dots(scale));
            let label = label(&width);
            [width.max(label.width.into()), height + label.height()]
        };
        let fits = |scale: Scale, most: Size| {
            let [width, height] = pixels(scale);
            width <= most.width.into() && height <= most.height.into()
        };
        let fits_format = |scale: Scale| {
            let [width, height] = pixels(scale);
            fits(scale, Size::new(side, side)) && width * height <= MAX_PIXELS.into()
        };
        let largest = |from: u32, most: Size| {
            let scale = Scale::descending_from(from).find(|&it| fits(it, most) && fits_format(it));
            scale.ok_or_else(|| match label(&1.into()).height() {
                0 => Error::limit("the region is too large to draw at any scale"),
                _ => Error::limit(format_args!("the cells and text do not fit in {most} pixels")),
            })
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
        let label = label(&lattice(scale).size(dots(scale))[0]);
        let [width, height] = dots(scale).map(|n| n.to_u64().expect("the format holds it") as u32);
        let [left, top] = margins.map(|dots| BigInt::from(dots) << scale.zoom);
        let (x, y) = (&cells.x - left, &cells.y - top);
        let dots = Viewport { x, y, zoom: scale.zoom, width, height };
        Ok(Self { dots, scale, lattice: lattice(scale), has_dead_corners: false, label })
    }

    /// The picture's width and height in pixels.
    pub fn size(&self) -> [u32; 2] {
        [self.label.width, self.size_of_cells()[1] + self.label.height()]
    }

    /// The part of that which the cells take, at the top left.
    pub fn size_of_cells(&self) -> [u32; 2] {
        let Viewport { width, height, .. } = self.dots;
        self.lattice.pixels(height, &(0..width), &(0..height)).map(|pixels| pixels.end)
    }
}

/// The width and the height of the grid, where they are finite.
pub fn finite_sides(universe: &Universe) -> [Option<u64>; 2] {
    universe.topology().map_or([None; 2], |grid| [grid.width(), grid.height()])
}

fn at_origin(width: u64, height: u64) -> Bounds {
    Bounds { x: 0.into(), y: 0.into(), width: width.into(), height: height.into() }
}

pub fn contains(outer: &Bounds, inner: &Bounds) -> bool {
    (outer.x <= inner.x && &inner.x + &inner.width <= &outer.x + &outer.width)
        && (outer.y <= inner.y && &inner.y + &inner.height <= &outer.y + &outer.height)
}

/// Grows `covered` to take in `more`.
pub fn include(covered: &mut Option<Bounds>, more: Bounds) {
    *covered = covered.take().into_iter().chain([more]).reduce(Bounds::union);
}
