//! The caller's say in whether an analysis goes on.

use std::time::{Duration, Instant};

use crate::base::big_int::BigInt;
use crate::base::error::Error;
use crate::universe::Universe;

const ASKING_INTERVAL: Duration = Duration::from_millis(20);

/// Why an analysis ended without an answer.
pub enum Halt {
    Stopped,
    Failed(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Halt::Failed(error)
    }
}

pub struct Watch<'a> {
    /// The generation at which the analysis began, and the most that it has looked beyond that.
    first: BigInt,
    pub reached: u64,
    keep_going: &'a mut dyn FnMut(&BigInt) -> bool,
    last_asked: Option<Instant>,
}

impl<'a> Watch<'a> {
    pub fn new(first: &BigInt, keep_going: &'a mut dyn FnMut(&BigInt) -> bool) -> Self {
        Watch { first: first.clone(), reached: 0, keep_going, last_asked: None }
    }

    pub fn check(&mut self) -> Result<(), Halt> {
        let now = Instant::now();
        if now - *self.last_asked.get_or_insert(now) >= ASKING_INTERVAL {
            self.last_asked = Some(now);
            if !(self.keep_going)(&(&self.first + self.reached)) {
                return Err(Halt::Stopped);
            }
        }
        Ok(())
    }

    pub fn advance(&mut self, universe: &mut Universe, generations: u64) -> Result<(), Halt> {
        self.check()?;
        let finished = universe.advance_while(generations, |_| self.check().is_ok())?;
        if finished { Ok(()) } else { Err(Halt::Stopped) }
    }
}
