//! The cells of the unbounded plane, in whichever engine holds them.

mod advance;
mod read;
mod selector;

use std::boxed::Box;

pub use read::quadtree_of;
use selector::EngineSelector;

use crate::base::big_int::BigInt;
use crate::base::bits;
use crate::base::error::Error;
use crate::base::geometry::{Bounds, NEAR, Size, Word};
use crate::base::quadtree::Quadtree;
use crate::engines::hashlife::HashLife;
use crate::engines::sparse::{self, Sparse};
use crate::resources::Resources;

pub struct Plane {
    /// Where the engine's (0, 0) is. Moving it moves the pattern.
    pub origin: [BigInt; 2],
    storage: Storage,
    /// While the sparse engine holds the cells, what HashLife has learnt so far.
    idle: Option<Box<HashLife>>,
    selector: EngineSelector,
    /// HashLife's longest leap is `2^max_exponent` generations. It starts low and rises with
    /// each such leap, so that a run that is stopped keeps about half of its work.
    max_exponent: u32,
}

#[derive(Clone)]
enum Storage {
    Sparse(Box<Sparse>),
    HashLife(Box<HashLife>),
}

impl Clone for Plane {
    fn clone(&self) -> Self {
        Plane::new(self.origin.clone(), self.storage.clone())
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
    fn new(origin: [BigInt; 2], storage: Storage) -> Self {
        Plane { origin, storage, idle: None, selector: Default::default(), max_exponent: 4 }
    }

    pub fn empty() -> Self {
        Plane::new(Default::default(), Storage::Sparse(Box::new(Sparse::new())))
    }

    pub fn from_quadtree(tree: &Quadtree, resources: &Resources) -> Result<Self, Error> {
        let mut engine = Box::new(HashLife::new(resources)?);
        let shift = -engine.load_quadtree(tree)?;
        Ok(Plane::new([shift.clone(), shift], Storage::HashLife(engine)))
    }

    /// Moves the cells to the sparse engine, or leaves them where they are.
    pub fn sparse(&mut self, resources: &Resources) -> Result<&mut Sparse, Error> {
        if let Storage::HashLife(engine) = &self.storage {
            let sparse = Storage::Sparse(Box::new(tiles_of(engine, resources)?));
            if let Storage::HashLife(engine) = core::mem::replace(&mut self.storage, sparse) {
                self.idle = Some(engine);
            }
        }
        let Storage::Sparse(sparse) = &mut self.storage else { unreachable!("just converted") };
        // The idle results are the first thing to give up when memory is short.
        self.idle.take_if(|idle| idle.bytes() + 4 * sparse.bytes() > resources.memory());
        Ok(sparse)
    }

    /// Moves the cells to HashLife, or leaves them where they are.
    pub fn hashlife(&mut self, resources: &Resources) -> Result<&mut HashLife, Error> {
        if let Storage::Sparse(sparse) = &self.storage {
            // The allocator keeps the tiles' memory after they are freed.
            let fresh = || HashLife::beside(sparse.bytes(), resources).map(Box::new);
            let mut engine = self.idle.take().map_or_else(fresh, Ok)?;
            engine.load_words(sparse.words())?;
            self.storage = Storage::HashLife(engine);
        }
        let Storage::HashLife(engine) = &mut self.storage else { unreachable!("just converted") };
        Ok(engine)
    }

    fn local(&self, x: &BigInt, y: &BigInt) -> [BigInt; 2] {
        [x - &self.origin[0], y - &self.origin[1]]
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
        match (&mut self.storage, near(&x).zip(near(&y))) {
            (Storage::Sparse(sparse), Some((x, y))) if live => {
                sparse.add(Word { x, y, bits: 1 }, resources)
            }
            (Storage::Sparse(sparse), Some((x, y))) => {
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
        if let Storage::Sparse(sparse) = &mut self.storage
            && let Some((x, y)) = local(word.x, &self.origin[0]).zip(local(word.y, &self.origin[1]))
        {
            return sparse.add(Word { x, y, ..word }, resources);
        }
        bits::ones(word.bits).try_for_each(|bit| {
            self.set(&(word.x + bit as i64).into(), &word.y.into(), true, resources)
        })
    }
}
