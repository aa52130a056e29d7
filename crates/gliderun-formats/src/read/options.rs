//! What a caller may say about a file that is about to be read.

use crate::board_spec::merge_grid;
use crate::error::{Error, Result};
use crate::format::Format;
use crate::rule_spec::RuleSpec;
use gliderun::{Edge, Resources, Size, Topology};

/// How to read a board. Whatever is not set here comes from the file.
///
/// ```
/// use gliderun::{Edge, Size};
/// use gliderun_formats::ReadOptions;
///
/// let options = ReadOptions::new().with_size(Size::new(20, 10)).with_edge(Some(Edge::Wrap));
/// let glider = options.read("bo$2bo$3o!".as_bytes())?.into_universe();
/// assert!(glider.get(10, 4));
/// # Ok::<(), gliderun_formats::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct ReadOptions {
    pub(super) format: Option<Format>,
    pub(super) rule: Option<RuleSpec>,
    edge: Option<Option<Edge>>,
    size: Option<Size>,
    pub(super) resources: Resources,
    /// The symbols and their number. An array keeps the options `Copy`.
    pub(super) live: Option<([char; LIVE_SYMBOLS], usize)>,
}

const LIVE_SYMBOLS: usize = 64;

impl ReadOptions {
    /// Options that leave everything to the file.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads this format instead of judging by the content.
    pub fn with_format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Replaces the file's rule. A grid suffix sets the edge and the size as well.
    pub fn with_rule(self, rule: impl Into<RuleSpec>) -> Self {
        Self { rule: Some(rule.into()), ..self }
    }

    /// Replaces the file's edge. `None` is the unbounded plane.
    pub fn with_edge(self, edge: Option<Edge>) -> Self {
        Self { edge: Some(edge), ..self }
    }

    /// Centres the pattern on a board of this size. It is an error if it does not fit.
    pub fn with_size(self, size: Size) -> Self {
        Self { size: Some(size), ..self }
    }

    /// Reads a text picture in which these symbols are live, and every other one is dead.
    ///
    /// # Errors
    ///
    /// There are none, or more than 64, or one is a blank.
    pub fn with_live(self, symbols: &str) -> Result<Self> {
        let count = symbols.chars().count();
        if !(1..=LIVE_SYMBOLS).contains(&count)
            || symbols.contains(|c: char| c.is_whitespace() || c.is_control())
        {
            let cause = format!("give 1 to {LIVE_SYMBOLS} live symbols, none of them a blank");
            return Err(Error::options(cause));
        }
        let mut live = ['\0'; LIVE_SYMBOLS];
        live.iter_mut().zip(symbols.chars()).for_each(|(place, symbol)| *place = symbol);
        Ok(Self { live: Some((live, count)), ..self })
    }

    /// The threads and memory that the universe may use. Reading keeps to the same memory.
    pub fn with_resources(self, resources: Resources) -> Self {
        Self { resources, ..self }
    }

    pub(crate) fn resources(&self) -> Resources {
        self.resources
    }

    pub(super) fn live(&self) -> Option<&[char]> {
        self.live.as_ref().map(|(symbols, count)| &symbols[..*count])
    }

    /// The edge and the size that are asked for, directly or by the rule's suffix.
    pub(super) fn edge_and_size(&self) -> Result<(Option<Option<Edge>>, Option<Size>)> {
        match merge_grid(self.rule, self.edge, self.size)? {
            (Some(None), Some(_)) => {
                Err(Error::options("the unbounded plane (edge none) cannot have a size"))
            }
            (_, Some(_)) if self.strip().is_some() => {
                Err(Error::options("a grid with an infinite side cannot have a size"))
            }
            asked => Ok(asked),
        }
    }

    /// The grid of the rule's suffix, if it is infinite one way.
    pub(super) fn strip(&self) -> Option<Topology> {
        self.rule.filter(|rule| rule.size().is_none())?.topology()
    }
}
