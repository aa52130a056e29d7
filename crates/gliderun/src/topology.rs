//! What lies beyond the border of a bounded board.

use core::fmt;
use core::str::FromStr;

/// What lies beyond the border of a bounded board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edge {
    /// Cells that are dead for ever, whatever the rule.
    #[default]
    Dead,
    /// The opposite side of the board, which makes it a torus.
    Wrap,
}

impl Edge {
    /// Every edge.
    pub const ALL: &[Edge] = &[Edge::Dead, Edge::Wrap];

    /// The name that `Display` prints and `FromStr` reads.
    pub const fn name(self) -> &'static str {
        match self {
            Edge::Dead => "dead",
            Edge::Wrap => "wrap",
        }
    }
}

impl fmt::Display for Edge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads a [name](Edge::name) in either case, or `torus` for `wrap`.
impl FromStr for Edge {
    type Err = ParseEdgeError;

    fn from_str(text: &str) -> Result<Self, ParseEdgeError> {
        let mut names = Edge::ALL.iter().map(|&edge| (edge.name(), edge));
        let found = names.find(|(name, _)| name.eq_ignore_ascii_case(text)).map(|(_, edge)| edge);
        found.or(text.eq_ignore_ascii_case("torus").then_some(Edge::Wrap)).ok_or(ParseEdgeError)
    }
}

/// A text that names no [`Edge`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("an edge is dead or wrap")]
#[non_exhaustive]
pub struct ParseEdgeError;

/// A bounded board's size and edge: all that says which cells are neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Topology {
    pub width: u64,
    pub height: u64,
    pub edge: Edge,
}

/// Where the halo on one side of some cells comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Beyond {
    Dead,
    /// The opposite side, unchanged.
    Opposite,
    /// Whoever calls the kernel has filled it.
    Given,
}

impl Topology {
    /// What lies left and right of the board.
    #[inline]
    pub fn sides(&self) -> Beyond {
        match self.edge {
            Edge::Dead => Beyond::Dead,
            Edge::Wrap => Beyond::Opposite,
        }
    }

    /// What lies above and below the board.
    #[inline]
    pub fn ends(&self) -> Beyond {
        self.sides()
    }

    /// The cell that a position on the board, or at most one cell outside it, reads. `None` is a
    /// dead cell.
    pub fn locate(&self, x: i64, y: i64) -> Option<(u64, u64)> {
        let (width, height) = (self.width as i64, self.height as i64);
        let is_inside = (0..width).contains(&x) && (0..height).contains(&y);
        (is_inside || self.edge == Edge::Wrap)
            .then(|| (x.rem_euclid(width) as u64, y.rem_euclid(height) as u64))
    }
}
