//! Noticing that a board has been here before.
//!
//! The board's fingerprint is taken once every stride, and from time to time for a whole stride
//! of consecutive generations. Whatever the period, one of those lies exactly a period after an
//! earlier sample. Equal fingerprints are only a hint: [`period`] compares the cells.

use std::vec::Vec;

use hashbrown::{DefaultHashBuilder, HashMap, HashTable};

use super::board::Board;

/// Strides are multiples of this, so that the commonest periods show at once.
const STRIDE_UNIT: u64 = 6;
const FIRST_SWEEP: u64 = 8 * STRIDE_UNIT;

/// Generations count from the start of the search.
pub struct CycleDetector {
    /// Generations with their fingerprints, oldest first.
    samples: Vec<(u64, u64)>,
    by_fingerprint: HashTable<(u64, u64)>,
    hasher: DefaultHashBuilder,
    stride: u64,
    /// The next, or present, stretch of consecutive samples starts here.
    sweep: u64,
}

impl CycleDetector {
    /// Notices any cycle by 1.5 times its first repeat, with about `7 * sqrt(n)` samples in `n`
    /// generations.
    pub fn thorough() -> Self {
        CycleDetector { sweep: FIRST_SWEEP, ..Self::every(STRIDE_UNIT) }
    }

    /// Notices a cycle once a multiple of `stride` is also one of its period.
    pub fn every(stride: u64) -> Self {
        CycleDetector {
            samples: Vec::with_capacity(256),
            by_fingerprint: HashTable::with_capacity(256),
            hasher: DefaultHashBuilder::default(),
            stride,
            sweep: u64::MAX,
        }
    }

    /// Makes sure of noticing a cycle that has closed by `now`. Returns the generation by which
    /// it will have.
    pub fn sweep_from(&mut self, now: u64) -> u64 {
        self.sweep = now;
        now + self.stride - 1
    }

    /// The generation of the sample after the one at `now`.
    pub fn next_sample(&mut self, now: u64) -> u64 {
        if now < self.sweep {
            return (now + self.stride).min(self.sweep);
        }
        if now + 1 < self.sweep + self.stride {
            return now + 1;
        }
        self.stride = (now / 2).isqrt().next_multiple_of(STRIDE_UNIT).max(self.stride);
        self.sweep = now + (now / 2).next_multiple_of(self.stride);
        now + self.stride
    }

    /// Samples `board`. Returns how long ago it had the same fingerprint, nearest first.
    pub fn sample(&mut self, board: &Board, now: u64) -> Vec<u64> {
        let fingerprint = board.fingerprint(&self.hasher);
        let same = self.by_fingerprint.iter_hash(fingerprint).filter(|it| it.1 == fingerprint);
        let mut distances: Vec<u64> = same.map(|(then, _)| now - then).collect();
        distances.sort_unstable();
        self.samples.push((now, fingerprint));
        self.by_fingerprint.insert_unique(fingerprint, (now, fingerprint), |sample| sample.1);
        distances
    }

    /// No cycle whose period divides `distance` starts before this generation: the one before it
    /// is a sample that did not come back.
    pub fn earliest_start(&self, distance: u64) -> u64 {
        let mut latest = HashMap::new();
        let has_not_returned = |&&(generation, fingerprint): &&(u64, u64)| {
            *latest.entry(generation % distance).or_insert(fingerprint) != fingerprint
        };
        self.samples.iter().rev().find(has_not_returned).map_or(0, |sample| sample.0 + 1)
    }
}

/// The least period of `board`, if it has one that divides `distance`. `advance` steps a copy,
/// and may give up.
pub fn period<Stop>(
    board: &Board,
    distance: u64,
    mut advance: impl FnMut(&mut Board, u64) -> Result<(), Stop>,
) -> Result<Option<u64>, Stop> {
    let small = (1..=distance.isqrt()).filter(|&divisor| distance.is_multiple_of(divisor));
    let (mut copy, mut done) = (board.clone(), 0);
    for divisor in small.clone().chain(small.rev().map(|divisor| distance / divisor)) {
        advance(&mut copy, divisor - done)?;
        if copy.has_cells_of(board) {
            return Ok(Some(divisor));
        }
        done = divisor;
    }
    Ok(None)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engines::dense::Dense;
    use crate::resources::Resources;
    use crate::rule::Rule;

    #[test]
    fn a_hint_that_the_cells_do_not_bear_out_gives_no_period() {
        let resources = Resources::default();
        let mut glider = Dense::new("T8".parse().unwrap(), &resources).unwrap();
        (0..).zip([2, 4, 7]).for_each(|(y, row)| glider.merge_row(y, &[row]));
        let glider = Board::Dense(glider);
        for (distance, expected) in [(31, None), (48, None), (32, Some(32)), (1024, Some(32))] {
            let found = period(&glider, distance, |board, count| {
                let Board::Dense(board) = board else { unreachable!() };
                board.advance(Rule::LIFE, count, &resources);
                Ok::<(), ()>(())
            });
            assert_eq!(found, Ok(expected));
        }
    }
}
