//! The cells of the unbounded plane, in whichever engine holds them.

use std::boxed::Box;

use super::race::Race;
use super::runs::Runs;
use crate::base::big_int::BigInt;
use crate::base::bits;
use crate::base::error::Error;
use crate::base::geometry::{Bounds, NEAR, Size, Word};
use crate::base::quadtree::Quadtree;
use crate::base::viewport::{Picture, Viewport};
use crate::engines::hashlife::HashLife;
use crate::engines::sparse::{self, Sparse};
use crate::resources::Resources;

pub struct Plane {
    /// Where the engine's (0, 0) is. Moving it moves the pattern.
    pub origin: [BigInt; 2],
    pub cells: Cells,
    /// While the sparse engine holds the cells, what HashLife has learnt so far.
    pub idle: Option<Box<HashLife>>,
    pub race: Race,
}

#[derive(Clone)]
pub enum Cells {
    Sparse(Box<Sparse>),
    HashLife(Box<HashLife>),
}

impl Clone for Plane {
    fn clone(&self) -> Self {
        Plane::new(self.origin.clone(), self.cells.clone())
    }
}

/// Refuses a solid rectangle whose tiles alone would pass the memory limit.
pub fn check_room(width: u64, height: u64, resources: &Resources) -> Result<(), Error> {
    let tiles = u128::from(width.div_ceil(sparse::TILE_SIDE))
        * u128::from(height.div_ceil(sparse::TILE_SIDE));
    let limit = resources.memory();
    if tiles > u128::from(limit) / (sparse::TILE_BYTES as u128 / 2) {
        Err(Error::OutOfMemory { limit })
    } else {
        Ok(())
    }
}

fn near(coordinate: &BigInt) -> Option<i64> {
    coordinate.to_i64().filter(|value| value.unsigned_abs() < NEAR as u64)
}

/// The pattern of `engine` as tiles.
pub fn tiles_of(engine: &HashLife, resources: &Resources) -> Result<Sparse, Error> {
    let (tree, mut sparse) = (engine.tree(), Sparse::new());
    let Some(Bounds { x, y, width, height }) = tree.bounds() else { return Ok(sparse) };
    // A tile overlaps nine leaves at most.
    let limit = resources.memory();
    if tree.occupied_leaves() / 9.0 * (sparse::TILE_BYTES / 2) as f64 > limit as f64 {
        return Err(Error::OutOfMemory { limit });
    }
    let [Some(left), Some(top), Some(right), Some(bottom)] =
        [&x, &y, &(&x + width), &(&y + height)].map(near)
    else {
        return Err(Error::TooLarge {
            limit: "the sparse engine reaches 2^62 cells from the origin; hashlife goes further",
        });
    };
    for word in tree.words(&x, &y, Size::new(right.abs_diff(left), bottom.abs_diff(top))) {
        sparse.add(Word { x: word.x + left, y: word.y + top, ..word }, resources)?;
    }
    Ok(sparse)
}

impl Plane {
    fn new(origin: [BigInt; 2], cells: Cells) -> Self {
        Plane { origin, cells, idle: None, race: Race::default() }
    }

    pub fn empty() -> Self {
        Plane::new(Default::default(), Cells::Sparse(Box::new(Sparse::new())))
    }

    pub fn from_quadtree(tree: &Quadtree, resources: &Resources) -> Result<Self, Error> {
        let mut engine = Box::new(HashLife::new(resources)?);
        let shift = -engine.load_quadtree(tree)?;
        Ok(Plane::new([shift.clone(), shift], Cells::HashLife(engine)))
    }

    /// Moves the cells to the sparse engine, or leaves them where they are.
    pub fn sparse(&mut self, resources: &Resources) -> Result<&mut Sparse, Error> {
        if let Cells::HashLife(engine) = &self.cells {
            let sparse = Cells::Sparse(Box::new(tiles_of(engine, resources)?));
            if let Cells::HashLife(engine) = core::mem::replace(&mut self.cells, sparse) {
                self.idle = Some(engine);
            }
        }
        let Cells::Sparse(sparse) = &mut self.cells else { unreachable!("just converted") };
        // The idle results are the first thing to give up when memory is short.
        self.idle.take_if(|idle| idle.bytes() + 4 * sparse.bytes() > resources.memory());
        Ok(sparse)
    }

    /// Moves the cells to HashLife, or leaves them where they are.
    pub fn hashlife(&mut self, resources: &Resources) -> Result<&mut HashLife, Error> {
        if let Cells::Sparse(sparse) = &self.cells {
            // The allocator keeps the tiles' memory after they are freed.
            let fresh = || HashLife::beside(sparse.bytes(), resources).map(Box::new);
            let mut engine = self.idle.take().map_or_else(fresh, Ok)?;
            engine.load_words(sparse.words())?;
            self.cells = Cells::HashLife(engine);
        }
        let Cells::HashLife(engine) = &mut self.cells else { unreachable!("just converted") };
        Ok(engine)
    }

