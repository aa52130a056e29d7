//! Reading the plane's cells.

use core::hash::BuildHasher;
use std::boxed::Box;

use super::{Plane, Storage, near};
use crate::base::big_int::BigInt;
use crate::base::bits;
use crate::base::error::Error;
use crate::base::geometry::{Bounds, NEAR, Size, Word};
use crate::base::node_writer::Memo;
use crate::base::quadtree::SquareBuilder;
use crate::base::viewport::{Picture, Viewport};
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

    /// A bounded board's words with live cells, in reading order.
    pub fn words_on_board(&self) -> Box<dyn Iterator<Item = Word> + Send + '_> {
        match &self.storage {
            Storage::Sparse(sparse) => Box::new(sparse.words_in_order()),
            Storage::HashLife(engine) => {
                let size = Size::new(NEAR as u64, NEAR as u64);
                Box::new(engine.tree().words(&0.into(), &0.into(), size))
            }
        }
    }

    /// A hash of a bounded board's cells, which is the same in either engine. On a strip it is also
    /// the same anywhere along it.
    pub fn fingerprint(&self, hasher: &impl BuildHasher) -> u64 {
        let mut start = [0; 2];
        if let Some(axis) = self.strip_axis()
            && let Some(Bounds { x, y, .. }) = self.local_bounds()
        {
            start[axis] = [x, y][axis].saturate(NEAR.into()) as i64;
        }
        let add = |sum, word: Word| {
            let Word { x, y, bits } = word.moved(-start[0], -start[1]);
            // Hashing twice keeps the sums of neighbouring cells apart.
            let hash = |bit| hasher.hash_one(hasher.hash_one((x + bit as i64, y)));
            bits::ones(bits).map(hash).fold(sum, u64::wrapping_add)
        };
        match self.tiles() {
            Some(sparse) => sparse.words().fold(0, add),
            None => self.words_on_board().fold(0, add),
        }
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

    /// Builds the square of `level` whose top-left cell is `(x, y)`, children first.
    pub fn build(
        &self,
        [x, y]: &[BigInt; 2],
        level: u32,
        memo: Memo,
        limit: u64,
        builder: &mut dyn SquareBuilder,
    ) -> Result<u32, Error> {
        let corner = self.local(x, y);
        match &self.storage {
            Storage::Sparse(sparse) => sparse.build(&corner, level, builder),
            Storage::HashLife(engine) => engine.tree().build(&corner, level, memo, limit, builder),
        }
    }
}
