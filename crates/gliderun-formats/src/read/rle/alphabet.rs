//! What RLE's letters mean. Capitals may be `b` and `o` in upper case, or numbered states.

use crate::error::{Error, Result};
use crate::read::header::is_live;

pub struct Alphabet {
    /// The states of the file's rule, if it is known.
    states: Option<u64>,
    capitals: Capitals,
}

#[derive(Clone, Copy, PartialEq)]
enum Capitals {
    Undecided,
    /// `B` and `O` are `b` and `o`.
    UpperCase {
        has_live: bool,
    },
    /// `.` is state 0, `A` state 1, `B` state 2 and so on.
    States,
}

impl Alphabet {
    pub fn new(states: Option<u64>) -> Self {
        let capitals = if states > Some(2) { Capitals::States } else { Capitals::Undecided };
        Self { states, capitals }
    }

    /// Whether `text` starts with a live cell or a dead one, and the cell's length in bytes.
    #[inline]
    pub fn cell(&mut self, text: &[u8]) -> Result<Option<(bool, usize)>> {
        let state = |letter: u8| u64::from(letter.saturating_sub(b'A' - 1));
        let live = match (text, self.capitals) {
            ([b'b', ..], _) => false,
            // Old files single out some live cells as x and y.
            ([b'o', ..], _) | ([b'x' | b'y', ..], Capitals::Undecided) => true,
            (&[prefix @ b'p'..=b'y', letter @ b'A'..=b'X', ..], _) => {
                let state = 24 * u64::from(prefix - b'o') + state(letter);
                return Ok(Some((is_live(state, self.states)?, 2)));
            }
            (&[letter @ (b'B' | b'O'), ..], before) if before != Capitals::States => {
                let has_live = letter == b'O' || before == Capitals::UpperCase { has_live: true };
                self.capitals = Capitals::UpperCase { has_live };
                letter == b'O'
            }
            ([b'.' | b'A', ..], Capitals::UpperCase { .. }) => is_live(2, None)?,
            (&[letter @ (b'.' | b'A'..=b'X'), ..], _) => {
                self.capitals = Capitals::States;
                is_live(state(letter), self.states)?
            }
            _ => return Ok(None),
        };
        Ok(Some((live, 1)))
    }

    /// Refuses or notes capitals that an unknown rule may have meant as states.
    pub fn finish(self, notes: &mut Vec<String>) -> Result<()> {
        match (self.states, self.capitals) {
            (None, Capitals::UpperCase { has_live: false }) => Err(Error::unsupported(
                "B may be a cell in state 2: only two-state patterns are supported",
            )),
            (None, Capitals::UpperCase { .. }) => {
                notes.push("B and O are read as dead and live, not as states 2 and 15".to_owned());
                Ok(())
            }
            _ => Ok(()),
        }
    }
}
