//! The ways to join the edges of a bounded board.

/// A grid of any size. The shifts are in cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grid {
    /// Dead cells all round.
    Dead,
    /// A torus, with its columns shifted across the top and bottom.
    TorusShiftedX(i64),
    /// A torus, with its rows shifted across the sides.
    TorusShiftedY(i64),
    /// A cylinder whose sides are joined.
    WrapX,
    /// A cylinder whose top and bottom are joined.
    WrapY,
    /// A Klein bottle, with its columns reversed and shifted across the top and bottom.
    KleinX(i64),
    /// A Klein bottle, with its rows reversed and shifted across the sides.
    KleinY(i64),
    /// A cross-surface.
    Cross,
    /// A sphere, which must be square.
    Sphere,
}

/// A torus if true, and else dead edges.
impl From<bool> for Grid {
    fn from(wraps: bool) -> Grid {
        if wraps { Grid::TorusShiftedX(0) } else { Grid::Dead }
    }
}

impl Grid {
    /// The cell of a `w` by `h` board that `(x, y)` reads, if it is at most one cell outside.
    #[inline]
    pub fn cell(self, (w, h): (i64, i64), (x, y): (i64, i64)) -> Option<(i64, i64)> {
        let (is_beside, is_past) = (!(0..w).contains(&x), !(0..h).contains(&y));
        if !is_beside && !is_past {
            return Some((x, y));
        }
        // Golly shifts a Klein bottle by one cell at most, and only along an even side.
        let klein_shift = |shift: i64, side: i64| i64::from(shift % side != 0 && side % 2 == 0);
        let (x, y) = match self {
            Grid::Dead => return None,
            Grid::WrapX if is_past => return None,
            Grid::WrapY if is_beside => return None,
            Grid::TorusShiftedX(shift) => (x + shift * y.div_euclid(h), y),
            Grid::TorusShiftedY(shift) => (x, y + shift * x.div_euclid(w)),
            Grid::KleinX(shift) if is_past => (w - 1 - x - klein_shift(shift, w), y),
            Grid::KleinY(shift) if is_beside => (x, h - 1 - y - klein_shift(shift, h)),
            Grid::Cross | Grid::Sphere if is_beside && is_past => {
                (x.clamp(0, w - 1), y.clamp(0, h - 1))
            }
            Grid::Cross if is_past => (w - 1 - x, y),
            Grid::Cross => (x, h - 1 - y),
            Grid::Sphere if is_past => (y.clamp(0, w - 1), x),
            Grid::Sphere => (y, x.clamp(0, h - 1)),
            _ => (x, y),
        };
        Some((x.rem_euclid(w), y.rem_euclid(h)))
    }

    /// Golly's suffix, without the colon; for a cylinder, gliderun's.
    pub fn suffix(self, w: usize, h: usize) -> String {
        match self {
            Grid::Dead => format!("P{w},{h}"),
            Grid::TorusShiftedX(shift) => format!("T{w}{shift:+},{h}"),
            Grid::TorusShiftedY(shift) => format!("T{w},{h}{shift:+}"),
            Grid::WrapX => format!("X{w},{h}"),
            Grid::WrapY => format!("Y{w},{h}"),
            Grid::KleinX(shift) => format!("K{w}*{shift:+},{h}"),
            Grid::KleinY(shift) => format!("K{w},{h}*{shift:+}"),
            Grid::Cross => format!("C{w},{h}"),
            Grid::Sphere => format!("S{w}"),
        }
    }
}
