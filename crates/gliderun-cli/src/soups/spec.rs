//! What `soup` and `settle --soups` make from a seed.

use crate::exit::{Failure, Outcome};
use crate::names::EdgeOrPlane;
use gliderun::{Edge, Error, Resources, Rule, Size, Universe};
use gliderun_formats::RuleSpec;

pub struct SoupSpec {
    size: Size,
    density: f64,
    rule: Rule,
    edge: Option<Edge>,
}

impl SoupSpec {
    pub fn new(
        size: Size,
        density: f64,
        rule: Option<RuleSpec>,
        asked: Option<EdgeOrPlane>,
    ) -> Outcome<Self> {
        let by_rule = rule.filter(|rule| rule.has_grid());
        let edge = by_rule.map(RuleSpec::edge).or(asked).unwrap_or(Some(Edge::Dead));
        if asked.is_some_and(|asked| asked != edge)
            || by_rule.and_then(RuleSpec::size).is_some_and(|by_rule| by_rule != size)
        {
            return Err(Failure::Usage(
                "the rule's grid suffix contradicts --size or --edge".into(),
            ));
        }
        Ok(Self { size, density, rule: rule.map(RuleSpec::rule).unwrap_or_default(), edge })
    }

    pub fn is_unbounded(&self) -> bool {
        self.edge.is_none()
    }

    pub fn build(&self, seed: u64, resources: Resources) -> Result<Universe, Error> {
        let board = self.edge.map(|edge| (self.size, edge));
        let mut universe = Universe::empty(board, self.rule, resources)?;
        universe.loader().add_soup(self.size, self.density, seed)?;
        Ok(universe)
    }
}

/// The comment by which a soup can be made again.
pub fn comment(size: Size, density: f64, seed: u64) -> String {
    format!("gliderun soup --size {size} --density {density} --seed {seed}")
}
