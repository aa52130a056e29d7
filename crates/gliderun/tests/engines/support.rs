//! Strategies, and conversions between the reference's boards and ours.

use gliderun::internals::InstructionSet;
use gliderun::{Edge, Resources, Rule, Size, Topology, Universe};
use gliderun_reference::bounded::Board;
use gliderun_reference::plane::Cells;
use gliderun_reference::{self as reference, Grid, Table};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1970),
        failure_persistence: None,
        max_shrink_iters: 64,
        ..ProptestConfig::default()
    }
}

/// Life, another rule that has its own circuit, or any B/S rule.
pub fn any_rule() -> impl Strategy<Value = reference::Rule> {
    let random =
        (0..512_u16, 0..512_u16).prop_map(|(birth, survival)| reference::Rule { birth, survival });
    let fixed = [(0b100_1000, 0b1100), (0b1_1100_1000, 0b1_1101_1000), (0b100, 0)];
    let fixed = fixed.map(|(birth, survival)| reference::Rule { birth, survival });
    prop_oneof![Just(reference::Rule::LIFE), prop::sample::select(fixed.to_vec()), random]
}

/// A B/S rule, an isotropic one near it or not, one that reads only some cells, or any table. In the
/// last two, a swapped or mirrored axis shows at once.
pub fn any_table() -> impl Strategy<Value = Table> {
    let random = || any::<[bool; 512]>().prop_map(Table);
    let partial = (random(), 0..512_usize)
        .prop_map(|(table, read)| Table(std::array::from_fn(|index| table.0[index & read])));
    let near =
        (any_rule(), prop::collection::vec(0..512_usize, 1..40)).prop_map(|(rule, flips)| {
            let mut table = Table::from(rule);
            flips.into_iter().for_each(|index| table.0[index] ^= true);
            table.isotropic()
        });
    prop_oneof![
        1 => near,
        3 => any_rule().prop_map(Table::from),
        1 => random().prop_map(|table| table.isotropic()),
        1 => partial,
        2 => random(),
    ]
}

/// Dead edges, a torus, or any other grid.
pub fn any_grid() -> impl Strategy<Value = Grid> {
    (0..12, -70..70_i64).prop_map(|(kind, shift)| match kind {
        0 => Grid::TorusShiftedX(shift),
        1 => Grid::TorusShiftedY(shift),
        2 => Grid::WrapX,
        3 => Grid::WrapY,
        4 => Grid::KleinX(shift % 2),
        5 => Grid::KleinY(shift % 2),
        6 => Grid::Cross,
        7 => Grid::Sphere,
        _ => Grid::from(kind % 2 == 0),
    })
}

/// A size near the given one that `grid` can have.
pub fn size_for(grid: Grid, width: usize, height: usize) -> (usize, usize) {
    let side = (width * height).isqrt();
    if grid == Grid::Sphere { (side, side) } else { (width, height) }
}

pub fn topology(grid: impl Into<Grid>, board: &Board) -> Topology {
    grid.into().suffix(board[0].len(), board.len()).parse().unwrap()
}

pub fn rule_of_table(table: impl Into<Table>) -> Rule {
    let table = table.into();
    Rule::from_fn(|block| table.next(|dx, dy| block[(1 + dy) as usize][(1 + dx) as usize]))
}

/// A length on, under or over one of `boundaries`, or anywhere up to the last.
pub fn around(boundaries: &'static [usize]) -> impl Strategy<Value = usize> {
    let near = (prop::sample::select(boundaries), 0..3_usize).prop_map(|(at, by)| at + by - 1);
    prop_oneof![near, 1..boundaries[boundaries.len() - 1]]
}

pub fn rule(rule: reference::Rule) -> Rule {
    rule.to_string().parse().unwrap()
}

pub fn edge(wrap: bool) -> Edge {
    if wrap { Edge::Wrap } else { Edge::Dead }
}

pub fn every_instruction_set() -> impl Iterator<Item = Resources> {
    InstructionSet::all().into_iter().map(|set| Resources::default().with_instruction_set(set))
}

pub fn cells_of_board(board: &Board) -> Cells {
    let cells =
        (0..).zip(board).flat_map(|(y, row)| (0..).zip(row).map(move |(x, &cell)| (x, y, cell)));
    cells.filter(|&(_, _, cell)| cell == 1).map(|(x, y, _)| (x, y)).collect()
}

