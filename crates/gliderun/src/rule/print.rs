//! Writing rules as Golly spells them.

use core::fmt;

use super::{Notation, Rule, counts, map};

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.notation {
            Notation::Counts(cells) => counts::print(&self.table, cells, f),
            Notation::Map { cells, spare } => map::print(&self.table, cells, spare, f),
            Notation::Wolfram(number) => write!(f, "W{number}"),
        }
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
