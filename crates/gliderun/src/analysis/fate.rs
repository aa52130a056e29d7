//! The answers.

use std::string::String;
use std::vec::Vec;

use crate::base::big_int::BigInt;

/// What became of a pattern.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fate {
    /// The start of the cycle, or without one the last generation allowed.
    pub generation: BigInt,
    /// The number of live cells in that generation.
    pub population: BigInt,
    /// `None` if the pattern was not shown to settle.
    pub cycle: Option<Cycle>,
}

/// How a settled pattern goes on for ever.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cycle {
    /// The first generation of the cycle. On the plane, the first from which there are only
    /// still lifes, oscillators, and spaceships that never disturb anything.
    pub start: BigInt,
    /// The least period. If ships escape, that of what they leave behind. It is even if the
    /// [background](crate::Universe::background) alternates.
    pub period: BigInt,
    /// Cells moved to the right in a period; 0 unless the whole pattern travels on the plane, or
    /// along a strip.
    pub dx: BigInt,
    /// Cells moved down in a period, likewise.
    pub dy: BigInt,
    /// The objects that remain, commonest first; `None` on a bounded board.
    pub census: Option<Vec<Tally>>,
}

/// One kind of object in a census.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// The code for all its phases and for the orientations in which the rule is the same, such as
    /// `xq4_153`. `zz_EDGE` stands for any object on a strip that would not be one on the plane.
    pub apgcode: String,
    /// Its name, if it is a common object of B3/S23.
    pub name: Option<&'static str>,
    /// How many there are.
    pub count: u64,
}
