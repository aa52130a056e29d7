//! Reading and writing Golly's grid suffixes.

use core::fmt;
use core::num::IntErrorKind;
use core::str::FromStr;

use super::{Axis, Edge, INFINITE, Topology, TopologyError};

fn malformed<T>(cause: &'static str) -> Result<T, TopologyError> {
    Err(TopologyError::Malformed { cause })
}

/// One half of a suffix, such as `30*+1`.
#[derive(Clone, Copy)]
struct Extent {
    /// 0 is infinite.
    length: u64,
    is_twisted: bool,
    shift: i64,
}

fn number(digits: &str) -> Result<u64, TopologyError> {
    match digits.trim().parse() {
        Ok(number) if number <= INFINITE && !digits.contains('+') => Ok(number),
        Ok(number) if number > INFINITE => Err(TopologyError::TooLarge),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => Err(TopologyError::TooLarge),
        // As in Golly, a missing number is 0.
        Err(error) if *error.kind() == IntErrorKind::Empty => Ok(0),
        _ => malformed("a side is a whole number, then perhaps a * and a shift"),
    }
}

impl FromStr for Extent {
    type Err = TopologyError;

    fn from_str(text: &str) -> Result<Extent, TopologyError> {
        let (length, shift) = text.split_once(['+', '-']).unwrap_or((text, ""));
        let sign = if text[length.len()..].starts_with('-') { -1 } else { 1 };
        if length.trim().is_empty() && length.len() < text.len() {
            return malformed("a side has no sign");
        }
        let twisted = length.trim_end().strip_suffix('*');
        let (length, shift) = (number(twisted.unwrap_or(length))?, sign * number(shift)? as i64);
        Ok(Extent { length, is_twisted: twisted.is_some(), shift })
    }
}

/// Reads the letter in either case. A missing height is the width, and a side of 0 is infinite.
impl FromStr for Topology {
    type Err = TopologyError;

    fn from_str(text: &str) -> Result<Topology, TopologyError> {
        let mut symbols = text.trim().chars();
        let edge = match symbols.next().map(|letter| letter.to_ascii_uppercase()) {
            None => return Err(TopologyError::Unbounded),
            Some('P') => Edge::Dead,
            Some('T') => Edge::Wrap,
            Some('X') => Edge::WrapX,
            Some('Y') => Edge::WrapY,
            Some('K') => Edge::Klein,
            Some('C') => Edge::Cross,
            Some('S') => Edge::Sphere,
            Some(_) => return malformed("a grid starts with P, T, K, C, S, X or Y"),
        };
        let (across, down) = symbols.as_str().split_once(',').unwrap_or((symbols.as_str(), ""));
        let x: Extent = across.parse()?;
        let y = if down.trim().is_empty() {
            Extent { is_twisted: false, shift: 0, ..x }
        } else {
            down.parse()?
        };

        if edge != Edge::Klein && (x.is_twisted || y.is_twisted) {
            return malformed("only a Klein bottle has a twisted side, marked *");
        } else if x.is_twisted && y.is_twisted {
            return malformed("a Klein bottle has one twisted side, not two");
        } else if x.shift != 0 && y.shift != 0 {
            return malformed("only one side can be shifted");
        }
        let is_at_ends = if edge == Edge::Klein { x.is_twisted } else { x.shift != 0 };
        let (Extent { length, shift, .. }, other) = if is_at_ends { (x, y) } else { (y, x) };
        if other.shift != 0 {
            return malformed("a Klein bottle is shifted only on its twisted side");
        } else if shift != 0 && !matches!(edge, Edge::Wrap | Edge::Klein) {
            return malformed("only a torus or a Klein bottle can be shifted");
        } else if x.length == 0 || y.length == 0 {
            return if shift == 0 {
                strip(x.length, y.length, edge)
            } else {
                malformed("an infinite grid cannot be shifted")
            };
        }
        let shift = match shift % length as i64 {
            shift if edge == Edge::Klein => i64::from(shift != 0 && length % 2 == 0),
            shift => shift,
        };
        let is_at_ends = is_at_ends && (edge == Edge::Klein || shift != 0);
        Ok(Topology { is_at_ends, shift, ..Topology::new(x.length, y.length, edge)? })
    }
}

fn strip(width: u64, height: u64, edge: Edge) -> Result<Topology, TopologyError> {
    let (width, height, wrapped, axis) = match (width, height) {
        (0, 0) => return Err(TopologyError::Unbounded),
        _ if !matches!(edge, Edge::Dead | Edge::Wrap) => {
            return malformed("only a P or T grid can have a side of 0, which is infinite");
        }
        (0, _) => (INFINITE, height, Edge::WrapY, Axis::X),
        _ => (width, INFINITE, Edge::WrapX, Axis::Y),
    };
    let edge = if edge == Edge::Wrap { wrapped } else { edge };
    Ok(Topology { infinite: Some(axis), ..Topology::new(width, height, edge)? })
}

impl fmt::Display for Topology {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.edge {
            Edge::Dead => "P",
            Edge::WrapX if self.infinite.is_none() => "X",
            Edge::WrapY if self.infinite.is_none() => "Y",
            Edge::Wrap | Edge::WrapX | Edge::WrapY => "T",
            Edge::Klein => "K",
            Edge::Cross => "C",
            Edge::Sphere => return write!(f, "S{}", self.width),
        })?;
        for (comma, length, is_end) in [("", self.width(), true), (",", self.height(), false)] {
            write!(f, "{comma}{}", length.unwrap_or(0))?;
            if is_end == self.is_at_ends && self.edge == Edge::Klein {
                f.write_str("*")?;
            }
            if is_end == self.is_at_ends && self.shift != 0 {
                write!(f, "{:+}", self.shift)?;
            }
        }
        Ok(())
    }
}
