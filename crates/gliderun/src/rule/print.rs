//! Writing rules as Golly spells them.

use core::fmt::{self, Write};

use super::table::{ALL, Form};
use super::{Notation, Rule};

const BASE64: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Notation::Moore, Form::Totalistic(counts)) = (self.notation, self.form) else {
            f.write_str("MAP")?;
            return (0..=ALL).step_by(6).try_for_each(|first| {
                let bits = (first..first + 6).map(|cells| cells <= ALL && self.table.next(cells));
                f.write_char(
                    BASE64[bits.fold(0, |digit, bit| digit << 1 | usize::from(bit))].into(),
                )
            });
        };
        for (prefix, live) in [("B", false), ("/S", true)] {
            f.write_str(prefix)?;
            for count in (0..=8).filter(|&count| counts.next(live, count)) {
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
