//! Takes a reader's cells, in the file's own coordinates, and makes the document.
//!
//! Cells go straight to their board when the header settles their place. Otherwise they gather on
//! the plane, and move once their extent is known. For a board that is split among processes they
//! gather in a log instead, and the plane has only the corners of that.

use super::cell_log::CellLog;
use super::header::Header;
use super::long_runs::LongRuns;
use super::options::ReadOptions;
use super::placement::{Placement, outside};
use crate::document::Document;
use crate::error::{Error, Result};
use crate::limits::LONG_RUN;
use gliderun::{BigInt, Loader, QuadtreeLoader, Size, Universe};

pub struct Builder {
    pub header: Header,
    placement: Placement,
    universe: Universe,
    corner: (i64, i64),
    log: Option<CellLog>,
}

impl Builder {
    pub fn new(mut header: Header, options: &ReadOptions) -> Result<Self> {
        let placement = Placement::new(&mut header, options)?;
        let (universe, corner) = match placement.direct_board()? {
            Some(board) => board,
            None => (placement.universe(None)?, (0, 0)),
        };
        let log = (placement.resources.is_split() && universe.size().is_none()).then(CellLog::new);
        Ok(Self { header, placement, universe, corner, log })
    }

    /// A builder whose cells are `tree`'s, with its top-left cell at the header's origin.
    pub fn of_tree(
        mut header: Header,
        options: &ReadOptions,
        tree: QuadtreeLoader,
    ) -> Result<Self> {
        let placement = Placement::new(&mut header, options)?;
        let universe = tree.finish()?;
        Ok(Self { header, placement, universe, corner: (0, 0), log: None })
    }

    /// Lets `reader` make cells live.
    pub fn add_cells<T>(
        &mut self,
        reader: impl FnOnce(&mut CellSink<'_>, &mut Header) -> Result<T>,
    ) -> Result<T> {
        let board = self.universe.size();
        let (corner, long_runs) = (self.corner, LongRuns::default());
        let cells = board.map_or(0, |size| size.width.saturating_mul(size.height));
        let bytes = if self.universe.rule().is_life_like() { cells / 8 } else { cells };
        let dense_cells = if bytes <= self.placement.resources.board_memory() { cells } else { 0 };
        let (loader, log) = (self.universe.loader(), self.log.as_mut());
        let mut sink = CellSink { loader, log, corner, board, dense_cells, long_runs };
        let result = reader(&mut sink, &mut self.header)?;
        for (x, y, length, state) in sink.long_runs.held {
            sink.loader.add_state_run(x, y, length, state)?;
        }
        for [x, y] in sink.log.and_then(|log| log.corners).into_iter().flatten() {
            sink.loader.add_run(x, y, 1)?;
        }
        Ok(result)
    }

    /// Makes a cell live that is too far from the origin for a [`CellSink`].
    pub fn add_far_cell(&mut self, x: i128, y: i128) -> Result<()> {
        if let Some(log) = &mut self.log {
            let too_far = |_| Error::limit("the pattern spans too many cells for a bounded board");
            log.add_run(x.try_into().map_err(too_far)?, y.try_into().map_err(too_far)?, 1)?;
        }
        match self.universe.size() {
            Some(size) => Err(outside(size)),
            None => Ok(self.universe.set(x, y, true)?),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.universe.population().is_zero()
    }

    /// Gives the frame of a picture, which only its last row settles, and its first column.
    pub fn set_frame(&mut self, left: i64, frame: Size) -> Result<()> {
        self.header.check_stated_size(frame)?;
        self.placement.frame = Some(frame);
        Ok(self.universe.translate(&(-left).into(), &0.into())?)
    }

    pub fn finish(self) -> Result<Document> {
        let Self { header, placement, mut universe, log, .. } = self;
        if universe.size().is_none() {
            let (x, y): &(BigInt, BigInt) = &placement.origin;
            universe.translate(x, y)?;
            universe = match log {
                Some(log) => placement.place_log(&universe, log)?,
                None => placement.place(universe)?,
            };
        }
        universe.set_rule(placement.rule).map_err(|error| placement.of_rule(error))?;
        universe.set_generation(header.generation)?;
        Ok(Document { comments: header.comments, notes: header.notes, ..Document::new(universe) })
    }
}

/// Makes cells live. Coordinates and lengths must be within the limit on coordinates.
pub struct CellSink<'a> {
    loader: Loader<'a>,
    /// Takes the loader's place. The rule then has two states.
    log: Option<&'a mut CellLog>,
    corner: (i64, i64),
    board: Option<Size>,
    /// The cells of a board that fits in memory whatever it holds; otherwise 0.
    pub dense_cells: u64,
    long_runs: LongRuns,
}

impl CellSink<'_> {
    /// How many cells from (`x`, `y`) rightwards are on the board.
    #[inline]
    pub fn room(&self, x: i64, y: i64) -> u64 {
        let Some(size) = self.board else { return u64::MAX };
        // A negative coordinate turns into one far past the other side.
        let (x, y) = ((x + self.corner.0) as u64, (y + self.corner.1) as u64);
        if y < size.height { size.width.saturating_sub(x) } else { 0 }
    }

    pub fn add_run(&mut self, x: i64, y: i64, length: u64) -> Result<()> {
        self.add_state_run(x, y, length, 1)
    }

    /// Adds cells in a `state` other than 0.
    #[inline]
    pub fn add_state_run(&mut self, x: i64, y: i64, length: u64, state: u8) -> Result<()> {
        if let Some(log) = &mut self.log {
            return log.add_run(x, y, length);
        }
        let (left, top) = self.corner;
        match self.board {
            Some(size) if length > self.room(x, y) => Err(outside(size)),
            _ if length >= LONG_RUN && self.dense_cells == 0 => {
                self.long_runs.hold(x + left, y + top, length, state)
            }
            _ if state == 1 => Ok(self.loader.add_run(x + left, y + top, length)?),
            _ => Ok(self.loader.add_state_run(x + left, y + top, length, state)?),
        }
    }

    /// Adds cells that are known to be on the board, a byte to each.
    pub fn add_states(&mut self, x: i64, y: i64, states: &[u8]) -> Result<()> {
        self.loader.add_states(x + self.corner.0, y + self.corner.1, states).map_err(Error::from)
    }

    /// Adds cells that are known to be on the board, from the low bit of the first word on.
    pub fn add_bits(&mut self, x: i64, y: i64, words: &[u64]) -> Result<()> {
        if let Some(log) = &mut self.log {
            return log.add_bits(x, y, words);
        }
        self.loader.add_bits(x + self.corner.0, y + self.corner.1, words).map_err(Error::from)
    }
}