pub fn bounded(board: &Board, grid: impl Into<Grid>, resources: Resources) -> Universe {
    let size = Size::new(board.first().map_or(0, Vec::len) as u64, board.len() as u64);
    let universe = match size.width {
        0 => Universe::bounded(size, edge(grid.into() != Grid::Dead), resources),
        _ => Universe::with_topology(topology(grid, board), resources),
    };
    let mut universe = universe.unwrap();
    let mut loader = universe.loader();
    for (y, row) in (0..).zip(board) {
        let word =
            |cells: &[u8]| cells.iter().rev().fold(0, |word, &cell| word << 1 | u64::from(cell));
        loader.add_bits(0, y, &row.chunks(64).map(word).collect::<Vec<_>>()).unwrap();
    }
    loader.finish();
    universe
}

pub fn board_of(universe: &Universe) -> Board {
    let size = universe.size().unwrap();
    let mut board = vec![vec![0; size.width as usize]; size.height as usize];
    for run in universe.runs().unwrap() {
        board[run.y as usize][run.x as usize..][..run.length as usize].fill(1);
    }
    board
}

pub fn unbounded(cells: &Cells, resources: Resources) -> Universe {
    let mut universe = Universe::unbounded(resources);
    let mut loader = universe.loader();
    cells.iter().for_each(|&(x, y)| loader.add_run(x, y, 1).unwrap());
    loader.finish();
    universe
}

/// The live cells, after checking that the runs are in order and as long as can be, and that
/// population and bounds agree with them.
pub fn cells_of(universe: &Universe) -> Cells {
    let bounds =
        universe.bounds().map(|b| [b.x, b.y, b.width, b.height].map(|n| n.to_i64().unwrap()));
    let [left, top, ..] = bounds.filter(|_| universe.size().is_none()).unwrap_or_default();
    let runs: Vec<_> = universe.runs().unwrap().collect();
    assert!(runs.windows(2).all(|r| (r[0].y, r[0].x + r[0].length) < (r[1].y, r[1].x)));
    let cells: Cells = (runs.iter())
        .flat_map(|run| (run.x..run.x + run.length).map(|x| (left + x as i64, top + run.y as i64)))
        .collect();
    assert_eq!(universe.population(), cells.len().into());
    let (xs, ys) = (cells.iter().map(|cell| cell.0), cells.iter().map(|cell| cell.1));
    let expected = xs.clone().min().zip(ys.clone().min());
    let expected =
        expected.map(|(x, y)| [x, y, xs.max().unwrap() - x + 1, ys.max().unwrap() - y + 1]);
    assert_eq!(bounds, expected);
    cells
}

/// The cells drawn as `o` in rows that `/` separates.
pub fn drawn(picture: &str) -> Cells {
    cells_of_board(
        &picture.split('/').map(|row| row.bytes().map(|b| u8::from(b == b'o')).collect()).collect(),
    )
}

pub const GLIDER: &str = ".o./..o/ooo";
pub const R_PENTOMINO: &str = ".oo/oo./.o.";
pub const GUN: &str = "........................o/......................o.o/\
    ............oo......oo............oo/...........o...o....oo............oo/\
    oo........o.....o...oo/oo........o...o.oo....o.o/..........o.....o.......o/\
    ...........o...o/............oo";
pub const PULSAR: &str = "..ooo...ooo//o....o.o....o/o....o.o....o/o....o.o....o/..ooo...ooo//\
    ..ooo...ooo/o....o.o....o/o....o.o....o/o....o.o....o//..ooo...ooo";

/// The cells of `picture`, from `(left, top)`.
pub fn drawn_at(picture: &str, left: i64, top: i64) -> Cells {
    drawn(picture).into_iter().map(|(x, y)| (left + x, top + y)).collect()
}

thread_local!(static READINGS: std::cell::Cell<u32> = const { std::cell::Cell::new(0) });

/// Resources whose clock moves only when it is read. The engines read it after set amounts of
/// work, so a run makes the same choices, and stops at the same places, on every machine.
pub fn on_counted_clock() -> Resources {
    Resources::default().with_threads(1).with_clock(|| {
        READINGS.set(READINGS.get() + 1);
        READINGS.get() * std::time::Duration::from_micros(500)
    })
}

/// How often `work` reads the clock of [`on_counted_clock`].
pub fn readings(work: impl FnOnce()) -> u32 {
    let before = READINGS.get();
    work();
    READINGS.get() - before
}
