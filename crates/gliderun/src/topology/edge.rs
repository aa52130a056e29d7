//! The ways to join a board's edges that need no numbers.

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
    /// Left and right are joined, and above and below is dead: a cylinder.
    WrapX,
    /// Top and bottom are joined, and to the left and right is dead.
    WrapY,
    /// A Klein bottle: a torus whose left and right are joined upside down, as Golly's is by default.
    Klein,
    /// A cross-surface: both pairs of edges are joined with a twist.
    Cross,
    /// A square whose top is joined to its left, and its bottom to its right.
    Sphere,
}

impl Edge {
    /// Every edge.
    pub const ALL: &[Edge] =
        &[Edge::Dead, Edge::Wrap, Edge::WrapX, Edge::WrapY, Edge::Klein, Edge::Cross, Edge::Sphere];

    /// The name that `Display` prints and `FromStr` reads.
    pub const fn name(self) -> &'static str {
        match self {
            Edge::Dead => "dead",
            Edge::Wrap => "wrap",
            Edge::WrapX => "wrap-x",
            Edge::WrapY => "wrap-y",
            Edge::Klein => "klein",
            Edge::Cross => "cross",
            Edge::Sphere => "sphere",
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
#[error("an edge is dead, wrap, wrap-x, wrap-y, klein, cross or sphere")]
#[non_exhaustive]
pub struct ParseEdgeError;
