//! One face over the dense, sparse and HashLife engines.

mod bounded;
pub(crate) mod cycle;
mod loader;
mod plane;
mod progress;
mod race;
mod runs;

use std::vec::Vec;

pub use loader::Loader;
use plane::Plane;
use progress::Progress;
pub use runs::{Run, Runs};

use crate::base::big_int::BigInt;
use crate::base::engine::Engine;
use crate::base::error::Error;
use crate::base::geometry::{Bounds, Size};
use crate::base::quadtree::Quadtree;
use crate::base::viewport::{Picture, Viewport};
use crate::engines::dense::Dense;
use crate::resources::Resources;
use crate::rule::Rule;
use crate::topology::Edge;

/// A pattern with its rule and generation, on a bounded board or on the unbounded plane.
///
/// x grows right and y down. On a bounded board, `(0, 0)` is the top-left cell. Whatever is
/// stopped or fails, a universe holds one whole generation, and [`generation`](Self::generation)
/// says which.
///
/// ```
/// use gliderun::{BigInt, Resources, Universe};
///
/// let mut universe = Universe::unbounded(Resources::default());
/// for (x, y) in [(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)] {
///     universe.set(x, y, true)?;
/// }
/// universe.advance(BigInt::from(10).pow(30))?;
/// assert_eq!(universe.population(), 116.into());
/// # Ok::<(), gliderun::Error>(())
/// ```
#[derive(Clone)]
pub struct Universe {
    board: Board,
    rule: Rule,
    generation: BigInt,
    engine: Engine,
    resources: Resources,
}

#[derive(Clone)]
enum Board {
    Bounded(Dense),
    Plane(Plane),
}

/// A cell's column and row, if it is on the board.
fn locate(dense: &Dense, x: BigInt, y: BigInt) -> Result<(usize, usize), Error> {
    let size = dense.size();
    match x.to_u64().zip(y.to_u64()) {
        Some((x, y)) if x < size.width && y < size.height => Ok((x as usize, y as usize)),
        _ => Err(Error::OutsideBoard { x, y, size }),
    }
}

impl Universe {
    fn new(board: Board, resources: Resources) -> Self {
        Universe { board, rule: Rule::LIFE, generation: 0.into(), engine: Engine::Auto, resources }
    }

    /// An empty board of `size`, at generation 0 of B3/S23. It takes one bit for each cell.
    ///
    /// # Errors
    ///
    /// The board does not fit in the memory limit.
    pub fn bounded(size: Size, edge: Edge, resources: Resources) -> Result<Self, Error> {
        Ok(Self::new(Board::Bounded(Dense::new(size, edge, &resources)?), resources))
    }

    /// The empty unbounded plane, at generation 0 of B3/S23.
    pub fn unbounded(resources: Resources) -> Self {
        Self::new(Board::Plane(Plane::empty()), resources)
    }

    /// The unbounded plane with the cells of `tree`, whose top-left cell is put at `(0, 0)`.
    ///
    /// # Errors
    ///
    /// The tree does not fit in the memory limit.
    pub fn from_quadtree(tree: &Quadtree, resources: Resources) -> Result<Self, Error> {
        Ok(Self::new(Board::Plane(Plane::from_quadtree(tree, &resources)?), resources))
    }

    /// The cells as a quadtree whose root's south-east quarter starts at `(x, y)`. Each distinct
    /// square is listed once, after its children.
    ///
    /// # Errors
    ///
    /// The tree does not fit in the memory limit, or needs more than [`Quadtree::MAX_LEVEL`].
    pub fn to_quadtree(&self, x: &BigInt, y: &BigInt) -> Result<Quadtree, Error> {
        match &self.board {
            Board::Bounded(dense) => {
                plane::quadtree_of(dense.words(0..u64::MAX), x, y, &self.resources)
            }
            Board::Plane(plane) => plane.to_quadtree(x, y, &self.resources),
        }
    }

