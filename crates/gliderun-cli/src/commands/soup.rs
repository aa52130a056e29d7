//! `gliderun soup`

use crate::exit::Outcome;
use crate::names::{self, EdgeOrPlane};
use crate::numbers;
use crate::output::OutputArgs;
use crate::resources::ResourceArgs;
use crate::soups::spec::SoupSpec;
use clap::Args;
use gliderun::Size;
use gliderun_formats::{BoardSpec, RuleSpec};

#[derive(Args)]
pub struct Soup {
    /// The soup's width and height
    #[arg(long, value_name = "WxH", value_parser = numbers::size)]
    size: Size,

    /// The chance that a cell is live
    #[arg(long, value_name = "P", default_value = "0.5", value_parser = numbers::density)]
    #[arg(allow_negative_numbers = true)]
    density: f64,

    /// The same seed gives the same soup on every machine and in every release [default: random]
    #[arg(long, value_name = "S", value_parser = numbers::count_u64, allow_negative_numbers = true)]
    seed: Option<u64>,

    /// The rule that the soup is saved with [default: B3/S23]
    #[arg(long)]
    rule: Option<RuleSpec>,

    /// What lies beyond the border; none is the unbounded plane [default: dead]
    #[arg(long, value_parser = names::edge(), ignore_case = true)]
    edge: Option<EdgeOrPlane>,

    #[command(flatten)]
    output: OutputArgs,

    #[command(flatten)]
    resources: ResourceArgs,
}

impl Soup {
    pub fn execute(&self) -> Outcome {
        let destination = self.output.destination(None)?;
        let board = BoardSpec::new(self.rule, self.edge, Some(self.size))?;
        let spec = SoupSpec { board, density: self.density };
        destination.write(&mut spec.document(self.seed, self.resources.resources())?)
    }
}
