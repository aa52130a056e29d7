//! Reading the plane's cells.

use super::{Plane, Storage, near};
use crate::base::big_int::BigInt;
use crate::base::error::Error;
use crate::base::geometry::{Bounds, Size, Word};
use crate::base::quadtree::Quadtree;
use crate::base::viewport::{Picture, Viewport};
use crate::engines::hashlife::HashLife;
use crate::resources::Resources;
use crate::universe::runs::Runs;

impl Plane {
    pub fn get(&self, x: &BigInt, y: &BigInt) -> bool {
        let [x, y] = self.local(x, y);
        match &self.storage {
            Storage::Sparse(sparse) => {
                x.to_i64().zip(y.to_i64()).is_some_and(|(x, y)| sparse.get(x, y))
            }
            Storage::HashLife(engine) => engine.tree().get(&x, &y),
        }
    }

    pub fn is_quadtree(&self) -> bool {
        matches!(self.storage, Storage::HashLife(_))
    }

    pub fn population(&self) -> BigInt {
        match &self.storage {
            Storage::Sparse(sparse) => sparse.population().into(),
            Storage::HashLife(engine) => engine.tree().population(),
        }
    }

    fn local_bounds(&self) -> Option<Bounds> {
        match &self.storage {
            Storage::Sparse(sparse) => sparse.bounds(),
            Storage::HashLife(engine) => engine.tree().bounds(),
        }
    }

    pub fn bounds(&self) -> Option<Bounds> {
        let Bounds { x, y, width, height } = self.local_bounds()?;
        Some(Bounds { x: x + &self.origin[0], y: y + &self.origin[1], width, height })
    }

    pub fn runs(&self) -> Result<Runs<'_>, Error> {
        let Some(bounds) = self.local_bounds() else { return Ok(Runs::new(core::iter::empty())) };
        let Some((width, height)) = near(&bounds.width).zip(near(&bounds.height)) else {
            return Err(Error::TooLarge {
                limit: "a pattern that spans 2^62 cells or more cannot be listed as runs",
            });
        };
        Ok(match &self.storage {
            Storage::Sparse(sparse) => {
                let [left, top] =
                    [bounds.x, bounds.y].map(|at| at.saturate(i64::MAX.into()) as i64);
                let words = sparse.words_in_order();
                Runs::new(words.map(move |word| Word { x: word.x - left, y: word.y - top, ..word }))
            }
            Storage::HashLife(engine) => {
                let size = Size::new(width as u64, height as u64);
                Runs::new(engine.tree().words(&bounds.x, &bounds.y, size))
            }
        })
    }

    /// Visits, relative to `(x, y)`, at least the words that overlap a rectangle of `size` there.
    pub fn for_each_word(&self, x: &BigInt, y: &BigInt, size: Size, visit: impl FnMut(Word)) {
        let [x, y] = self.local(x, y);
        match &self.storage {
            Storage::Sparse(sparse) => {
                let [x, y] = [x, y].map(|at| at.saturate(i64::MAX.into()) as i64);
                sparse.words().map(|word| word.moved(-x, -y)).for_each(visit);
            }
            Storage::HashLife(engine) => engine.tree().words(&x, &y, size).for_each(visit),
        }
    }

    pub fn draw(&self, view: &Viewport) -> Picture {
        let [x, y] = self.local(&view.x, &view.y);
        let view = Viewport { x, y, ..*view };
        match &self.storage {
            Storage::Sparse(sparse) => Picture::of_words(&view, sparse.words()),
            Storage::HashLife(engine) => engine.tree().draw(&view),
        }
    }

    pub fn to_quadtree(
        &self,
        x: &BigInt,
        y: &BigInt,
        resources: &Resources,
    ) -> Result<Quadtree, Error> {
        let [x, y] = self.local(x, y);
        match &self.storage {
            Storage::Sparse(sparse) => quadtree_of(sparse.words(), &x, &y, resources),
            Storage::HashLife(engine) => engine.tree().export(&x, &y, resources.memory()),
        }
    }
}

/// The cells of `words` as a quadtree centred on `(x, y)`.
pub fn quadtree_of(
    words: impl Iterator<Item = Word>,
    x: &BigInt,
    y: &BigInt,
    resources: &Resources,
) -> Result<Quadtree, Error> {
    let mut engine = HashLife::new(resources)?;
    engine.load_words(words)?;
    engine.tree().export(x, y, resources.memory())
}
