//! Bounded boards that are mostly empty, up to sizes that no dense board could have.

use std::collections::HashSet;

use gliderun::analysis::{self, DEFAULT_MAX};
use gliderun::{BigInt, Edge, Engine, Error, Resources, Size, Universe, Viewport};
use gliderun_reference::plane::Cells;
use gliderun_reference::{Grid, Table, bounded as oracle, random};
use proptest::prelude::*;

use crate::plane::patches;
use crate::support::*;

const BILLION: i64 = 1_000_000_000;

/// Where `cells` lie on a torus.
fn wrapped(cells: &Cells, [width, height]: [i64; 2]) -> Cells {
    cells.iter().map(|(x, y)| (x.rem_euclid(width), y.rem_euclid(height))).collect()
}

fn board(cells: &Cells, sides: [i64; 2], edge: Edge, resources: Resources) -> Universe {
    let size = Size::new(sides[0] as u64, sides[1] as u64);
    let mut universe = Universe::bounded(size, edge, resources).unwrap();
    wrapped(cells, sides).into_iter().for_each(|(x, y)| universe.set(x, y, true).unwrap());
    universe
}

fn small_memory() -> Resources {
    on_counted_clock().with_memory(4 << 20)
}

fn board_on(cells: &Cells, sides: [i64; 2], grid: Grid, resources: Resources) -> Universe {
    let topology = grid.suffix(sides[0] as usize, sides[1] as usize).parse().unwrap();
    let mut universe = Universe::with_topology(topology, resources).unwrap();
    wrapped(cells, sides).into_iter().for_each(|(x, y)| universe.set(x, y, true).unwrap());
    universe
}

fn sides_for(grid: Grid, width: i64, height: i64) -> [i64; 2] {
    [width, if grid == Grid::Sphere { width } else { height }]
}

/// A bounded board that has B0 is always dense.
fn table_without_b0() -> impl Strategy<Value = Table> {
    any_table().prop_map(|table| Table(std::array::from_fn(|index| index > 0 && table.0[index])))
}

fn step(cells: &Cells, table: Table, [width, height]: [i64; 2], grid: Grid) -> Cells {
    let read = |(x, y): (i64, i64), dx, dy| grid.cell((width, height), (x + dx, y + dy));
    let block = |&cell| (0..9).filter_map(move |at| read(cell, at % 3 - 1, at / 3 - 1));
    let live: HashSet<_> = cells.iter().collect();
    let lives =
        |&cell: &_| table.next(|dx, dy| read(cell, dx, dy).is_some_and(|it| live.contains(&it)));
    cells.iter().flat_map(block).collect::<HashSet<_>>().into_iter().filter(lives).collect()
}

