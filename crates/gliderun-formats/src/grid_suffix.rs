//! What follows the colon in a rule string.

use crate::error::{Error, Result};
use crate::printable::quoted;
use gliderun::{Size, Topology, TopologyError};
use std::fmt;
use std::str::FromStr;

/// No grid is spelt with more characters, so nothing longer is a near miss.
const LONGEST: usize = 64;

/// `None` is the unbounded plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GridSuffix(pub Option<Topology>);

/// `None` if a side is infinite.
pub fn size_of(topology: Topology) -> Option<Size> {
    Some(Size::new(topology.width()?, topology.height()?))
}

impl FromStr for GridSuffix {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let compact: String = text.split_whitespace().collect();
        let grid = || quoted(format!(":{compact}"));
        match compact.strip_suffix(',').unwrap_or(&compact).parse() {
            Ok(topology) => Ok(Self(Some(topology))),
            Err(TopologyError::Unbounded) => Ok(Self(None)),
            Err(error @ TopologyError::TooLarge) => {
                Err(Error::limit(format_args!("grid {}: the size is too large: {error}", grid())))
            }
            Err(error) => Err(Error::invalid(match (error, near_miss(&compact)) {
                (TopologyError::Malformed { cause, .. }, Some((index, found, meant))) => format!(
                    "grid {}: {found:?} at character {}: {cause}; did you mean :{meant}?",
                    grid(),
                    index + 2,
                ),
                _ => format!("grid {}: {error}", grid()),
            })),
        }
    }
}

/// The grid that one small change gives, with the index and the character at which it is made.
fn near_miss(text: &str) -> Option<(usize, char, Topology)> {
    let symbols: Vec<char> = text.chars().take(LONGEST).collect();
    let mut places = symbols.iter().enumerate().rev().filter(|_| symbols.len() < LONGEST);
    places.find_map(|(index, &found)| {
        let replacements = match found {
            '0'..='9' if index == 0 => vec![format!("T{found}")],
            _ if index == 0 => vec!["T".into(), "K".into(), String::new()],
            '0'..='9' | ',' => vec![],
            '+' | '-' => vec![format!("*{found}")],
            'o' | 'O' => vec!["0".into()],
            '*' if symbols[0].eq_ignore_ascii_case(&'K') => vec![String::new()],
            _ => vec![",".into(), String::new()],
        };
        let [before, after] = [&symbols[..index], &symbols[index + 1..]].map(String::from_iter);
        let mut grids = replacements.iter().map(|new| format!("{before}{new}{after}").parse());
        Some((index, found, grids.find_map(Result::ok)?))
    })
}

impl fmt::Display for GridSuffix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(topology) => topology.fmt(f),
            None => f.write_str("P0,0"),
        }
    }
}
