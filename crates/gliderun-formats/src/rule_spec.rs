//! Rule strings as files have them: a rule, then perhaps a grid.

use crate::error::{Error, Result};
use crate::grid_suffix::{GridSuffix, size_of};
use crate::printable::quoted;
use gliderun::{Edge, Rule, Size, Topology, Universe};
use std::fmt;
use std::str::FromStr;

/// A rule with Golly's optional grid suffix: `B3/S23`, `B3/S23:P40,30` for a board with dead
/// edges, `B3/S23:T40,30` for a torus, or any other [`Topology`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RuleSpec {
    pub(crate) rule: Rule,
    pub(crate) grid: Option<GridSuffix>,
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

    /// The grid that the suffix asks for; `None` without one, and for the unbounded plane.
    pub fn topology(self) -> Option<Topology> {
        self.grid?.0
    }

    /// The size of the board that the suffix asks for; `None` also if a side is infinite.
    pub fn size(self) -> Option<Size> {
        self.topology().and_then(size_of)
    }

    /// The edge of the board that the suffix asks for, if that has a [`size`](Self::size).
    pub fn edge(self) -> Option<Edge> {
        self.size().and(self.topology()).map(|topology| topology.edge())
    }

    pub(crate) fn of(universe: &Universe) -> Result<Self> {
        if universe.size().is_some_and(|size| size.width == 0 || size.height == 0) {
            return Err(Error::unsupported(
                "a side of 0 means an infinite one in this format: write this board as json",
            ));
        }
        let grid = universe.topology().map(|topology| GridSuffix(Some(topology)));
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
        self.grid.map_or(Ok(()), |grid| write!(f, ":{grid}"))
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
        let name = name.trim();
        let marked = MARKED_RULES.into_iter().find_map(|(ending, states)| {
            let (rule, rest) = name.split_at_checked(name.len().checked_sub(ending.len())?)?;
            let rule = rest.eq_ignore_ascii_case(ending).then_some(rule)?;
            Some((rule.parse::<Rule>().ok()?, states))
        });
        let rule = marked
            .map_or_else(|| name.parse(), |(rule, _)| Ok(rule))
            .map_err(|error| Error::unsupported(format_args!("rule {}: {error}", quoted(name))));
        let states = rule.is_ok().then_some(marked.map_or(2, |(_, states)| states));
        Self { rule, grid: suffix.map(str::parse).transpose(), states }
    }
}