fn long_side() -> impl Strategy<Value = i64> {
    let near = (prop::sample::select(&[100_000, BILLION, 1 << 62][..]), 0..48_i64);
    near.prop_map(|(side, less)| side - less)
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn tiles_match_the_reference_on_any_board(
        width in around(&[1, 8, 48, 56, 96, 104, 160]), height in around(&[1, 8, 48, 56, 96, 104, 160]),
        table in table_without_b0(), grid in any_grid(), density in prop_oneof![0.0..0.01, 0.1..0.6],
        counts in prop::collection::vec(0..26_u64, 1..3),
    ) {
        let (width, height) = size_for(grid, width, height);
        let start = random::board(width, height, density, 3);
        let expected = oracle::run(&start, table, grid, counts.iter().sum());
        for resources in every_instruction_set() {
            let mut universe = bounded(&start, grid, resources);
            universe.set_rule(rule_of_table(table)).unwrap();
            universe.set_engine(Engine::Sparse).unwrap();
            counts.iter().for_each(|&count| universe.advance(count).unwrap());
            prop_assert_eq!(cells_of(&universe), cells_of_board(&expected));
        }
    }

    #[test]
    fn patches_at_the_corners_of_a_huge_board_match_the_reference(
        cells in patches(), width in long_side(), height in prop_oneof![long_side(), 1..200_i64],
        table in table_without_b0(), grid in any_grid(), count in 0..40_u64,
    ) {
        let sides = sides_for(grid, width, height);
        let cells = wrapped(&cells.iter().map(|(x, y)| (x / 3, y / 3)).collect(), sides);
        let mut universe = board_on(&cells, sides, grid, small_memory());
        universe.set_rule(rule_of_table(table)).unwrap();
        universe.advance(count).unwrap();
        let expected = (0..count).fold(cells, |cells, _| step(&cells, table, sides, grid));
        prop_assert_eq!(cells_of(&universe), expected);
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    /// Long enough for ash to sleep on the seams, be woken by gliders, and be left out of leaps.
    #[test]
    fn a_long_run_matches_the_dense_engine(
        cells in patches(), width in 1450..1700_i64, height in 1450..1700_i64, grid in any_grid(),
        counts in prop::collection::vec(0..2500_u64, 1..3),
    ) {
        let start = board_on(&cells, sides_for(grid, width, height), grid, on_counted_clock());
        let [auto, sparse, dense] = [Engine::Auto, Engine::Sparse, Engine::Dense].map(|engine| {
            let mut universe = start.clone();
            universe.set_engine(engine).unwrap();
            counts.iter().for_each(|&count| universe.advance(count).unwrap());
            cells_of(&universe)
        });
        prop_assert_eq!(&auto, &dense);
        prop_assert_eq!(&sparse, &dense);
    }
}

#[test]
fn a_glider_goes_round_a_huge_torus_any_number_of_times() {
    for sides in [[100_003; 2], [BILLION, BILLION - 7]] {
        let mut universe = board(&drawn(GLIDER), sides, Edge::Wrap, small_memory());
        universe.advance(4 * (3 * BILLION - 1)).unwrap();
        let expected = drawn_at(GLIDER, 3 * BILLION - 1, 3 * BILLION - 1);
        assert_eq!(cells_of(&universe), wrapped(&expected, sides));
    }
    let mut universe = board(&drawn(GLIDER), [100_003; 2], Edge::Wrap, small_memory());
    universe.advance(BigInt::from(10).pow(30) * 100_003 + 40).unwrap();
    assert_eq!(cells_of(&universe), drawn_at(GLIDER, 10, 10));
}

#[test]
fn a_glider_dies_in_the_far_corner() {
    let mut universe = board(&drawn(GLIDER), [BILLION; 2], Edge::Dead, small_memory());
    universe.advance(BigInt::from(10).pow(30)).unwrap();
    assert_eq!(cells_of(&universe), drawn_at("oo/oo", BILLION - 2, BILLION - 2));
}

#[test]
fn ash_on_a_seam_does_not_slow_what_is_far_from_it() {
    let (start, sides) = (drawn(R_PENTOMINO), [BILLION; 2]);
    let mut plane = unbounded(&start, on_counted_clock());
    let mut torus = board(&start, sides, Edge::Wrap, on_counted_clock());
    for count in [100_000_000, 5, 100_000_003] {
        plane.advance(count).unwrap();
        assert!(readings(|| torus.advance(count).unwrap()) < 5000);
        assert_eq!(cells_of(&torus), wrapped(&cells_of(&plane), sides));
    }
    assert_eq!(torus.engine_in_use(), Engine::HashLife);

    // What slept under one rule may not under the next, nor beside a new cell.
    for (rule, cell) in [("Life", (0, 0)), ("B3/S238", (9, 9)), ("B3/S2", (9, 9))] {
        for universe in [&mut plane, &mut torus] {
            if rule == "Life" {
                drawn_at(R_PENTOMINO, cell.0, cell.1)
                    .iter()
                    .for_each(|&(x, y)| universe.set(x, y, true).unwrap());
            }
            universe.set_rule(rule.parse().unwrap()).unwrap();
            universe.advance(1 << 22).unwrap();
        }
        assert_eq!(cells_of(&torus), wrapped(&cells_of(&plane), sides), "{rule}");
    }
}

#[test]
fn an_oscillator_on_a_seam_skips_its_periods() {
    let pulsar = drawn_at(PULSAR, -6, -4);
    let mut universe = board(&pulsar, [BILLION; 2], Edge::Wrap, small_memory());
    universe.advance(BigInt::from(10).pow(30) * 3).unwrap();
    assert_eq!(cells_of(&universe), wrapped(&pulsar, [BILLION; 2]));
}

#[test]
fn a_gun_in_the_middle_takes_as_little_memory_as_on_the_plane() {
    let gun = drawn_at(GUN, BILLION / 2, BILLION / 2);
    let [torus, plane] =
        [board(&gun, [BILLION; 2], Edge::Wrap, small_memory()), unbounded(&gun, small_memory())]
            .map(|mut universe| {
                universe.advance(300_000_000).unwrap();
                let view = Viewport { x: 0.into(), y: 0.into(), zoom: 26, width: 16, height: 16 };
                (universe.population(), universe.bounds(), universe.densities(&view).unwrap())
            });
    assert_eq!(torus, plane);
    assert_eq!(torus.0, 50_000_036.into());
}

#[test]
fn a_huge_board_settles() {
    let settled = |picture, sides, edge, resources| {
        let mut universe = board(&drawn(picture), sides, edge, resources);
        let cycle = analysis::settle(&mut universe, DEFAULT_MAX).unwrap().cycle;
        cycle.map(|cycle| [cycle.start, cycle.period].map(|it| it.to_u64().unwrap()))
    };
    assert_eq!(settled(GLIDER, [100_003; 2], Edge::Wrap, small_memory()), Some([0, 400_012]));
    assert_eq!(
        settled(GLIDER, [50_000; 2], Edge::Dead, small_memory()),
        Some([4 * 49_992 + 23, 1])
    );
    assert_eq!(settled(GLIDER, [BILLION; 2], Edge::Wrap, small_memory()), None);
}

#[test]
fn a_board_that_fills_while_it_settles_starts_again_dense() {
    let [auto, dense] = [Engine::Auto, Engine::Dense].map(|engine| {
        let mut universe = board(&drawn("o"), [1501, 1500], Edge::Wrap, Resources::default());
        universe.set_rule("B12345678/S012345678".parse().unwrap()).unwrap();
        universe.set_engine(engine).unwrap();
        let fate = analysis::settle(&mut universe, DEFAULT_MAX).unwrap();
        (fate, universe.engine_in_use())
    });
    assert_eq!((&auto, &auto.0.generation), (&dense, &750.into()));
}

#[test]
fn a_board_whose_bits_fit_the_limit_may_fill_up() {
    let resources = Resources::default().with_memory(640 << 10);
    let mut universe = board(&drawn("o"), [2048; 2], Edge::Wrap, resources);
    universe.set_rule("B12345678/S012345678".parse().unwrap()).unwrap();
    universe.advance(1024).unwrap();
    assert_eq!(universe.population(), (2048 * 2048).into());
}

#[test]
fn what_needs_every_bit_of_a_huge_board_is_refused() {
    let huge = || board(&drawn(GLIDER), [BILLION; 2], Edge::Wrap, small_memory());
    let mut births_from_nothing = huge();
    births_from_nothing.set_rule("B0/S".parse().unwrap()).unwrap();
    for outcome in [
        births_from_nothing.advance(1),
        huge().set_engine(Engine::Dense),
        huge().loader().add_soup(Size::new(BILLION as u64, BILLION as u64), 0.5, 1),
    ] {
        assert!(matches!(outcome, Err(Error::BoardTooLarge { .. })), "{outcome:?}");
    }
    assert_eq!(cells_of(&births_from_nothing), drawn(GLIDER));
}
