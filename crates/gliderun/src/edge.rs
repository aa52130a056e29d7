//! What lies beyond the border of a bounded board.

use core::fmt;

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

impl fmt::Display for Edge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Edge::Dead => "dead",
            Edge::Wrap => "wrap",
        })
    }
}
