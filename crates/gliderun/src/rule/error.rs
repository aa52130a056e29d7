//! Why something is not a rule.

use core::fmt;

use super::Rule;
use super::text::Symbol;

/// Why a text or some counts are not a [`Rule`].
///
/// ```
/// let error = "B3/S2x".parse::<gliderun::Rule>().unwrap_err();
/// assert_eq!(error.position(), Some(6));
/// assert_eq!(
///     error.to_string(),
///     "'x' at character 6: 2 and 6 take the letters aceikn; did you mean B3/S2?"
/// );
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RuleError {
    /// A rule of a family that gliderun does not run.
    #[non_exhaustive]
    Unsupported {
        /// The family's name, for people to read.
        family: &'static str,
    },
    /// Not a rule of any known family.
    #[non_exhaustive]
    Malformed {
        /// What is wrong, for people to read.
        cause: &'static str,
        #[doc(hidden)]
        at: Option<Symbol>,
        #[doc(hidden)]
        hint: Hint,
    },
}

/// The near miss.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    None,
    Rule(Rule),
    Name(&'static str),
    /// Of a MAP string.
    Length {
        found: usize,
        nearest: usize,
    },
}

impl RuleError {
    pub(super) const GENERATIONS: Self = Self::Unsupported { family: "Generations rules" };

    /// The character at fault, counted from 1, if one is.
    pub fn position(&self) -> Option<usize> {
        match self {
            Self::Malformed { at, .. } => at.map(|symbol| symbol.position),
            Self::Unsupported { .. } => None,
        }
    }

    pub(super) const fn malformed(cause: &'static str) -> Self {
        Self::Malformed { cause, at: None, hint: Hint::None }
    }

    pub(super) fn with_hint(self, hint: Hint) -> Self {
        match self {
            Self::Malformed { cause, at, .. } => Self::Malformed { cause, at, hint },
            Self::Unsupported { .. } => self,
        }
    }
}

impl fmt::Display for RuleError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (cause, at, hint) = match *self {
            Self::Malformed { cause, at, hint } => (cause, at, hint),
            Self::Unsupported { family } => {
                return write!(
                    f,
                    "{family} are not supported; gliderun runs two-state rules such as B3/S23"
                );
            }
        };
        if let Some(Symbol { position, value }) = at {
            write!(f, "{value:?} at character {position}: ")?;
        }
        match hint {
            Hint::None => write!(f, "{cause}; write a rule like B3/S23"),
            Hint::Rule(rule) => write!(f, "{cause}; did you mean {rule}?"),
            Hint::Name(name) => write!(f, "{cause}; did you mean {name}?"),
            Hint::Length { found, nearest } => {
                let (by, side) =
                    (found.abs_diff(nearest), if found < nearest { "fewer" } else { "more" });
                write!(f, "{cause}; this has {found}, {by} {side} than {nearest}")
            }
        }
    }
}

impl core::error::Error for RuleError {}