    /// The rule.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// Changes the rule for the generations to come.
    ///
    /// # Errors
    ///
    /// The rule has `B0` and the universe is unbounded.
    pub fn set_rule(&mut self, rule: Rule) -> Result<(), Error> {
        if rule.births_from_nothing() && self.size().is_none() {
            return Err(Error::BirthsFromNothing { rule });
        }
        self.rule = rule;
        Ok(())
    }

    pub(crate) fn dense(&self) -> Option<&Dense> {
        match &self.board {
            Board::Bounded(dense) => Some(dense),
            Board::Plane(_) => None,
        }
    }

    /// Takes on what the bounded board becomes after `generations`.
    pub(crate) fn replace_dense(&mut self, later: Dense, generations: u64) {
        self.board = Board::Bounded(later);
        self.generation += generations;
    }

    /// What lies beyond the border; `None` on the unbounded plane.
    pub fn edge(&self) -> Option<Edge> {
        self.dense().map(Dense::edge)
    }

    /// The board's size; `None` on the unbounded plane.
    pub fn size(&self) -> Option<Size> {
        self.dense().map(Dense::size)
    }

    /// The threads and memory that the universe may use.
    pub fn resources(&self) -> Resources {
        self.resources
    }

    /// The number of the generation that the universe holds.
    pub fn generation(&self) -> &BigInt {
        &self.generation
    }

    /// Renumbers the present generation. No cell changes.
    ///
    /// # Errors
    ///
    /// The number is negative.
    pub fn set_generation(&mut self, generation: impl Into<BigInt>) -> Result<(), Error> {
        let generation = generation.into();
        if generation.is_negative() {
            return Err(Error::Invalid { cause: "a generation cannot be negative" });
        }
        self.generation = generation;
        Ok(())
    }

    /// Chooses the engine for the generations to come. The default is [`Engine::Auto`].
    ///
    /// # Errors
    ///
    /// The engine is for the other kind of board.
    pub fn set_engine(&mut self, engine: Engine) -> Result<(), Error> {
        if engine != Engine::Auto && (engine == Engine::Dense) != self.size().is_some() {
            return Err(Error::WrongEngine { engine });
        }
        self.engine = engine;
        Ok(())
    }

    /// Whether a cell is live. Cells outside a bounded board are not.
    pub fn get(&self, x: impl Into<BigInt>, y: impl Into<BigInt>) -> bool {
        match &self.board {
            Board::Bounded(dense) => {
                locate(dense, x.into(), y.into()).is_ok_and(|(x, y)| dense.get(x, y))
            }
            Board::Plane(plane) => plane.get(&x.into(), &y.into()),
        }
    }

    /// Makes a cell live or dead. For many cells, use a [`loader`](Self::loader).
    ///
    /// # Errors
    ///
    /// The cell is outside a bounded board, or the memory limit is reached.
    pub fn set(
        &mut self,
        x: impl Into<BigInt>,
        y: impl Into<BigInt>,
        live: bool,
    ) -> Result<(), Error> {
        match &mut self.board {
            Board::Bounded(dense) => {
                locate(dense, x.into(), y.into()).map(|(x, y)| dense.set(x, y, live))
            }
            Board::Plane(plane) => plane.set(&x.into(), &y.into(), live, &self.resources),
        }
    }

