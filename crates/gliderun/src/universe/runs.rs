//! Live cells as runs.

use std::boxed::Box;

use crate::base::geometry::Word;

/// Live cells side by side in one row. See [`Universe::runs`](crate::Universe::runs).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Run {
    /// The column of the first cell.
    pub x: u64,
    /// The row.
    pub y: u64,
    /// The number of cells.
    pub length: u64,
}

/// The iterator of [`Universe::runs`](crate::Universe::runs).
pub struct Runs<'a> {
    words: Box<dyn Iterator<Item = Word> + Send + 'a>,
    /// The cells of the latest word that no run has taken yet.
    word: Word,
}

impl<'a> Runs<'a> {
    /// `words` come in reading order, do not overlap, and have no live cell left of or above 0.
    pub(super) fn new(words: impl Iterator<Item = Word> + Send + 'a) -> Self {
        Runs { words: Box::new(words.fuse()), word: Word { x: 0, y: 0, bits: 0 } }
    }

    /// Removes the first run of the word, and returns its first column and length.
    #[inline]
    fn take_run(&mut self) -> (i64, u64) {
        let bits = self.word.bits;
        let (start, carried) =
            (bits.trailing_zeros(), bits.wrapping_add(bits & bits.wrapping_neg()));
        self.word.bits &= carried;
        (self.word.x + i64::from(start), (carried.trailing_zeros() - start).into())
    }

    /// Moves on to a word with live cells, if there is one.
    #[inline]
    fn refill(&mut self) -> Option<()> {
        while self.word.bits == 0 {
            self.word = self.words.next()?;
        }
        Some(())
    }
}

impl Iterator for Runs<'_> {
    type Item = Run;

    #[inline]
    fn next(&mut self) -> Option<Run> {
        self.refill()?;
        let y = self.word.y;
        let (x, mut length) = self.take_run();
        while self.word.bits == 0
            && self.refill().is_some()
            && self.word.y == y
            && self.word.x + i64::from(self.word.bits.trailing_zeros()) == x + length as i64
        {
            length += self.take_run().1;
        }
        Some(Run { x: x as u64, y: y as u64, length })
    }
}

impl core::fmt::Debug for Runs<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Runs").finish_non_exhaustive()
    }
}
