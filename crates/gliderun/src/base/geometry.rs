//! Sizes, rectangles and pieces of rows. x grows right and y down.

use core::fmt;

use crate::base::big_int::BigInt;
use crate::base::bits;

/// The size of a bounded board, in cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    /// Cells in a row.
    pub width: u64,
    /// Rows.
    pub height: u64,
}

impl Size {
    /// `width` by `height` cells.
    pub const fn new(width: u64, height: u64) -> Self {
        Size { width, height }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// A rectangle of cells.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Bounds {
    /// The leftmost column.
    pub x: BigInt,
    /// The top row.
    pub y: BigInt,
    /// Columns.
    pub width: BigInt,
    /// Rows.
    pub height: BigInt,
}

impl Bounds {
    /// The smallest rectangle around both.
    #[doc(hidden)]
    #[must_use]
    pub fn union(self, other: Bounds) -> Bounds {
        let right = (&self.x + self.width).max(&other.x + other.width);
        let bottom = (&self.y + self.height).max(&other.y + other.height);
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        Bounds { width: right - &x, height: bottom - &y, x, y }
    }

    /// The rectangle between two corner cells, both included.
    pub(crate) fn between<T: Into<BigInt>>([left, top]: [T; 2], [right, bottom]: [T; 2]) -> Self {
        let (x, y) = (left.into(), top.into());
        Bounds { width: right.into() - &x + 1, height: bottom.into() - &y + 1, x, y }
    }
}

/// Coordinates smaller than this in magnitude are handled as machine integers.
pub(crate) const NEAR: i64 = 1 << 62;

/// Up to 64 cells of a row: bit `i` is the cell at `(x + i, y)`. Engines exchange cells as these.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Word {
    pub x: i64,
    pub y: i64,
    pub bits: u64,
}

impl Word {
    #[inline]
    pub fn moved(self, dx: i64, dy: i64) -> Self {
        Word { x: self.x.saturating_add(dx), y: self.y.saturating_add(dy), ..self }
    }

    /// The live cells, as cells of `state`.
    pub fn with_state(self, state: u8) -> impl Iterator<Item = ByteWord> + Clone {
        let eights = (0..8).zip(self.bits.to_le_bytes()).filter(|&(_, bits)| bits != 0);
        eights.map(move |(index, eight)| ByteWord {
            x: self.x + 8 * index,
            y: self.y,
            states: bits::to_bytes(eight) * u64::from(state),
        })
    }
}

/// Up to 8 cells of a row, with their states: byte `i` is the cell at `(x + i, y)`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ByteWord {
    pub x: i64,
    pub y: i64,
    pub states: u64,
}

impl ByteWord {
    #[inline]
    pub fn moved(self, dx: i64, dy: i64) -> Self {
        ByteWord { x: self.x.saturating_add(dx), y: self.y.saturating_add(dy), ..self }
    }

    /// The cells whose state is not 0.
    #[inline]
    pub fn live(self) -> Word {
        let (low, states) = (0x7f * bits::EACH_BYTE, self.states);
        let bits = bits::from_bytes((((states & low) + low) | states) >> 7);
        Word { x: self.x, y: self.y, bits: bits.into() }
    }

    /// The column and state of each of those.
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = (i64, u8)> + Clone {
        let cells = (0..8).zip(self.states.to_le_bytes()).filter(|&(_, state)| state != 0);
        cells.map(move |(offset, state)| (self.x.saturating_add(offset), state))
    }
}

/// The cells from `left` and `top` up to, but not including, `right` and `bottom`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rect {
    pub left: i64,
    pub top: i64,
    pub right: i64,
    pub bottom: i64,
}

impl Rect {
    pub fn new([left, top]: [i64; 2], width: usize, height: usize) -> Self {
        Rect { left, top, right: left + width as i64, bottom: top + height as i64 }
    }

    pub fn width(self) -> usize {
        (self.right - self.left).max(0) as usize
    }

    pub fn height(self) -> usize {
        (self.bottom - self.top).max(0) as usize
    }

    pub fn area(self) -> usize {
        self.width().saturating_mul(self.height())
    }

    /// The index of its top-left cell among those of `outer`, whose rows are `stride` apart.
    pub fn offset_in(self, outer: Rect, stride: usize) -> usize {
        (self.top - outer.top) as usize * stride + (self.left - outer.left) as usize
    }

    pub fn grown(self, by: i64) -> Self {
        let Rect { left, top, right, bottom } = self;
        Rect { left: left - by, top: top - by, right: right + by, bottom: bottom + by }
    }

    pub fn intersection(self, other: Rect) -> Self {
        let (left, top) = (self.left.max(other.left), self.top.max(other.top));
        Rect {
            left,
            top,
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    /// The smallest rectangle around both.
    pub fn union(self, other: Rect) -> Self {
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        Rect {
            left,
            top,
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// Its part in each aligned square of side `2^level`, with that square's top-left cell.
    pub fn cut(self, level: u32) -> impl Iterator<Item = ([i64; 2], Rect)> {
        let starts = move |first: i64, end: i64| (first >> level << level..end).step_by(1 << level);
        let rows = starts(self.top, if self.area() == 0 { i64::MIN } else { self.bottom });
        rows.flat_map(move |y| starts(self.left, self.right).map(move |x| [x, y]))
            .map(move |at| (at, self.intersection(Rect::new(at, 1 << level, 1 << level))))
    }
}

/// The smallest rectangle around all the cells that it has been shown.
#[derive(Default)]
pub(crate) struct Extent(Option<([i64; 2], [i64; 2])>);

impl Extent {
    pub fn include(&mut self, Word { x, y, bits }: Word) {
        if bits != 0 {
            let left = x + i64::from(bits.trailing_zeros());
            let right = x + i64::from(bits.ilog2());
            let (least, most) = self.0.get_or_insert(([left, y], [right, y]));
            *least = [least[0].min(left), least[1].min(y)];
            *most = [most[0].max(right), most[1].max(y)];
        }
    }

    pub fn transposed(self) -> Extent {
        Extent(self.0.map(|([left, top], [right, bottom])| ([top, left], [bottom, right])))
    }

    pub fn bounds(&self) -> Option<Bounds> {
        self.0.map(|(least, most)| Bounds::between(least, most))
    }
}