    /// Starts to make many cells live.
    pub fn loader(&mut self) -> Loader<'_> {
        Loader::new(&mut self.board, self.resources)
    }

    /// Moves the whole pattern on the unbounded plane, in no time.
    ///
    /// # Errors
    ///
    /// The board is bounded.
    pub fn translate(&mut self, dx: &BigInt, dy: &BigInt) -> Result<(), Error> {
        let Board::Plane(Plane { origin: [x, y], .. }) = &mut self.board else {
            return Err(Error::Invalid {
                cause: "only a pattern on the unbounded plane can be moved",
            });
        };
        *x += dx;
        *y += dy;
        Ok(())
    }

    /// The number of live cells.
    pub fn population(&self) -> BigInt {
        match &self.board {
            Board::Bounded(dense) => dense.population().into(),
            Board::Plane(plane) => plane.population(),
        }
    }

    /// The smallest rectangle around the live cells; `None` if there are none.
    pub fn bounds(&self) -> Option<Bounds> {
        match &self.board {
            Board::Bounded(dense) => dense.bounds(),
            Board::Plane(plane) => plane.bounds(),
        }
    }

    /// The live cells in reading order, as runs that are as long as can be. Positions count from
    /// a bounded board's top-left cell, or on the plane from that of [`bounds`](Self::bounds).
    ///
    /// # Errors
    ///
    /// The pattern spans 2^62 cells or more.
    pub fn runs(&self) -> Result<Runs<'_>, Error> {
        match &self.board {
            Board::Bounded(dense) => Ok(Runs::new(dense.words(0..u64::MAX))),
            Board::Plane(plane) => plane.runs(),
        }
    }

    /// For each pixel of `view` in reading order, the share of its cells that are live, from 0
    /// to 1. It is 0 only if none is, however far out the zoom.
    ///
    /// # Errors
    ///
    /// The zoom is above 1024, or the pixels do not fit in memory.
    pub fn densities(&self, view: &Viewport) -> Result<Vec<f32>, Error> {
        view.check(self.resources.memory())?;
        let picture = match &self.board {
            Board::Bounded(dense) => {
                let bottom = &view.y + (BigInt::from(view.height) << view.zoom);
                let [top, bottom] =
                    [&view.y, &bottom].map(|y| y.saturate(i64::MAX.into()).max(0) as u64);
                Picture::of_words(view, dense.words(top..bottom))
            }
            Board::Plane(plane) => plane.draw(view),
        };
        Ok(picture.densities)
    }

    /// Advances exactly `generations`. With [`Engine::Auto`], a bounded board that falls into a
    /// cycle skips the rest of its laps; confirming the cycle takes one copy of the board.
    ///
    /// # Errors
    ///
    /// The count is negative, or the pattern outgrows the memory limit or the plane. The
    /// universe then holds the last generation that it reached.
    pub fn advance(&mut self, generations: impl Into<BigInt>) -> Result<(), Error> {
        self.advance_while(generations, |_| true).map(drop)
    }

    /// Advances exactly `generations`, unless `keep_going` says stop. It is asked every few
    /// hundredths of a second, with the generation that the universe would hold if it did.
    /// Returns whether all were done. A later call resumes with little work lost.
    ///
    /// # Errors
    ///
    /// As for [`advance`](Self::advance).
    pub fn advance_while(
        &mut self,
        generations: impl Into<BigInt>,
        mut keep_going: impl FnMut(&BigInt) -> bool,
    ) -> Result<bool, Error> {
        self.run(generations.into(), &mut keep_going)
    }

    fn run(
        &mut self,
        generations: BigInt,
        keep_going: &mut dyn FnMut(&BigInt) -> bool,
    ) -> Result<bool, Error> {
        if generations.is_negative() {
            return Err(Error::Invalid { cause: "Life cannot be run backwards" });
        }
        let (rule, resources) = (self.rule, &self.resources);
        let progress = &mut Progress::new(&mut self.generation, generations, keep_going);
        match &mut self.board {
            Board::Bounded(dense) => {
                bounded::Run { dense, rule, resources, progress }.advance(self.engine)
            }
            Board::Plane(plane) => {
                race::Run { plane, rule, resources, progress }.advance(self.engine)?
            }
        }
        Ok(progress.remaining.is_zero())
    }
}

impl core::fmt::Debug for Universe {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Universe")
            .field("size", &self.size())
            .field("edge", &self.edge())
            .field("rule", &self.rule)
            .field("generation", &self.generation)
            .finish_non_exhaustive()
    }
}
