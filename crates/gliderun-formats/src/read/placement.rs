//! Decides the rule, the board and the place of the cells on it, from a file's header and the
//! caller's options.

use super::header::Header;
use super::input::within_limit;
use super::options::ReadOptions;
use crate::error::{Error, Position, Result};
use crate::limits::COORDINATE;
use crate::rule_spec::GridSuffix;
use gliderun::{BigInt, Bounds, Edge, Resources, Rule, Size, Universe};

pub struct Placement {
    pub rule: Rule,
    /// Where the file gave its rule, and with it any grid.
    pub rule_at: Option<Position>,
    /// `None` is the plane.
    pub edge: Option<Edge>,
    /// `None` on a bounded board means as large as the pattern.
    size: Option<Size>,
    /// The size of the file's own grid.
    grid: Option<Size>,
    pub frame: Option<Size>,
    /// Where the cells' own (0, 0) lies in Golly's coordinates.
    pub origin: (BigInt, BigInt),
    pub resources: Resources,
}

impl Placement {
    pub fn new(header: &mut Header, options: &ReadOptions) -> Result<Self> {
        let (asked_edge, asked_size) = options.edge_and_size()?;
        let mut rule = options.rule.map(|spec| spec.rule);
        let (mut grid, mut rule_at) = (None, None);
        if let Some((parts, at)) = header.rule.take() {
            rule_at = Some(at);
            let own = rule.map_or(parts.rule, Ok).map_err(|error| error.at(at))?;
            rule = Some(own);
            match parts.grid {
                Ok(Some(GridSuffix::Bounded(size, edge))) => grid = Some((size, edge)),
                Err(error) if asked_edge.is_none() => return Err(error.at(at)),
                _ => {}
            }
            if own.births_from_nothing() && options.rule.is_none() {
                let note = "B0 runs literally here: Golly emulates it, and gives other results";
                header.notes.push(note.to_owned());
            }
            if parts.states > Some(2) {
                header.notes.push(format!("read as {own}: the history and marks are dropped"));
            }
        }
        let bounded = header.is_matrix || asked_size.is_some();
        let own_edge = grid.map(|(_, edge)| edge).or(bounded.then_some(Edge::Dead));
        let grid = grid.map(|(size, _)| size);
        let frame = header.frame.filter(|size| header.is_matrix || size.width.min(size.height) > 0);
        // Golly centres the frame on a grid, or starts in the grid's corner if there is none.
        let centred = grid.map(|grid| frame.filter(|&frame| fits(frame, grid)).unwrap_or(grid));
        let origin = header.origin.take().or(centred.map(half).map(|(x, y)| (-x, -y)));
        Ok(Self {
            rule: rule.unwrap_or_default(),
            rule_at,
            edge: asked_edge.unwrap_or(own_edge),
            size: asked_size.or(grid),
            grid,
            frame,
            origin: origin.unwrap_or_default(),
            resources: options.resources,
        })
    }

    /// The board and the place on it of the cells' own (0, 0), if the header alone settles them.
    pub fn direct_board(&self) -> Result<Option<(Universe, (i64, i64))>> {
        let Some((edge, size)) = self.edge.zip(self.size.or(self.frame)) else { return Ok(None) };
        let corner = match (self.grid, self.frame) {
            (Some(grid), _) if fits(grid, size) => {
                let (x, y) = half(size);
                near(&self.origin.0 + &x).zip(near(&self.origin.1 + &y))
            }
            (None, Some(frame)) if fits(frame, size) => {
                let (x, y) = centring(frame, size);
                near(x).zip(near(y))
            }
            _ => None,
        };
        corner.map(|corner| Ok((self.board(size, edge)?, corner))).transpose()
    }

    /// Copies a pattern from the plane, where it lies in Golly's coordinates, to a board.
    pub fn move_to_board(&self, plane: &Universe, edge: Edge) -> Result<Universe> {
        let Some(bounds) = plane.bounds() else {
            return self.board(self.size.or(self.frame).unwrap_or(Size::new(0, 0)), edge);
        };
        let extent = bounds.width.to_u64().zip(bounds.height.to_u64());
        let extent = extent.map(|(width, height)| Size::new(width, height));
        let too_wide = || Error::limit("the pattern spans too many cells for a bounded board");
        let extent = extent.ok_or_else(too_wide)?;
        let size = self.size.or(self.frame).unwrap_or(extent);
        if !fits(extent, size) {
            return Err(Error::invalid(format_args!(
                "the pattern is {}x{} and does not fit on a {}x{} board",
                extent.width, extent.height, size.width, size.height
            )));
        }
        let mut board = self.board(size, edge)?;
        let (x, y) = self.corner_of(&bounds, extent, size);
        let inside = |start: BigInt, slack: u64| near(start).filter(|&at| at as u64 <= slack);
        let corner =
            inside(x, size.width - extent.width).zip(inside(y, size.height - extent.height));
        let (left, top) = corner.ok_or_else(|| outside(size))?;

        let mut loader = board.loader();
        for run in plane.runs()? {
            let (x, y) = (left + run.x as i64, top + run.y as i64);
            loader.add_run(x, y, run.length)?;
        }
        loader.finish();
        Ok(board)
    }

    /// Where on a board of `size` the top-left cell of the pattern's bounding box goes.
    fn corner_of(&self, bounds: &Bounds, extent: Size, size: Size) -> (BigInt, BigInt) {
        let (x, y) = match (self.grid, self.frame) {
            (Some(grid), _) if fits(grid, size) => half(size),
            (None, Some(frame)) if fits(frame, size) => {
                let (x, y) = centring(frame, size);
                (&x - &self.origin.0, &y - &self.origin.1)
            }
            _ => return centring(extent, size),
        };
        (&bounds.x + &x, &bounds.y + &y)
    }

    fn board(&self, size: Size, edge: Edge) -> Result<Universe> {
        let board = within_limit(size.width.max(size.height))
            .and_then(|_| Universe::bounded(size, edge, self.resources).map_err(Error::from));
        board.map_err(|error| match self.rule_at {
            Some(at) if self.grid == Some(size) => error.at(at),
            _ => error,
        })
    }
}

pub fn outside(Size { width, height }: Size) -> Error {
    Error::invalid(format_args!(
        "the pattern does not fit: it has a live cell outside its {width}x{height} board"
    ))
}

fn fits(inner: Size, outer: Size) -> bool {
    inner.width <= outer.width && inner.height <= outer.height
}

fn half(size: Size) -> (BigInt, BigInt) {
    ((size.width / 2).into(), (size.height / 2).into())
}

/// The offset that centres `inner` in `outer`, rounded as Golly rounds it.
fn centring(inner: Size, outer: Size) -> (BigInt, BigInt) {
    ((outer.width / 2 - inner.width / 2).into(), (outer.height / 2 - inner.height / 2).into())
}

fn near(coordinate: BigInt) -> Option<i64> {
    coordinate.to_i64().filter(|coordinate| coordinate.unsigned_abs() <= COORDINATE)
}
