//! Sizes, rectangles and pieces of rows. x grows right and y down.

use core::fmt;

use crate::base::big_int::BigInt;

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
