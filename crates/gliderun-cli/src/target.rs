//! The options that say how far to advance.

use crate::exit::{Failure, Outcome};
use crate::numbers;
use clap::Args;
use gliderun::BigInt;

#[derive(Args)]
pub struct TargetArgs {
    /// Advance exactly N generations: 1000, 1_000, 1e3, 10^3 and 2^100 all work
    #[arg(short = 'n', long, value_name = "N", default_value = "1", value_parser = numbers::count)]
    #[arg(allow_negative_numbers = true)]
    generations: BigInt,

    /// Advance to generation G, as when resuming a saved run
    #[arg(long, value_name = "G", value_parser = numbers::count, conflicts_with = "generations")]
    #[arg(allow_negative_numbers = true)]
    until: Option<BigInt>,
}

impl TargetArgs {
    /// The last generation, for a board that is at `now`.
    pub fn generation(&self, now: &BigInt) -> Outcome<BigInt> {
        match &self.until {
            Some(until) if until < now => Err(Failure::Error(format!(
                "the board is at generation {now}, already past --until {until}"
            ))),
            Some(until) => Ok(until.clone()),
            None => Ok(now + &self.generations),
        }
    }
}
