//! The names of the engines.

use core::fmt;

/// How a [`Universe`](crate::Universe) is advanced. The choice never changes the result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Whichever is making the best progress, changing in mid-run.
    #[default]
    Auto,
    /// One bit for every cell of a bounded board.
    Dense,
    /// The unbounded plane as tiles, of which only the changing ones cost time.
    Sparse,
    /// The unbounded plane as a quadtree that remembers every square's future.
    HashLife,
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Engine::Auto => "auto",
            Engine::Dense => "dense",
            Engine::Sparse => "sparse",
            Engine::HashLife => "hashlife",
        })
    }
}