    fn local(&self, x: &BigInt, y: &BigInt) -> [BigInt; 2] {
        [x - &self.origin[0], y - &self.origin[1]]
    }

    pub fn get(&self, x: &BigInt, y: &BigInt) -> bool {
        let [x, y] = self.local(x, y);
        match &self.cells {
            Cells::Sparse(sparse) => {
                x.to_i64().zip(y.to_i64()).is_some_and(|(x, y)| sparse.get(x, y))
            }
            Cells::HashLife(engine) => engine.tree().get(&x, &y),
        }
    }

    pub fn set(
        &mut self,
        x: &BigInt,
        y: &BigInt,
        live: bool,
        resources: &Resources,
    ) -> Result<(), Error> {
        if self.get(x, y) == live {
            return Ok(());
        }
        let [x, y] = self.local(x, y);
        match (&mut self.cells, near(&x).zip(near(&y))) {
            (Cells::Sparse(sparse), Some((x, y))) if live => {
                sparse.add(Word { x, y, bits: 1 }, resources)
            }
            (Cells::Sparse(sparse), Some((x, y))) => {
                sparse.clear(x, y);
                Ok(())
            }
            _ => self.hashlife(resources)?.set(&x, &y, live),
        }
    }

    #[inline]
    pub fn add_word(&mut self, word: Word, resources: &Resources) -> Result<(), Error> {
        let local = |at: i64, origin: &BigInt| {
            at.checked_sub(origin.to_i64()?).filter(|at| at.unsigned_abs() < NEAR as u64)
        };
        if let Cells::Sparse(sparse) = &mut self.cells
            && let Some((x, y)) = local(word.x, &self.origin[0]).zip(local(word.y, &self.origin[1]))
        {
            return sparse.add(Word { x, y, ..word }, resources);
        }
        bits::ones(word.bits).try_for_each(|bit| {
            self.set(&(word.x + bit as i64).into(), &word.y.into(), true, resources)
        })
    }

    pub fn population(&self) -> BigInt {
        match &self.cells {
            Cells::Sparse(sparse) => sparse.population().into(),
            Cells::HashLife(engine) => engine.tree().population(),
        }
    }

    fn local_bounds(&self) -> Option<Bounds> {
        match &self.cells {
            Cells::Sparse(sparse) => sparse.bounds(),
            Cells::HashLife(engine) => engine.tree().bounds(),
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
        Ok(match &self.cells {
            Cells::Sparse(sparse) => {
                let [left, top] =
                    [bounds.x, bounds.y].map(|at| at.saturate(i64::MAX.into()) as i64);
                let words = sparse.words_in_order();
                Runs::new(words.map(move |word| Word { x: word.x - left, y: word.y - top, ..word }))
            }
            Cells::HashLife(engine) => {
                let size = Size::new(width as u64, height as u64);
                Runs::new(engine.tree().words(&bounds.x, &bounds.y, size))
            }
        })
    }

    /// Visits, relative to `(x, y)`, at least the words that overlap a rectangle of `size` there.
    pub fn for_each_word(&self, x: &BigInt, y: &BigInt, size: Size, visit: impl FnMut(Word)) {
        let [x, y] = self.local(x, y);
        match &self.cells {
            Cells::Sparse(sparse) => {
                let [x, y] = [x, y].map(|at| at.saturate(i64::MAX.into()) as i64);
                sparse.words().map(|word| word.moved(-x, -y)).for_each(visit);
            }
            Cells::HashLife(engine) => engine.tree().words(&x, &y, size).for_each(visit),
        }
    }

    pub fn draw(&self, view: &Viewport) -> Picture {
        let [x, y] = self.local(&view.x, &view.y);
        let view = Viewport { x, y, ..*view };
        match &self.cells {
            Cells::Sparse(sparse) => Picture::of_words(&view, sparse.words()),
            Cells::HashLife(engine) => engine.tree().draw(&view),
        }
    }

    pub fn to_quadtree(
        &self,
        x: &BigInt,
        y: &BigInt,
        resources: &Resources,
    ) -> Result<Quadtree, Error> {
        let [x, y] = self.local(x, y);
        match &self.cells {
            Cells::Sparse(sparse) => quadtree_of(sparse.words(), &x, &y, resources),
            Cells::HashLife(engine) => engine.tree().export(&x, &y, resources.memory()),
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
