//! Strips, which are infinite one way.
//!
//! The engines hold a strip as a bounded board 2^62 cells long, with the pattern in its middle and
//! never near its ends. The plane's origin turns their coordinates into Golly's.

use core::ops::RangeInclusive;

use super::Plane;
use crate::base::big_int::BigInt;
use crate::base::error::Error;
use crate::base::geometry::Bounds;
use crate::topology::{INFINITE, Topology};

/// How far cells may be from the middle.
const REACH: u64 = INFINITE / 4;
/// The exponent of the longest leap, which cannot take a cell from there to an end.
pub const LONGEST_LEAP: u32 = REACH.ilog2() - 1;

const TOO_LONG: Error =
    Error::TooLarge { limit: "a strip reaches 2^60 cells either way from where a pattern starts" };

/// The axis along which a strip is infinite: 0 for x, 1 for y.
pub fn infinite_axis(topology: Topology) -> Option<usize> {
    [topology.width(), topology.height()].iter().position(Option::is_none)
}

/// Where a grid's top-left cell is.
pub fn corner(topology: Topology) -> [BigInt; 2] {
    let sides = [topology.width, topology.height];
    infinite_axis(topology).map_or_else(Default::default, |_| sides.map(|it| -BigInt::from(it / 2)))
}

impl Plane {
    /// On a strip, its infinite axis.
    pub fn strip_axis(&self) -> Option<usize> {
        infinite_axis(self.topology?)
    }

    /// On a strip, the columns and the rows that cells may have.
    pub fn strip_extent(&self) -> Option<[RangeInclusive<BigInt>; 2]> {
        let (along, topology) = (self.strip_axis()?, self.topology?);
        Some([(0, topology.width), (1, topology.height)].map(|(axis, side)| {
            let margin = if axis == along { side / 2 - REACH } else { 0 };
            &self.origin[axis] + margin..=&self.origin[axis] + (side - 1 - margin)
        }))
    }

    /// Refuses a cell that a strip cannot have.
    pub fn check_on_strip(&self, x: &BigInt, y: &BigInt) -> Result<(), Error> {
        let Some((along, extent)) = self.strip_axis().zip(self.strip_extent()) else {
            return Ok(());
        };
        let (cell, across) = ([x, y], 1 - along);
        if !extent[across].contains(cell[across]) {
            let [first, last] = [extent[across].start(), extent[across].end()];
            let span =
                first.saturate(i64::MAX.into()) as i64..=last.saturate(i64::MAX.into()) as i64;
            return Err(Error::OutsideStrip {
                x: x.clone(),
                y: y.clone(),
                axis: ['x', 'y'][across],
                span,
            });
        }
        if extent[along].contains(cell[along]) { Ok(()) } else { Err(TOO_LONG) }
    }

    /// Refuses to leap on with a pattern that has outgrown a strip. Tiles are too slow to take it
    /// from there to an end.
    pub(super) fn check_length(&self) -> Result<(), Error> {
        let Some(Bounds { x, y, width, height }) = self.strip_axis().and_then(|_| self.bounds())
        else {
            return Ok(());
        };
        self.check_on_strip(&x, &y)?;
        self.check_on_strip(&(x + width - 1), &(y + height - 1))
    }
}
