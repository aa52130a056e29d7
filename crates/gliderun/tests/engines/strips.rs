//! Grids that are infinite one way.

use gliderun::{BigInt, Engine, Error, Resources, Rule, Size, Universe, Viewport};
use gliderun_reference::plane::{self as oracle, Cells, Strip};
use proptest::prelude::*;

use crate::plane::patches;
use crate::support::*;

/// It flies left, two cells in four generations.
const LIGHT_SHIP: &str = ".o..o/o/o...o/oooo";

fn any_strip() -> impl Strategy<Value = Strip> {
    (any::<bool>(), around(&[1, 8, 48, 56, 96, 104, 240]), any::<bool>()).prop_map(
        |(is_horizontal, breadth, wraps)| Strip {
            is_horizontal,
            breadth: breadth.max(1) as i64,
            wraps,
        },
    )
}

fn on(grid: &str, cells: &Cells, resources: Resources) -> Universe {
    let mut universe = Universe::with_topology(grid.parse().unwrap(), resources).unwrap();
    let mut loader = universe.loader();
    cells.iter().for_each(|&(x, y)| loader.add_run(x, y, 1).unwrap());
    loader.finish();
    universe
}

fn folded(cells: &Cells, strip: Strip) -> Cells {
    cells.iter().filter_map(|&cell| Strip { wraps: true, ..strip }.cell(cell)).collect()
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn matches_the_reference(
        cells in patches(), strip in any_strip(), table in any_table(), first in 0..2_u64,
        counts in prop::collection::vec(0..26_u64, 1..3),
    ) {
        let (cells, last) = (folded(&cells, strip), first + counts.iter().sum::<u64>());
        let expected = oracle::run_from(first, &cells, table, Some(strip), last - first);
        for (resources, &engine) in every_instruction_set().zip([Engine::Auto, Engine::Sparse].iter().cycle()) {
            let mut universe = on(&strip.suffix(), &cells, resources);
            universe.set_rule(rule_of_table(table)).unwrap();
            universe.set_generation(first).unwrap();
            universe.set_engine(engine).unwrap();
            counts.iter().for_each(|&count| universe.advance(count).unwrap());
            prop_assert_eq!(&cells_of(&universe), &expected);
            prop_assert_eq!(universe.background(), oracle::background(table, last));
        }
    }

    #[test]
    fn its_cells_are_read_as_those_of_the_plane(
        cells in patches(), strip in any_strip(), x in -120..120_i64, y in -120..120_i64, zoom in 0..5_u32,
    ) {
        let cells = folded(&cells, strip);
        let universes = [on(&strip.suffix(), &cells, Resources::default()), unbounded(&cells, Resources::default())];
        let [strip, plane] = universes.map(|universe| {
            let (view, mut words) = (Viewport { x: x.into(), y: y.into(), zoom, width: 20, height: 30 }, [0; 180]);
            universe.copy_bits(x, y, Size::new(100, 90), &mut words).unwrap();
            let live = cells.iter().filter(|cell| universe.get(cell.0, cell.1 + 1)).count();
            let tree = universe.to_quadtree(&x.into(), &y.into()).unwrap();
            (universe.size(), universe.edge(), universe.densities(&view).unwrap(), words, live, tree)
        });
        prop_assert_eq!(strip, plane);
    }

    /// Long enough for cycles to be skipped, and on a broad strip for leaps.
    #[test]
    fn a_long_run_matches_the_tiles(cells in patches(), mut strip in any_strip(), is_broad: bool, count in 0..30_000_u64) {
        strip.breadth += 1500 * i64::from(is_broad);
        let [auto, sparse] = [Engine::Auto, Engine::Sparse].map(|engine| {
            let mut universe = on(&strip.suffix(), &folded(&cells, strip), on_counted_clock());
            universe.set_engine(engine).unwrap();
            // On a very narrow strip Life grows at the speed of light.
            universe.advance(if strip.breadth < 12 { count / 64 } else { count / 4 }).unwrap();
            cells_of(&universe)
        });
        prop_assert_eq!(auto, sparse);
    }
}

