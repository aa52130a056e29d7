//! Bounded universes.

use gliderun::{Engine, Resources, Stepper};
use gliderun_reference::{Grid, Rule, Table, bounded as oracle, random};
use proptest::prelude::*;

use crate::support::*;

/// The small board's limits, and the sides at which a layout gains a choice or a word.
const SIDES: &[usize] = &[1, 2, 4, 8, 16, 32, 64, 128, 256, 512];

fn check(
    width: usize,
    height: usize,
    table: impl Into<Table>,
    grid: impl Into<Grid>,
    counts: &[u64],
) {
    let (table, grid) = (table.into(), grid.into());
    let (width, height) = size_for(grid, width, height);
    let start = random::board(width, height, 0.5, (width * 31 + height) as u64);
    let expected = oracle::run(&start, table, grid, counts.iter().sum());
    for resources in every_instruction_set() {
        let mut universe = bounded(&start, grid, resources);
        universe.set_engine(Engine::Dense).unwrap();
        universe.set_rule(rule_of_table(table)).unwrap();
        counts.iter().for_each(|&count| universe.advance(count).unwrap());
        assert!(board_of(&universe) == expected, "{width}x{height} {grid:?} {resources:?}");
        assert_eq!(
            cells_of(&universe).len(),
            expected.iter().flatten().filter(|&&c| c == 1).count()
        );
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn matches_the_reference(
        width in around(SIDES), height in around(SIDES), rule in any_table(), grid in any_grid(),
        counts in prop::collection::vec(0..5_u64, 1..3),
    ) {
        check(width, height, rule, grid, &counts);
    }

    #[test]
    fn cells_set_between_generations_count(
        width in 1..300_usize, height in 1..300_usize, wrap: bool,
        edits in prop::collection::vec((any::<usize>(), any::<usize>(), any::<bool>()), 0..40),
    ) {
        let start = random::board(width, height, 0.002, 1);
        let mut expected = oracle::step(&start, Rule { birth: 0, survival: 511 }, wrap);
        edits.iter().for_each(|&(x, y, live)| expected[y % height][x % width] = live.into());
        let growth = Rule { birth: 2, survival: 1 };
        let next = cells_of_board(&oracle::step(&expected, growth, wrap));
        for resources in every_instruction_set() {
            let mut universe = bounded(&start, wrap, resources);
            universe.set_rule("B/S012345678".parse().unwrap()).unwrap();
            universe.advance(1).unwrap();
            for &(x, y, live) in &edits {
                universe.set(x % width, y % height, live).unwrap();
                prop_assert_eq!(universe.get(x % width, y % height), live);
            }
            prop_assert_eq!(cells_of(&universe), cells_of_board(&expected));
            universe.set_rule(rule(growth)).unwrap();
            universe.advance(1).unwrap();
            prop_assert_eq!(&cells_of(&universe), &next);
        }
    }
}

#[test]
fn long_thin_boards_match() {
    for (width, height) in [(100_000, 1), (40_001, 3), (1, 50_000), (3, 40_001), (33_000, 17)] {
        check(width, height, Rule::LIFE, false, &[3]);
        check(width, height, Rule { birth: 0b101, survival: 0b1_0001_1000 }, true, &[2]);
    }
}

#[test]
fn deep_passes_match() {
    check(1201, 1100, Rule::LIFE, true, &[7]);
    check(1200, 1101, Rule { birth: 0b1001, survival: 0b1_0000_1100 }, false, &[7]);
}

/// Boards beyond the reference's pace are held to short runs of a matrix, which share no layout.
#[test]
fn threads_change_nothing() {
    for (width, height, wrap) in [(2048, 2048, true), (2051, 3001, false), (3001, 2051, true)] {
        let start = random::board(width, height, 0.5, 2);
        let mut expected = start.clone();
        for count in [10; 10].into_iter().chain([1]) {
            Stepper::new().generations(count).edge(edge(wrap)).step(&mut expected).unwrap();
        }
        let threaded =
            every_instruction_set().take(3).zip([2, 3, 5]).map(|(r, n)| r.with_threads(n));
        for resources in threaded.chain([Resources::default().with_threads(1)]) {
            let mut universe = bounded(&start, wrap, resources);
            universe.advance(101).unwrap();
            assert!(board_of(&universe) == expected, "{width}x{height} {resources:?}");
        }
    }
}

/// A soup of this size has each of the 512 neighbourhoods, so this tries each circuit in full.
#[test]
fn every_fixed_circuit_is_its_rule() {
    let board = random::board(200, 200, 0.5, 200 * 31 + 200);
    let blocks =
        board.windows(3).flat_map(|rows| (0..198).map(|x| [0, 1, 2].map(|y| &rows[y][x..x + 3])));
    assert_eq!(blocks.collect::<std::collections::HashSet<_>>().len(), 512);
    for (birth, survival) in
        [(0b1000, 0b1100), (0b100_1000, 0b1100), (0b1_1100_1000, 0b1_1101_1000), (0b100, 0)]
    {
        check(200, 200, Rule { birth, survival }, false, &[1]);
    }
}

/// Short runs of a matrix are held to the reference, and share no layout with these.
#[test]
fn deep_passes_and_threads_cross_twisted_edges() {
    let lopsided = Table::from(Rule::LIFE)
        .seen_through(|dx, dy| if (dx, dy) == (1, -1) { (0, 1) } else { (dx, dy) });
    for (width, height, grid, table) in [
        (2048, 1536, Grid::KleinX(1), Rule::LIFE.into()),
        (1301, 2051, Grid::KleinY(0), Rule::LIFE.into()),
        (1537, 1299, Grid::TorusShiftedX(-700), lopsided),
        (1100, 1201, Grid::TorusShiftedY(5), lopsided),
        (1203, 1100, Grid::KleinX(0), lopsided),
        (1101, 1303, Grid::Cross, lopsided),
        (1501, 1501, Grid::Sphere, Rule::LIFE.into()),
    ] {
        let start = random::board(width, height, 0.5, 2);
        let stepper = Stepper::new().rule(rule_of_table(table)).topology(topology(grid, &start));
        let mut expected = start.clone();
        (0..73).for_each(|_| stepper.step(&mut expected).unwrap());
        for (resources, threads) in every_instruction_set().zip([3, 1]) {
            let mut universe = bounded(&start, grid, resources.with_threads(threads));
            universe.set_engine(Engine::Dense).unwrap();
            universe.set_rule(rule_of_table(table)).unwrap();
            universe.advance(73).unwrap();
            assert!(board_of(&universe) == expected, "{grid:?} {resources:?}");

            let mut matrix = start.clone();
            stepper.generations(73).threads(threads).step(&mut matrix).unwrap();
            assert!(matrix == expected, "{grid:?} {threads}");
        }
    }
}

#[test]
fn every_single_correction_is_made() {
    let bases =
        [Rule::LIFE, Rule { birth: 0b1_0100_1001, survival: 0b1_0011_0110 }].map(Table::from);
    let mut tried = 0;
    for (index, base) in (0..512).flat_map(|index| bases.map(|base| (index, base))) {
        let mut table = base;
        table.0[index] ^= true;
        if table.isotropic() != base {
            check(130, 64, table.isotropic(), false, &[1]);
            tried += 1;
        }
    }
    assert_eq!(tried, 2 * 102);
}
