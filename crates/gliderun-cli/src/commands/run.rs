//! `gliderun run`

use crate::exit::{Failure, Outcome};
use crate::input::InputArgs;
use crate::output::{self, OutputArgs};
use crate::paths::{is_same_file, named_file};
use crate::resources::EngineArgs;
use crate::run::checkpoint::Checkpoint;
use crate::run::session::RunSession;
use crate::run::stats::Stats;
use crate::stop::{self, Stop};
use crate::target::TargetArgs;
use crate::{json, numbers};
use clap::Args;
use gliderun::BigInt;
use std::path::PathBuf;
use std::time::Duration;

#[derive(Args)]
pub struct Run {
    /// The board's file [default: standard input]
    input: Option<PathBuf>,

    #[command(flatten)]
    target: TargetArgs,

    #[command(flatten)]
    output: OutputArgs,

    /// Print a JSON summary instead of the board, which -o still writes
    #[arg(long, help_heading = "Output")]
    json: bool,

    /// Record generation, population and bounds as CSV, or as JSON Lines if FILE ends in .jsonl
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    stats: Option<PathBuf>,

    /// Generations between the rows of --stats
    #[arg(long, value_name = "K", default_value = "1", value_parser = numbers::positive_count)]
    #[arg(requires = "stats", help_heading = "Output", allow_negative_numbers = true)]
    every: BigInt,

    /// Save the state to FILE (.rle or .mc) from time to time, and at any stop
    #[arg(long, value_name = "FILE", help_heading = "Long runs")]
    checkpoint: Option<PathBuf>,

    /// Time between checkpoints
    #[arg(long, value_name = "T", default_value = "60s", value_parser = numbers::duration)]
    #[arg(requires = "checkpoint", help_heading = "Long runs")]
    checkpoint_every: Duration,

    /// Stop after this long, such as 90s, 10m or 2h, with exit status 3
    #[arg(long, value_name = "T", value_parser = numbers::duration, help_heading = "Long runs")]
    time_limit: Option<Duration>,

    #[command(flatten)]
    board: InputArgs,

    #[command(flatten)]
    engine: EngineArgs,
}

impl Run {
    pub fn execute(&self) -> Outcome {
        let deadline = stop::deadline(self.time_limit);
        self.check_stats_path()?;
        let destination = self.output.destination()?;
        let writes_board = !self.json || destination.path.is_some();
        let checkpoint = self.checkpoint.as_deref();
        let checkpoint = checkpoint.map(|path| Checkpoint::new(path, self.checkpoint_every));
        let checkpoint = checkpoint.transpose()?;

        let mut document = self.board.read(self.input.as_deref())?;
        document.universe_mut().set_engine(self.engine.engine)?;
        if writes_board {
            destination.check(&document)?;
        }
        let mut session = RunSession {
            target: self.target.generation(document.universe().generation())?,
            stats: self.stats.as_deref().map(Stats::create).transpose()?,
            every: &self.every,
            checkpoint,
            stop: Stop::with_signals(deadline)?,
        };
        let advanced = session.advance(&mut document);
        let recorded = session.close(&document, advanced)?;

        if writes_board {
            destination.write(&document)?;
            destination.note_losses(&document);
        }
        recorded?;
        if self.json {
            output::print(json::line(&json::summary(document.universe())))
        } else {
            Ok(())
        }
    }

    fn check_stats_path(&self) -> Outcome {
        let Some(stats) = &self.stats else { return Ok(()) };
        let boards = [&self.input, &self.output.output, &self.checkpoint];
        let mut boards = boards.into_iter().filter_map(|path| named_file(path.as_deref()));
        let clash = match named_file(Some(stats)) {
            Some(stats) if boards.any(|board| is_same_file(stats, board)) => {
                "--stats needs a file of its own"
            }
            None if self.json || named_file(self.output.output.as_deref()).is_none() => {
                "--stats - needs standard output to itself: add -o FILE, and leave out --json"
            }
            _ => return Ok(()),
        };
        Err(Failure::Usage(clash.to_owned()))
    }
}
