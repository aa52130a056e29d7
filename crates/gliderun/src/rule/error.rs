//! Why something is not a rule.

/// Why a text or some counts are not a [`Rule`](crate::Rule).
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RuleError {
    /// A rule of a family that gliderun does not run.
    #[error("{family} are not supported; gliderun runs two-state B/S rules such as B3/S23")]
    #[non_exhaustive]
    Unsupported {
        /// The family's name, for people to read.
        family: &'static str,
    },
    /// Not a rule of any known family.
    #[error("{cause}; write a rule like B3/S23")]
    #[non_exhaustive]
    Malformed {
        /// What is wrong, for people to read.
        cause: &'static str,
    },
}
