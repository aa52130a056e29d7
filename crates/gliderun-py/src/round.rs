//! A *round* is the part of a call to `step` between two checks for signals.
//!
//! While a board is stepped, its memory holds packed bits. Signal handlers must never see those,
//! so a long call is cut into rounds, and each round ends with a whole board.

use std::time::{Duration, Instant};

use gliderun::Matrix;
use pyo3::prelude::*;

use crate::rule_and_grid::{Orientation, RuleAndGrid};
use crate::signals::SIGNAL_INTERVAL;

/// Work that takes some tens of microseconds, in cell updates. Less is not worth the wait to get
/// the GIL back.
const LEAST_DETACHED_WORK: u64 = 1 << 22;

pub enum Outcome {
    Advanced(u64),
    /// A signal handler raised this, after so many generations of a board that it could not see.
    Stopped(u64, PyErr),
    /// Another thread is stepping the same memory.
    Busy,
}

/// A cell is neither 0 nor 1, and the board is as it was.
pub struct NotBinary;

#[derive(Clone, Copy)]
pub struct Round {
    /// The most generations to do.
    pub generations: u64,
    pub rule_and_grid: RuleAndGrid,
    threads: usize,
    length: Duration,
}

impl Round {
    pub fn new(rule_and_grid: RuleAndGrid, threads: usize, generations: u64) -> Self {
        Round { generations, rule_and_grid, threads, length: SIGNAL_INTERVAL }
    }

    /// The same round for the board in `orientation`, if there is one.
    pub fn turned(self, orientation: Orientation) -> Option<Self> {
        Some(Round { rule_and_grid: self.rule_and_grid.turned(orientation)?, ..self })
    }

    /// Lengthens the round until converting `count` cells or bytes, there and back at about
    /// `picoseconds` each, takes a tenth of it.
    pub fn long_enough_for(self, count: usize, picoseconds: u64) -> Self {
        let ten_times_the_cost = (count as u64).saturating_mul(picoseconds) / 100;
        Round { length: self.length.max(Duration::from_nanos(ten_times_the_cost)), ..self }
    }

    /// Runs `work` on a board of `cells`, without the GIL unless it is brief.
    pub fn detach<R: Send>(
        &self,
        py: Python<'_>,
        cells: usize,
        work: impl FnOnce() -> R + Send,
    ) -> R {
        // A tiny board takes as long as 1024 cells, and converting as long as 16 generations.
        let updates = (cells.max(1024) as u64).saturating_mul(self.generations.saturating_add(16));
        if updates < LEAST_DETACHED_WORK { work() } else { py.detach(work) }
    }

    /// Steps a stack of boards of `height` rows, whose size has been checked, and returns the
    /// generations done.
    pub fn run(&self, boards: &mut impl Matrix, height: usize) -> Result<u64, NotBinary> {
        let mut start = None;
        let has_time = || start.get_or_insert_with(Instant::now).elapsed() < self.length;
        self.run_while(boards, height, has_time)
    }

    /// As [`run`](Self::run), but `keep_going` ends the round.
    pub fn run_while(
        &self,
        boards: &mut impl Matrix,
        height: usize,
        mut keep_going: impl FnMut() -> bool,
    ) -> Result<u64, NotBinary> {
        let stepper =
            self.rule_and_grid.stepper().generations(self.generations).threads(self.threads);
        stepper.batch(height).step_while(boards, |_| keep_going()).map_err(|_| NotBinary)
    }
}
