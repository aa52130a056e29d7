//! `gliderun soup`

use crate::exit::{Failure, Outcome};
use crate::input::EdgeName;
use crate::numbers;
use crate::output::OutputArgs;
use crate::resources::ResourceArgs;
use clap::Args;
use gliderun::{Size, Universe};
use gliderun_formats::{Document, RuleSpec};
use std::hash::{BuildHasher, RandomState};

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

    /// Dead cells outside, a torus, or the unbounded plane [default: dead]
    #[arg(long, value_enum, ignore_case = true)]
    edge: Option<EdgeName>,

    #[command(flatten)]
    output: OutputArgs,

    #[command(flatten)]
    resources: ResourceArgs,
}

impl Soup {
    pub fn execute(&self) -> Outcome {
        let destination = self.output.destination()?;
        let mut universe = self.empty_universe()?;
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
        let mut loader = universe.loader();
        loader.add_soup(self.size, self.density, seed)?;
        loader.finish();

        let mut document = Document::new(universe);
        let Size { width, height } = self.size;
        let recipe = format!("--size {width}x{height} --density {} --seed {seed}", self.density);
        document.add_comment(&format!("gliderun soup {recipe}"));
        destination.write(&document)
    }

    fn empty_universe(&self) -> Outcome<Universe> {
        let asked = self.edge.map(EdgeName::edge);
        let by_rule = self.rule.filter(|rule| rule.has_grid());
        let edge = by_rule.map(RuleSpec::edge).or(asked).unwrap_or(EdgeName::Dead.edge());
        if asked.is_some_and(|asked| asked != edge)
            || by_rule.and_then(RuleSpec::size).is_some_and(|size| size != self.size)
        {
            return Err(Failure::Usage(
                "the rule's grid suffix contradicts --size or --edge".into(),
            ));
        }
        let resources = self.resources.resources();
        let mut universe = match edge {
            Some(edge) => Universe::bounded(self.size, edge, resources)?,
            None => Universe::unbounded(resources),
        };
        universe.set_rule(self.rule.map(RuleSpec::rule).unwrap_or_default())?;
        Ok(universe)
    }
}
