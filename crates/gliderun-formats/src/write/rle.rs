//! Run-length encoding, with Golly's `#CXRLE` line for position and generation.

use super::{Job, Region};
use crate::comments::HASH_MARKERS;
use crate::document::Document;
use crate::error::Result;
use crate::rule_spec::RuleSpec;
use gliderun::Runs;
use std::io::{self, Write};

const LINE_WIDTH: usize = 70;
const BLOCK_BYTES: usize = 1 << 15;

pub fn prepare(document: &Document) -> Result<Job<'_>> {
    let universe = &document.universe;
    let rule = RuleSpec::of(universe)?;
    let Region { x, y, size, runs } = Region::of(universe)?;
    Ok(Box::new(move |out| {
        // A bounded board is written whole, which places it without a position. On a strip, a
        // pattern without one would be centred.
        let is_at_origin = universe.topology().is_none() && x.is_zero() && y.is_zero();
        let displaced = universe.size().is_none() && !is_at_origin;
        if !universe.generation().is_zero() {
            writeln!(out, "#CXRLE Pos={x},{y} Gen={}", universe.generation())?;
        } else if displaced {
            writeln!(out, "#CXRLE Pos={x},{y}")?;
        }
        document.comments.write(out, &HASH_MARKERS)?;
        writeln!(out, "x = {}, y = {}, rule = {rule}", size.width, size.height)?;
        write_runs(out, runs)
    }))
}

fn write_runs(out: &mut dyn Write, runs: Runs<'_>) -> io::Result<()> {
    // The slack holds the three longest tokens, so a block is checked once for each run.
    let mut block = [0; BLOCK_BYTES + 128];
    let mut lines = Lines { block: &mut block, length: 0, line_limit: LINE_WIDTH };
    let (mut x, mut y) = (0, 0);
    for run in runs {
        if run.y != y {
            lines.push(run.y - y, b'$');
            (x, y) = (0, run.y);
        }
        if run.x != x {
            lines.push(run.x - x, b'b');
        }
        lines.push(run.length, b'o');
        x = run.x + run.length;
        if lines.length >= BLOCK_BYTES {
            out.write_all(&lines.block[..lines.length])?;
            lines.line_limit -= lines.length;
            lines.length = 0;
        }
    }
    lines.push(1, b'!');
    out.write_all(&lines.block[..lines.length])?;
    out.write_all(b"\n")
}

/// Tokens gathered into lines.
struct Lines<'a> {
    block: &'a mut [u8; BLOCK_BYTES + 128],
    length: usize,
    /// The length of `block` at which the current line is full.
    line_limit: usize,
}

impl Lines<'_> {
    #[inline(always)]
    fn push(&mut self, count: u64, symbol: u8) {
        if count < 10 {
            // Whether a count is 1 is a coin toss in a soup, so this must not branch on it.
            let digits = usize::from(count > 1);
            self.make_room(digits + 1);
            self.block[self.length] = b'0' + count as u8;
            self.block[self.length + digits] = symbol;
            self.length += digits + 1;
        } else {
            let digits = count.ilog10() as usize + 1;
            self.make_room(digits + 1);
            let mut rest = count;
            for digit in self.block[self.length..][..digits].iter_mut().rev() {
                *digit = b'0' + (rest % 10) as u8;
                rest /= 10;
            }
            self.block[self.length + digits] = symbol;
            self.length += digits + 1;
        }
    }

    #[inline(always)]
    fn make_room(&mut self, bytes: usize) {
        if self.length + bytes > self.line_limit {
            self.block[self.length] = b'\n';
            self.length += 1;
            self.line_limit = self.length + LINE_WIDTH;
        }
    }
}
