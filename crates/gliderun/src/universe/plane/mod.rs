//! The cells in the engines that skip empty space: those of the unbounded plane, or of a strip or
//! a bounded board as a part of it.

mod advance;
mod edge;
mod read;
mod selector;
mod strip;

use std::boxed::Box;

use selector::EngineSelector;

use crate::base::big_int::BigInt;
use crate::base::error::Error;
use crate::base::geometry::{Bounds, NEAR, Size, Word};
use crate::engines::hashlife::HashLife;
use crate::engines::sparse::{self, Sparse};
use crate::resources::Resources;
use crate::rule::stored::StoredRule;
use crate::topology::Topology;

pub struct Plane {
    /// Where the engine's (0, 0) is. Moving it moves the pattern. On a bounded board it is (0, 0).
    pub origin: [BigInt; 2],
    /// `None` on the unbounded plane.
    pub topology: Option<Topology>,
    /// The cells this near the edge sleep under the rule, and HashLife leaves them out.
    margin: Option<(StoredRule, u64)>,
    storage: Storage,
    /// While the sparse engine holds the cells, what HashLife has learnt so far.
    idle: Option<Box<HashLife>>,
    /// The most bytes that earlier tiles took. The allocator keeps them, for tiles alone.
    retained: u64,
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
        Plane::new(self.origin.clone(), self.topology, self.storage.clone())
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
fn tiles_of(
    engine: &HashLife,
    topology: Option<Topology>,
    resources: &Resources,
) -> Result<Sparse, Error> {
    let (tree, mut sparse) = (engine.tree(), Sparse::new(topology));
    let Some(Bounds { x, y, width, height }) = tree.bounds() else { return Ok(sparse) };
    let limit = resources.memory();
    let spare = &resources.with_memory(limit.saturating_sub(engine.bytes()));
    // A tile overlaps nine leaves at most.
    if tree.occupied_leaves() / 9.0 * (sparse::TILE_BYTES / 2) as f64 > spare.memory() as f64 {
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
        sparse.add(word.moved(left, top), spare).map_err(|_| Error::OutOfMemory { limit })?;
    }
    Ok(sparse)
}

impl Plane {
    fn new(origin: [BigInt; 2], topology: Option<Topology>, storage: Storage) -> Self {
        Plane {
            origin,
            topology,
            margin: None,
            storage,
            idle: None,
            retained: 0,
            selector: Default::default(),
            max_exponent: 4,
        }
    }

    pub fn of_tiles(sparse: Sparse) -> Self {
        let origin = sparse.topology().map(strip::corner).unwrap_or_default();
        Plane::new(origin, sparse.topology(), Storage::Sparse(Box::new(sparse)))
    }

    pub fn of_tree(engine: HashLife, origin: [BigInt; 2]) -> Self {
        Plane::new(origin, None, Storage::HashLife(Box::new(engine)))
    }

    /// The tiles, if they hold the cells.
    pub fn tiles(&self) -> Option<&Sparse> {
        if let Storage::Sparse(sparse) = &self.storage { Some(sparse) } else { None }
    }

    /// The bytes of the engine that holds the cells.
    pub fn bytes(&self) -> u64 {
        match &self.storage {
            Storage::Sparse(sparse) => sparse.bytes(),
            Storage::HashLife(engine) => engine.bytes(),
        }
    }

    /// The bytes of both engines, with those that the allocator may have kept.
    pub fn resident_bytes(&self) -> u64 {
        let tiles = self.tiles().map_or(0, Sparse::peak_bytes).max(self.retained);
        match (&self.storage, &self.idle) {
            (Storage::HashLife(engine), _) | (_, Some(engine)) => tiles + engine.bytes(),
            _ => tiles,
        }
    }

    /// Moves the cells to the sparse engine, or leaves them where they are.
    fn sparse(&mut self, resources: &Resources) -> Result<&mut Sparse, Error> {
        if let Storage::HashLife(engine) = &mut self.storage {
            let tiles = tiles_of(engine, self.topology, resources).or_else(|_| {
                engine.shrink();
                tiles_of(engine, self.topology, resources)
            })?;
            let tiles = Storage::Sparse(Box::new(tiles));
            if let Storage::HashLife(engine) = core::mem::replace(&mut self.storage, tiles) {
                self.idle = Some(engine);
            }
        }
        let Storage::Sparse(sparse) = &mut self.storage else { unreachable!("just converted") };
        // The idle results are the first thing to give up when memory is short.
        self.idle.take_if(|idle| idle.bytes() + 4 * sparse.bytes() > resources.memory());
        self.margin = None;
        Ok(sparse)
    }

    /// Moves the cells to HashLife, or leaves them where they are.
    fn hashlife(&mut self, resources: &Resources) -> Result<&mut HashLife, Error> {
        if let Storage::Sparse(sparse) = &self.storage {
            let (limit, retained) = (resources.memory(), self.retained.max(sparse.peak_bytes()));
            // A twelfth beyond the limit lets a repetitive pattern escape from tiles that fill it.
            let share = limit.saturating_sub(retained).max(limit / 12);
            let idle = self.idle.take().filter(|idle| idle.share() <= share + limit / 32);
            let mut engine =
                idle.map_or_else(|| HashLife::new(share, resources).map(Box::new), Ok)?;
            let level = sparse.level();
            let corner = [(); 2].map(|()| -BigInt::power_of_two(level - 1));
            engine.load(level, |builder| sparse.build(&corner, level, builder))?;
            (self.storage, self.retained) = (Storage::HashLife(engine), retained);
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
        self.check_on_strip(x, y)?;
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
            _ => self.set_in_tree([x, y], 1, live, resources),
        }
    }

    fn set_in_tree(
        &mut self,
        [x, y]: [BigInt; 2],
        bits: u64,
        live: bool,
        resources: &Resources,
    ) -> Result<(), Error> {
        self.margin = None;
        self.hashlife(resources)?.set(&x, &y, bits, live)
    }

    /// Makes cells live in the engine that holds the others, if that can reach them.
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
        self.add_word_to_tree(word, resources)
    }

    pub fn add_word_to_tree(&mut self, word: Word, resources: &Resources) -> Result<(), Error> {
        self.set_in_tree(self.local(&word.x.into(), &word.y.into()), word.bits, true, resources)
    }
}
