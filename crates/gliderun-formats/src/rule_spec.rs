//! Rule strings as files have them: a rule, then perhaps a grid.

use crate::error::{Error, Result};
use crate::printable::quoted;
use gliderun::{Edge, Rule, Size, Universe};
use std::fmt;
use std::str::FromStr;

/// A rule with Golly's optional grid suffix: `B3/S23`, `B3/S23:P40,30` for a board with dead
/// edges, or `B3/S23:T40,30` for a torus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RuleSpec {
    pub(crate) rule: Rule,
    pub(crate) grid: Option<GridSuffix>,
}

/// What a suffix says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GridSuffix {
    Unbounded,
    Bounded(Size, Edge),
}

impl RuleSpec {
    /// The rule without its grid.
    pub fn rule(self) -> Rule {
        self.rule
    }

    /// Whether there is a suffix. `:P0,0`, `:T0,0` and `:T` ask for the unbounded plane.
    pub fn has_grid(self) -> bool {
        self.grid.is_some()
    }

    /// The size of the board that the suffix asks for.
    pub fn size(self) -> Option<Size> {
        self.board().map(|(size, _)| size)
    }

    /// The edge of the board that the suffix asks for.
    pub fn edge(self) -> Option<Edge> {
        self.board().map(|(_, edge)| edge)
    }

    fn board(self) -> Option<(Size, Edge)> {
        match self.grid? {
            GridSuffix::Bounded(size, edge) => Some((size, edge)),
            GridSuffix::Unbounded => None,
        }
    }

    pub(crate) fn of(universe: &Universe) -> Result<Self> {
        let grid = match universe.size().zip(universe.edge()) {
            Some((size, _)) if size.width == 0 || size.height == 0 => {
                return Err(Error::unsupported(
                    "a side of 0 means an infinite one in this format: write this board as json",
                ));
            }
            Some((size, edge @ (Edge::Dead | Edge::Wrap))) => Some(GridSuffix::Bounded(size, edge)),
            Some((_, edge)) => {
                return Err(Error::unsupported(format_args!("{edge} edges cannot be written")));
            }
            None => None,
        };
        Ok(Self { rule: universe.rule(), grid })
    }
}

impl From<Rule> for RuleSpec {
    fn from(rule: Rule) -> Self {
        Self { rule, grid: None }
    }
}

impl FromStr for RuleSpec {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let RuleParts { rule, grid, .. } = RuleParts::parse(text);
        Ok(Self { rule: rule?, grid: grid? })
    }
}

impl fmt::Display for RuleSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.rule)?;
        match self.grid {
            None => Ok(()),
            Some(GridSuffix::Unbounded) => write!(f, ":P0,0"),
            Some(GridSuffix::Bounded(Size { width, height }, edge)) => {
                write!(f, ":{}{width},{height}", if edge == Edge::Wrap { 'T' } else { 'P' })
            }
        }
    }
}

/// The endings of the rules that add marks to a two-state rule, and their numbers of states.
const MARKED_RULES: [(&str, u64); 2] = [("history", 7), ("super", 26)];

/// The halves of a rule string, judged apart because an option may replace either.
pub struct RuleParts {
    pub rule: Result<Rule>,
    pub grid: Result<Option<GridSuffix>>,
    /// How many states the rule's cells have, if the rule is known. Those past the first two,
    /// as in `LifeHistory`, only mark cells.
    pub states: Option<u64>,
}

impl RuleParts {
    pub fn parse(text: &str) -> Self {
        let (name, suffix) = text.split_once(':').map_or((text, None), |(a, b)| (a, Some(b)));
        let lower = name.trim().to_ascii_lowercase();
        let marked = MARKED_RULES.into_iter().find_map(|(suffix, states)| {
            Some((lower.strip_suffix(suffix)?.parse::<Rule>().ok()?, states))
        });
        let rule =
            marked.map_or_else(|| name.trim().parse(), |(rule, _)| Ok(rule)).map_err(|error| {
                Error::unsupported(format_args!("rule {}: {error}", quoted(name.trim())))
            });
        let states = rule.is_ok().then_some(marked.map_or(2, |(_, states)| states));
        Self { rule, grid: suffix.map(parse_grid).transpose(), states }
    }
}

fn parse_grid(suffix: &str) -> Result<GridSuffix> {
    let grid = quoted(format!(":{}", suffix.trim()));
    let refuse = |what| {
        let cause = format!("grid {grid}: {what} is not supported, only :P (dead edges) and :T");
        Err(Error::unsupported(cause))
    };
    let malformed = || Error::invalid(format_args!("grid {grid}: expected :P40,30 or :T40,30"));
    let compact: String = suffix.split_whitespace().collect();
    let edge = match compact.bytes().next().map(|letter| letter.to_ascii_uppercase()) {
        None => return Ok(GridSuffix::Unbounded),
        Some(b'P') => Edge::Dead,
        Some(b'T') => Edge::Wrap,
        Some(b'K') => return refuse("a Klein bottle"),
        Some(b'C') => return refuse("a cross-surface"),
        Some(b'S') => return refuse("a sphere"),
        _ => return Err(malformed()),
    };
    let sides = &compact[1..];
    if sides.contains(['+', '-']) {
        return if edge == Edge::Wrap { refuse("a shifted torus") } else { Err(malformed()) };
    }
    let side = |text: &str| {
        // As in Golly, a missing width is 0 and a missing height is the width.
        if text.is_empty() { "0" } else { text }.parse::<u64>().map_err(|error| {
            match error.kind() {
                std::num::IntErrorKind::PosOverflow => {
                    Error::limit(format_args!("grid {grid}: the size is too large"))
                }
                _ => malformed(),
            }
        })
    };
    let sides = sides.strip_suffix(',').unwrap_or(sides);
    let (width, height) = sides.split_once(',').unwrap_or((sides, sides));
    match (side(width)?, side(height)?) {
        (0, 0) => Ok(GridSuffix::Unbounded),
        (0, _) | (_, 0) if edge == Edge::Wrap => refuse("an infinite torus (a side of 0)"),
        (0, _) | (_, 0) => refuse("an infinite strip (a side of 0)"),
        (width, height) => Ok(GridSuffix::Bounded(Size::new(width, height), edge)),
    }
}
