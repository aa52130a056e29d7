//! What a file says about its cells, in terms common to all formats.

use super::input::Input;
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

    /// Reads the comments and blanks that come next.
    pub fn read_comments(&mut self, input: &mut Input<'_>) -> Result<()> {
        while input.skip_whitespace()? == Some(b'#') {
            input.with_line(|line, _| self.comments.read_hash_line(line))?;
        }
        Ok(())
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

    /// How many states the file's rule has, if that is known.
    pub fn states(&self) -> Option<u64> {
        self.rule.as_ref().map_or(Some(2), |(parts, _)| parts.states)
    }
}

/// Whether a cell in `state` is live, under a rule with this many `states`.
pub fn is_live(state: u64, states: Option<u64>) -> Result<bool> {
    match state {
        6 if states > Some(6) => Err(Error::unsupported(
            "boundary cells (state 6) change how a pattern runs, and are not supported",
        )),
        _ if state < states.unwrap_or(2) => Ok(state % 2 == 1),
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
