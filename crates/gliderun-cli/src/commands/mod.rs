//! The subcommands, one to a file.

mod completions;
mod convert;
mod info;
mod run;
mod soup;

use crate::exit::Outcome;
use clap::Subcommand;

#[derive(Subcommand)]
pub enum Command {
    /// Advance a board
    Run(Box<run::Run>),
    /// Describe a board
    Info(info::Info),
    /// Change a board's format
    Convert(convert::Convert),
    /// Make a random board
    Soup(soup::Soup),
    /// Print a shell's completion script
    Completions(completions::Completions),
}

impl Command {
    /// `syntax` is that of the whole program.
    pub fn execute(&self, syntax: &mut clap::Command) -> Outcome {
        match self {
            Self::Run(run) => run.execute(),
            Self::Info(info) => info.execute(),
            Self::Convert(convert) => convert.execute(),
            Self::Soup(soup) => soup.execute(),
            Self::Completions(completions) => completions.execute(syntax),
        }
    }
}
