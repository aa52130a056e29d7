//! Takes a reader's cells, in the file's own coordinates, and makes the document.
//!
//! Cells go straight to their board when the header settles their place. Otherwise they gather on
//! the plane, and move once their extent is known.

use super::header::Header;
use super::layout::{Layout, outside};
use super::long_runs::LongRuns;
use super::options::ReadOptions;
use crate::document::Document;
use crate::error::{Error, Result};
use crate::limits::LONG_RUN;
use gliderun::{BigInt, Loader, Quadtree, Size, Universe};

pub struct Canvas {
    pub header: Header,
    layout: Layout,
    universe: Universe,
    corner: (i64, i64),
}

impl Canvas {
    pub fn new(mut header: Header, options: &ReadOptions) -> Result<Self> {
        let layout = Layout::new(&mut header, options)?;
        let plane = || (Universe::unbounded(layout.resources), (0, 0));
        let (universe, corner) = layout.direct_board()?.unwrap_or_else(plane);
        Ok(Self { header, layout, universe, corner })
    }

    /// A canvas whose cells are `tree`, with its top-left cell at the header's origin.
    pub fn of_tree(mut header: Header, options: &ReadOptions, tree: &Quadtree) -> Result<Self> {
        let layout = Layout::new(&mut header, options)?;
        let universe = Universe::from_quadtree(tree, layout.resources)?;
        Ok(Self { header, layout, universe, corner: (0, 0) })
    }

    /// Lends a pen to `artist`.
    pub fn draw<T>(
        &mut self,
        artist: impl FnOnce(&mut Pen<'_>, &mut Header) -> Result<T>,
    ) -> Result<T> {
        let board = self.universe.size();
        let (corner, long_runs) = (self.corner, LongRuns::default());
        let mut pen = Pen { loader: self.universe.loader(), corner, board, long_runs };
        let result = artist(&mut pen, &mut self.header)?;
        for (x, y, length) in pen.long_runs.held {
            pen.loader.add_run(x, y, length)?;
        }
        pen.loader.finish();
        Ok(result)
    }

    /// Gives the frame of a format that has shown it only by its last cell.
    pub fn set_frame(&mut self, frame: Size) {
        self.layout.frame = Some(frame);
    }

    pub fn finish(self) -> Result<Document> {
        let Self { header, layout, mut universe, .. } = self;
        if universe.size().is_none() {
            let (x, y): &(BigInt, BigInt) = &layout.origin;
            universe.translate(x, y)?;
            if let Some(edge) = layout.edge {
                universe = layout.move_to_board(&universe, edge)?;
            }
        }
        universe.set_rule(layout.rule).map_err(|error| match layout.rule_at {
            Some(at) => Error::from(error).at(at),
            None => error.into(),
        })?;
        universe.set_generation(header.generation)?;
        Ok(Document { comments: header.comments, notes: header.notes, ..Document::new(universe) })
    }
}

/// Makes cells live. Coordinates and lengths must be within the limit on coordinates.
pub struct Pen<'a> {
    loader: Loader<'a>,
    corner: (i64, i64),
    board: Option<Size>,
    long_runs: LongRuns,
}

impl Pen<'_> {
    /// How many cells the board has; none on the plane.
    pub fn board_cells(&self) -> u64 {
        self.board.map_or(0, |size| size.width.saturating_mul(size.height))
    }

    /// How many cells from (`x`, `y`) rightwards are on the board.
    #[inline]
    pub fn room(&self, x: i64, y: i64) -> u64 {
        let Some(size) = self.board else { return u64::MAX };
        // A negative coordinate turns into one far past the other side.
        let (x, y) = ((x + self.corner.0) as u64, (y + self.corner.1) as u64);
        if y < size.height { size.width.saturating_sub(x) } else { 0 }
    }

    pub fn run(&mut self, x: i64, y: i64, length: u64) -> Result<()> {
        let (left, top) = self.corner;
        match self.board {
            Some(size) if length > self.room(x, y) => Err(outside(size)),
            None if length >= LONG_RUN => self.long_runs.hold(x, y, length),
            _ => self.loader.add_run(x + left, y + top, length).map_err(Error::from),
        }
    }

    /// Draws cells that are known to be on the board, from the low bit of the first word on.
    pub fn bits(&mut self, x: i64, y: i64, words: &[u64]) -> Result<()> {
        self.loader.add_bits(x + self.corner.0, y + self.corner.1, words).map_err(Error::from)
    }
}
