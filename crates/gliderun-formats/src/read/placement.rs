//! Decides the rule, the board and the place of the cells on it, from a file's header and the
//! caller's options.

use super::cell_log::CellLog;
use super::header::Header;
use super::input::within_limit;
use super::options::ReadOptions;
use crate::board_spec::{fits_on, plain_grid};
use crate::error::{Error, ErrorKind, Position, Result};
use crate::grid_suffix::{GridSuffix, size_of};
use crate::limits::COORDINATE;
use gliderun::{BigInt, Bounds, Edge, Resources, Rule, Size, Topology, Universe};

/// What the cells are to lie on.
#[derive(Clone, Copy)]
enum Target {
    Plane,
    /// Infinite one way.
    Strip(Topology),
    Board(Topology),
    /// A board as large as the pattern.
    Fitted(Edge),
}

impl Target {
    fn of(grid: Topology) -> Self {
        if size_of(grid).is_some() { Self::Board(grid) } else { Self::Strip(grid) }
    }

    /// The file's `own` grid, as far as the options leave it.
    fn choose(own: Option<Topology>, is_matrix: bool, options: &ReadOptions) -> Result<Self> {
        let (edge, size) = options.edge_and_size()?;
        let is_kept =
            |own: &Topology| edge.is_none() && size.is_none_or(|size| size_of(*own) == Some(size));
        if let Some(grid) = options.grid.and_then(|grid| grid.0).or(own.filter(is_kept)) {
            return Ok(Self::of(grid));
        }
        let bounded = (is_matrix || size.is_some()).then_some(Edge::Dead);
        let edge = edge.unwrap_or(own.map(|own| own.edge()).or(bounded));
        Ok(match (edge, size.or(own.and_then(size_of))) {
            (None, _) => Self::Plane,
            (Some(edge), None) => Self::Fitted(edge),
            (Some(edge), Some(size)) => Self::Board(plain_grid(size, edge)?),
        })
    }

    fn bounded_edge(self) -> Option<Edge> {
        match self {
            Self::Board(grid) => Some(grid.edge()),
            Self::Fitted(edge) => Some(edge),
            Self::Plane | Self::Strip(_) => None,
        }
    }
}

pub struct Placement {
    pub rule: Rule,
    /// Where the file gave its rule and any grid, unless the options leave nothing of those.
    rule_at: Option<Position>,
    target: Target,
    /// The file's own grid.
    grid: Option<Topology>,
    pub frame: Option<Size>,
    /// Where the cells' own (0, 0) lies in Golly's coordinates.
    pub origin: (BigInt, BigInt),
    pub resources: Resources,
}

impl Placement {
    pub fn new(header: &mut Header, options: &ReadOptions) -> Result<Self> {
        let (asked_edge, _) = options.edge_and_size()?;
        let chosen = header.chosen_rule(options)?;
        let (rule, mut grid, mut rule_at) = (chosen.rule, None, None);
        if let Some((parts, at)) = &mut header.rule {
            match std::mem::replace(&mut parts.grid, Ok(None)) {
                Ok(Some(GridSuffix(own))) => grid = own,
                Err(error) if asked_edge.is_none() => return Err(error.at(*at)),
                _ => {}
            }
            rule_at = (options.rule.is_none() || grid.is_some()).then_some(*at);
        }
        if chosen.lost_marks || chosen.file_marks.is_some() {
            let advice = if chosen.lost_marks { "; --marks keeps them" } else { "" };
            header.notes.push(format!("read as {rule}: the history and marks are dropped{advice}"));
        } else if header.has_boundary && rule.without_marks().is_some() {
            let note = "the marks are kept, since boundary cells (state 6) change how it runs";
            header.notes.push(note.to_owned());
        }
        let target = Target::choose(grid, header.is_matrix, options)?;
        options.resources.check_split(target.bounded_edge(), rule)?;
        if let Some(edge) = target.bounded_edge() {
            if rule.states() == 2 && rule.births_from_nothing() && options.rule.is_none() {
                let note = "B0 runs literally here: Golly emulates it, and gives other results";
                header.notes.push(note.to_owned());
            }
            let is_replaced = |own: &Topology| {
                let plain = size_of(*own).and_then(|size| plain_grid(size, edge).ok());
                let is_named = options.grid.is_some();
                let is_kept = matches!(target, Target::Board(grid) if grid == *own);
                own.edge() == edge && plain != Some(*own) && !is_named && !is_kept
            };
            if let Some(own) = grid.filter(is_replaced) {
                let note = format!("the options replace the grid :{own} with a plain {edge} edge");
                header.notes.push(note);
            }
        }
        let frame = header.frame.filter(|size| header.is_matrix || size.width.min(size.height) > 0);
        // Golly centres the frame on a grid, or starts in the grid's corner if there is none.
        let centred = grid.map(|grid| {
            let whole = Size::new(grid.width().unwrap_or(0), grid.height().unwrap_or(0));
            frame.filter(|&frame| fits_on(frame, grid)).unwrap_or(whole)
        });
        let origin = header.origin.take().or(centred.map(half).map(|(x, y)| (-x, -y)));
        let (origin, resources) = (origin.unwrap_or_default(), options.resources);
        Ok(Self { rule, rule_at, target, grid, frame, origin, resources })
    }

