//! `gliderun info`

use crate::exit::Outcome;
use crate::input::InputArgs;
use crate::{json, output, summary};
use clap::Args;
use std::path::PathBuf;

#[derive(Args)]
pub struct Info {
    /// The board's file [default: standard input]
    input: Option<PathBuf>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    board: InputArgs,
}

impl Info {
    pub fn execute(&self) -> Outcome {
        let document = self.board.read(self.input.as_deref())?;
        if self.json {
            return output::print(json::line(&json::summary(document.universe())));
        }
        let mut text = String::new();
        text.extend(document.format().map(|format| summary::line("format", format)));
        text += &summary::text(document.universe());
        for (index, comment) in document.comments().enumerate() {
            text += &summary::line(if index == 0 { "comments" } else { "" }, comment);
        }
        output::print(text)
    }
}
