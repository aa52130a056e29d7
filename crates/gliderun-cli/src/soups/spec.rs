//! What a soup is made from, besides its seed.

use crate::exit::Outcome;
use gliderun::{Error, Resources, Universe};
use gliderun_formats::{BoardSpec, Document};
use std::hash::{BuildHasher, RandomState};

pub struct SoupSpec {
    pub board: BoardSpec,
    pub density: f64,
}

impl SoupSpec {
    pub fn build(&self, seed: u64, resources: Resources) -> Result<Universe, Error> {
        let mut universe = self.board.universe(resources)?;
        universe.loader().add_soup(self.board.size(), self.density, seed)?;
        Ok(universe)
    }

    /// The soup of `seed`, or of a random one, with the command that makes it again as a comment.
    pub fn document(&self, seed: Option<u64>, resources: Resources) -> Outcome<Document> {
        let seed = seed.unwrap_or_else(|| RandomState::new().hash_one(()));
        let (size, density) = (self.board.size(), self.density);
        let mut document = Document::new(self.build(seed, resources)?);
        document
            .add_comment(&format!("gliderun soup --size {size} --density {density} --seed {seed}"));
        Ok(document)
    }
}