    /// An empty grid, or the plane, that can hold the rule's states.
    pub fn universe(&self, grid: Option<Topology>) -> Result<Universe> {
        let rule = if grid.is_some() { self.rule } else { loading_rule(self.rule) };
        Universe::empty(grid, rule, self.resources).map_err(|error| self.of_rule(error))
    }

    /// An error from giving a universe the rule. Unless memory is short, the rule is at fault.
    pub fn of_rule(&self, error: gliderun::Error) -> Error {
        let error = Error::from(error);
        if error.kind() == ErrorKind::Limit { error } else { error.placed(self.rule_at) }
    }

    /// The size of the board, unless only the cells can tell, or there is none.
    fn size(&self) -> Option<Size> {
        match self.target {
            Target::Board(grid) => size_of(grid),
            Target::Fitted(_) => self.frame,
            Target::Plane | Target::Strip(_) => None,
        }
    }

    /// The board and the place on it of the cells' own (0, 0), if the header alone settles them.
    pub fn direct_board(&self) -> Result<Option<(Universe, (i64, i64))>> {
        let Some((edge, size)) = self.target.bounded_edge().zip(self.size()) else {
            return Ok(None);
        };
        let corner = match (self.grid.and_then(size_of), self.frame) {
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

    /// Takes a pattern from the plane, where it lies in Golly's coordinates, to its grid.
    pub fn place(&self, plane: Universe) -> Result<Universe> {
        match (self.target, self.target.bounded_edge()) {
            (Target::Strip(strip), _) => self.move_to_strip(&plane, strip),
            (_, Some(edge)) => self.move_to_board(&plane, edge),
            (_, None) => Ok(plane),
        }
    }

    /// The pattern keeps its place along the strip. Across it, it is placed as on a board.
    fn move_to_strip(&self, plane: &Universe, strip: Topology) -> Result<Universe> {
        let mut universe = self.universe(Some(strip))?;
        let Some(bounds) = plane.bounds() else { return Ok(universe) };
        let is_level = strip.width().is_none();
        let across = |size: Size| if is_level { size.height } else { size.width };
        let breadth_of = |grid: Topology| if is_level { grid.height() } else { grid.width() };
        let (breadth, extent) = (breadth_of(strip).unwrap_or(0), across(extent_of(&bounds)?));
        let (at, origin) =
            if is_level { (&bounds.y, &self.origin.1) } else { (&bounds.x, &self.origin.0) };
        let start = match (self.grid.and_then(breadth_of), self.frame.map(across)) {
            (Some(own), _) if own <= breadth => at.clone(),
            (None, Some(frame)) if frame <= breadth => at - origin - frame / 2,
            _ => -BigInt::from(extent / 2),
        };
        let first = -((breadth / 2) as i64);
        let start = near(start)
            .filter(|&start| start >= first && (start - first) as u64 + extent <= breadth)
            .ok_or_else(|| {
                Error::invalid(format_args!(
                    "the pattern does not fit: it has a live cell outside its grid, :{strip}"
                ))
            })?;
        let zero = BigInt::default();
        let (corner, along) = if is_level {
            ((0, start), [&bounds.x, &zero])
        } else {
            ((start, 0), [&zero, &bounds.y])
        };
        copy(plane, &mut universe, corner)?;
        universe.translate(along[0], along[1])?;
        Ok(universe)
    }

    fn move_to_board(&self, plane: &Universe, edge: Edge) -> Result<Universe> {
        let (mut board, corner) = self.board_for(plane, edge)?;
        copy(plane, &mut board, corner).map(|()| board)
    }

    /// As [`place`](Self::place), for cells in a `log`. `plane` has just the log's corners.
    pub fn place_log(&self, plane: &Universe, log: CellLog) -> Result<Universe> {
        let edge = self.target.bounded_edge().expect("only a bounded board is split");
        let (mut board, corner) = self.board_for(plane, edge)?;
        log.replay(board.loader(), corner).map(|()| board)
    }

    /// An empty board for the cells of `plane`, and where on it their bounding box starts.
    fn board_for(&self, plane: &Universe, edge: Edge) -> Result<(Universe, (i64, i64))> {
        let Some(bounds) = plane.bounds() else {
            return Ok((self.board(self.size().unwrap_or(Size::new(0, 0)), edge)?, (0, 0)));
        };
        let extent = extent_of(&bounds)?;
        let size = self.size().unwrap_or(extent);
        if !fits(extent, size) {
            return Err(Error::invalid(format_args!(
                "the pattern is {}x{} and does not fit on a {}x{} board",
                extent.width, extent.height, size.width, size.height
            )));
        }
        let board = self.board(size, edge)?;
        let (x, y) = self.corner_of(&bounds, extent, size);
        let inside = |start: BigInt, slack: u64| near(start).filter(|&at| at as u64 <= slack);
        let corner =
            inside(x, size.width - extent.width).zip(inside(y, size.height - extent.height));
        Ok((board, corner.ok_or_else(|| outside(size))?))
    }

    /// Where on a board of `size` the top-left cell of the pattern's bounding box goes.
    fn corner_of(&self, bounds: &Bounds, extent: Size, size: Size) -> (BigInt, BigInt) {
        let (x, y) = match (self.grid.and_then(size_of), self.frame) {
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
        let board = within_limit(size.width.max(size.height)).and_then(|_| {
            let grid = match self.target {
                Target::Board(grid) => grid,
                _ => plain_grid(size, edge)?,
            };
            self.universe(Some(grid))
        });
        board.map_err(|error| match self.rule_at {
            Some(at) if self.grid.and_then(size_of) == Some(size) => error.at(at),
            _ => error,
        })
    }
}

/// A rule with the states of `rule` that the plane takes, which may be only a stop on their way.
pub fn loading_rule(rule: Rule) -> Rule {
    match rule.states() {
        2 => Rule::LIFE,
        states if rule.births_from_nothing() => format!("/2/{states}").parse().unwrap_or(rule),
        _ => rule,
    }
}

fn extent_of(bounds: &Bounds) -> Result<Size> {
    let extent = bounds.width.to_u64().zip(bounds.height.to_u64());
    let too_wide = || Error::limit("the pattern spans too many cells for a bounded board");
    extent.map(|(width, height)| Size::new(width, height)).ok_or_else(too_wide)
}

/// Copies the cells of `plane`, with the corner of their bounding box at (`left`, `top`).
fn copy(plane: &Universe, to: &mut Universe, (left, top): (i64, i64)) -> Result<()> {
    let mut loader = to.loader();
    if plane.rule().states() > 2 {
        for (run, state) in plane.state_runs()? {
            loader.add_state_run(left + run.x as i64, top + run.y as i64, run.length, state)?;
        }
    } else {
        for run in plane.runs()? {
            loader.add_run(left + run.x as i64, top + run.y as i64, run.length)?;
        }
    }
    loader.finish();
    Ok(())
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
