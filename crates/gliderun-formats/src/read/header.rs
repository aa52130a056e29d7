//! What a file says about its cells, in terms common to all formats.

use crate::comments::Comments;
use crate::error::{Error, Position, Result};
use crate::limits;
use crate::printable::quoted;
use crate::rule_spec::RuleParts;
use gliderun::{BigInt, Size};

#[derive(Default)]
pub struct Header {
    pub rule: Option<(RuleParts, Position)>,
    /// The rectangle that the cells are drawn in, from their own (0, 0).
    pub frame: Option<Size>,
    /// The frame is a board with dead edges, unless the options say otherwise.
    pub is_matrix: bool,
    /// Where the cells' own (0, 0) lies in Golly's coordinates.
    pub origin: Option<(BigInt, BigInt)>,
    pub generation: BigInt,
    pub comments: Comments,
    pub notes: Vec<String>,
}

impl Header {
    /// A header for cells that come in Golly's coordinates.
    pub fn absolute() -> Self {
        Self { origin: Some(Default::default()), ..Self::default() }
    }

    pub fn set_rule(&mut self, text: &str, at: Position) {
        self.rule = Some((RuleParts::parse(text), at));
    }

    pub fn set_generation(&mut self, text: &str) -> Result<()> {
        self.generation = big_integer(text)?;
        if self.generation.is_negative() {
            return Err(Error::invalid(format_args!(
                "the generation {} is negative",
                quoted(text)
            )));
        }
        Ok(())
    }

    /// Whether the cells have the states of `LifeHistory`.
    pub fn has_history(&self) -> bool {
        self.rule.as_ref().is_some_and(|(parts, _)| parts.history)
    }
}

/// Whether a cell in `state` is live.
pub fn is_live(state: u64, history: bool) -> Result<bool> {
    match state {
        0 | 1 => Ok(state == 1),
        2..=5 if history => Ok(state % 2 == 1),
        6 if history => Err(Error::unsupported(
            "LifeHistory's boundary cells (state 6) change how a pattern runs, and are not supported",
        )),
        _ => Err(Error::unsupported(format_args!(
            "a cell in state {state}: only two-state patterns are supported"
        ))),
    }
}

pub fn big_integer(text: &str) -> Result<BigInt> {
    let text = text.strip_prefix('+').unwrap_or(text);
    let digits = text.strip_prefix('-').unwrap_or(text);
    if digits.len() > limits::DIGITS {
        let (text, limit) = (quoted(text), limits::DIGITS);
        return Err(Error::limit(format_args!("{text} is over the limit of {limit} digits")));
    }
    let number = digits.bytes().all(|byte| byte.is_ascii_digit()).then(|| text.parse().ok());
    let malformed = || Error::invalid(format_args!("{} is not a whole number", quoted(text)));
    number.flatten().ok_or_else(malformed)
}

/// What follows `prefix`, which may be in either case, at the start of `text`.
pub fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}
