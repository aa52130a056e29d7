//! What a rule means.

mod error;
mod parse;

use core::fmt;

pub use error::RuleError;

/// A two-state rule on the eight nearest neighbours, such as `B3/S23`.
///
/// Parsing ignores case and spaces, and takes `B3/S23`, `S23/B3`, `B3S23`, `23/3` (survival
/// first) and `Life`.
///
/// ```
/// let high_life: gliderun::Rule = "23/36".parse()?;
/// assert_eq!(high_life.to_string(), "B36/S23");
/// # Ok::<(), gliderun::RuleError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rule {
    birth: u16,
    survival: u16,
}

impl Rule {
    /// Conway's rule, `B3/S23`.
    pub const LIFE: Rule = Rule { birth: 1 << 3, survival: 1 << 2 | 1 << 3 };

    pub(crate) const HIGH_LIFE: Rule = Rule { birth: 0b100_1000, survival: 0b1100 };
    pub(crate) const DAY_AND_NIGHT: Rule = Rule { birth: 0b1_1100_1000, survival: 0b1_1101_1000 };
    pub(crate) const SEEDS: Rule = Rule { birth: 0b100, survival: 0 };

    /// The rule in which a dead cell is born with any of `birth` live neighbours, and a live one
    /// survives with any of `survival`.
    ///
    /// ```
    /// let high_life = gliderun::Rule::from_counts(&[3, 6], &[2, 3])?;
    /// assert_eq!(high_life.to_string(), "B36/S23");
    /// assert!(high_life.birth_counts().unwrap().eq([3, 6]));
    /// assert!(high_life.survival_counts().unwrap().eq([2, 3]));
    /// assert!(gliderun::Rule::from_counts(&[9], &[]).is_err());
    /// # Ok::<(), gliderun::RuleError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// A count is above 8.
    pub const fn from_counts(birth: &[u8], survival: &[u8]) -> Result<Rule, RuleError> {
        const fn mask(mut counts: &[u8]) -> Option<u16> {
            let mut mask = 0;
            while let [count @ 0..=8, rest @ ..] = counts {
                (mask, counts) = (mask | 1 << *count, rest);
            }
            if counts.is_empty() { Some(mask) } else { None }
        }
        match (mask(birth), mask(survival)) {
            (Some(birth), Some(survival)) => Ok(Rule { birth, survival }),
            _ => Err(RuleError::Malformed { cause: "a cell has at most 8 neighbours" }),
        }
    }

    /// The numbers of live neighbours with which a dead cell is born, least first. `None` if the
    /// rule does more than count the eight neighbours.
    pub fn birth_counts(self) -> Option<impl Iterator<Item = u8>> {
        self.counts(false)
    }

    /// The numbers of live neighbours with which a live cell survives, as for
    /// [`birth_counts`](Self::birth_counts).
    pub fn survival_counts(self) -> Option<impl Iterator<Item = u8>> {
        self.counts(true)
    }

    fn counts(self, live: bool) -> Option<impl Iterator<Item = u8>> {
        Some((0..=8).filter(move |&count| self.next(live, count.into())))
    }

    /// Whether the rule has `B0`: a cell with no live neighbour is born.
    pub fn births_from_nothing(self) -> bool {
        self.next(false, 0)
    }

    /// Bit `2 * neighbours + cell` is the cell's next state.
    #[inline]
    pub(crate) fn truth_table(self) -> u32 {
        let spread = |counts: u16| {
            let masks = [(8, 0x00FF_00FF), (4, 0x0F0F_0F0F), (2, 0x3333_3333), (1, 0x5555_5555)];
            masks
                .iter()
                .fold(u32::from(counts), |bits, (shift, mask)| (bits | bits << shift) & mask)
        };
        spread(self.birth) | spread(self.survival) << 1
    }

    pub(crate) fn next(self, live: bool, neighbours: u32) -> bool {
        (if live { self.survival } else { self.birth }) >> neighbours & 1 == 1
    }
}

impl Default for Rule {
    fn default() -> Self {
        Rule::LIFE
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (prefix, live) in [("B", false), ("/S", true)] {
            f.write_str(prefix)?;
            for count in (0..=8).filter(|&count| self.next(live, count)) {
                write!(f, "{count}")?;
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
