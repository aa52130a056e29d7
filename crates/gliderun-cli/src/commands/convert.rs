//! `gliderun convert`

use crate::exit::Outcome;
use crate::input::InputArgs;
use crate::output::FormatArgs;
use clap::Args;
use std::path::PathBuf;

#[derive(Args)]
pub struct Convert {
    /// The file to read, or - for standard input
    input: PathBuf,

    /// The file to write, compressed if it ends in .gz, or - for standard output
    output: PathBuf,

    #[command(flatten)]
    format: FormatArgs,

    #[command(flatten)]
    board: InputArgs,
}

impl Convert {
    pub fn execute(&self) -> Outcome {
        let destination = self.format.destination(Some(&self.output))?;
        let document = self.board.read(Some(&self.input))?;
        destination.write(&document)?;
        destination.note_losses(&document);
        Ok(())
    }
}