#[test]
fn a_ship_goes_any_distance_along_a_strip() {
    let distance = BigInt::from(10).pow(30) * 68;
    for (grid, picture, [dx, dy]) in [
        ("T0,68", GLIDER, [1, 0]),
        ("T68,0", GLIDER, [0, 1]),
        ("P0,30", LIGHT_SHIP, [-2, 0]),
        ("P0,100000", LIGHT_SHIP, [-2, 0]),
    ] {
        let mut universe = on(grid, &drawn(picture), on_counted_clock());
        universe.advance(&distance * 4).unwrap();
        universe.translate(&(&distance * -dx), &(&distance * -dy)).unwrap();
        assert_eq!(cells_of(&universe), drawn(picture), "{grid}");
    }
}

#[test]
fn a_repeat_on_the_other_background_is_no_cycle() {
    // A lone cell moves from even generations and rests from odd ones, so it is in each place twice.
    let rule = Rule::from_fn(|[above, own, below]| {
        let is_mostly_live =
            [above, own, below].as_flattened().iter().filter(|&&it| it).count() > 4;
        !if is_mostly_live { own[1] } else { above[0] }
    });
    let distance = BigInt::from(10).pow(30) * 7;
    for extra in 0..4 {
        let mut universe = on("T0,7", &drawn("o"), on_counted_clock());
        universe.set_rule(rule).unwrap();
        universe.advance(&distance * 2 + extra).unwrap();
        universe.translate(&-&distance, &0.into()).unwrap();
        assert_eq!(cells_of(&universe), drawn_at("o", (extra + 1) / 2, (extra + 1) / 2));
    }
}

#[test]
fn a_pattern_that_outgrows_a_strip_keeps_its_last_generation() {
    let flipped = |(x, y): (i64, i64)| (20 - x, y);
    let ships = &drawn(LIGHT_SHIP) | &drawn(LIGHT_SHIP).into_iter().map(flipped).collect();
    let mut universe = on(&format!("P0,{}", 1_u64 << 62), &ships, on_counted_clock());
    let error = universe.advance(BigInt::from(1) << 70).unwrap_err();
    assert!(error.to_string().contains("a strip reaches 2^60 cells"), "{error}");
    let bounds = universe.bounds().unwrap();
    assert_eq!((bounds.width, universe.population()), (universe.generation() + 21, 18.into()));
}

#[test]
fn a_soup_fills_a_strip_from_edge_to_edge() {
    for (grid, size, corner) in [("T0,5", (7, 5), (0, -2)), ("P4,0", (4, 3), (-2, 0))] {
        let mut universe = on(grid, &Cells::new(), Resources::default());
        universe.loader().add_soup(Size::new(size.0, size.1), 1.0, 0).unwrap();
        let cells = cells_of(&universe);
        assert_eq!((cells.len() as u64, cells.first()), (size.0 * size.1, Some(&corner)));
    }
}

#[test]
fn refusals_name_their_cause() {
    let empty = |grid| on(grid, &Cells::new(), Resources::default());
    let mut tube = empty("T0,68");
    for (x, y) in [(-(1 << 60), -34), ((1_i64 << 60) - 1, 33)] {
        tube.set(x, y, true).unwrap();
        assert!(tube.get(x, y) && !tube.get(x, y - 68));
    }
    let refusals: [(Result<(), Error>, &str); _] = [
        (tube.set(7, 34, true), "(7, 34) is outside the strip, whose y runs from -34 to 33"),
        (tube.set(1_i64 << 60, 0, true), "2^60"),
        (empty("T0,68").loader().add_run(-(1 << 61), 0, 1), "2^60"),
        (empty("T0,68").loader().add_run(0, -35, 3), "(0, -35) is outside"),
        (empty("T0,68").loader().add_soup(Size::new(9, 69), 0.5, 1), "(8, 34) is outside"),
        (tube.translate(&0.into(), &1.into()), "along a strip"),
        (tube.set_engine(Engine::HashLife), "the unbounded plane only"),
        (tube.set_engine(Engine::Dense), "bounded boards only"),
        (
            empty("P5,0").loader().add_run(-2, 9, 6),
            "(3, 9) is outside the strip, whose x runs from -2 to 2",
        ),
        (empty("P5,0").loader().add_bits(-4, 9, &[6]), "(-3, 9) is outside"),
    ];
    for (result, cause) in refusals {
        let message = result.unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
