//! Which engine `auto` chooses, on a clock that counts work.

use gliderun::{BigInt, Edge, Engine, Size, Universe};
use gliderun_reference::plane::Cells;

use crate::support::*;

/// Blinkers and blocks, far from each other and from the origin.
fn scattered(count: i64) -> Cells {
    let object = |index: i64| {
        let [x, y] = [7919, 104_729].map(|step| (index * index * step + index) % 99_999_989);
        drawn_at(["ooo", "oo/oo"][index as usize % 2], -1000 - x, 1000 + y)
    };
    (0..count).flat_map(object).collect()
}

/// The engines that hold the cells at the pauses of a run, without repeats.
fn engines_used(universe: &mut Universe, generations: u64) -> Vec<Engine> {
    let (mut engines, end) = (vec![universe.engine_in_use()], universe.generation() + generations);
    while *universe.generation() < end {
        universe.advance_while(&end - universe.generation(), |_| false).unwrap();
        engines.push(universe.engine_in_use());
    }
    engines.dedup();
    engines
}

fn cost(start: &Universe, engine: Engine, generations: u64) -> u32 {
    let mut universe = start.clone();
    universe.set_engine(engine).unwrap();
    readings(|| universe.advance(generations).unwrap())
}

#[test]
fn scattered_ash_stays_in_tiles_and_leaves_a_tree() {
    let tiles = unbounded(&scattered(5000), on_counted_clock());
    let tree = tiles.to_quadtree(&0.into(), &0.into()).unwrap();
    for start in [tiles, Universe::from_quadtree(&tree, on_counted_clock()).unwrap()] {
        for generations in [10_000_000, 10_000_001] {
            let mut universe = start.clone();
            assert!(readings(|| universe.advance(generations).unwrap()) < 20);
            assert_eq!(universe.engine_in_use(), Engine::Sparse);
        }
    }
}

#[test]
fn a_gun_goes_to_hashlife_and_stays_there() {
    let start = unbounded(&drawn(GUN), on_counted_clock());
    assert_eq!(engines_used(&mut start.clone(), 1 << 24), [Engine::Sparse, Engine::HashLife]);
    let [auto, best] = [Engine::Auto, Engine::HashLife].map(|it| cost(&start, it, 1 << 24));
    // The tiles run first, for as long as a trial may take. To the end they would take hours.
    assert!(auto < best + 200, "{auto} readings against {best}");
}

#[test]
fn scattered_ash_does_not_keep_a_gun_from_hashlife() {
    let start = unbounded(&(&drawn(GUN) | &scattered(1000)), on_counted_clock());
    let [auto, best] = [Engine::Auto, Engine::HashLife].map(|it| cost(&start, it, 1 << 24));
    assert!(auto < best * 13 / 10, "{auto} readings against {best}");
}

#[test]
fn chaos_gives_hashlife_trials_and_takes_the_cells_back() {
    let mut start = Universe::unbounded(on_counted_clock());
    start.loader().add_soup(Size::new(600, 600), 0.5, 1).unwrap();
    start.set_rule("B45678/S2345".parse().unwrap()).unwrap();
    let [auto, best] = [Engine::Auto, Engine::Sparse].map(|engine| {
        let mut universe = start.clone();
        universe.set_engine(engine).unwrap();
        // Only the prospect of a very long run makes a trial worth its while.
        let cost = readings(|| {
            universe.advance_while(1_u64 << 40, |reached| *reached < 25_000.into()).unwrap();
            universe.advance(-universe.generation() + 30_000).unwrap();
        });
        assert_eq!(universe.engine_in_use(), Engine::Sparse);
        cost
    });
    assert!(auto > best && auto < best * 13 / 10, "{auto} readings against {best}");
}

#[test]
fn a_soup_stays_in_tiles_while_it_is_chaotic() {
    let mut soup = Universe::unbounded(on_counted_clock());
    soup.loader().add_soup(Size::new(1024, 1024), 0.5, 1).unwrap();
    let [auto, best] = [Engine::Auto, Engine::Sparse].map(|it| cost(&soup, it, 1500));
    assert_eq!(auto, best);
    assert_eq!(engines_used(&mut soup, 1 << 20).last(), Some(&Engine::HashLife));
}

#[test]
fn oscillators_and_ships_are_not_taken_for_chaos() {
    for picture in [PULSAR, GLIDER] {
        let places = (0..900).map(|index| (index % 30 * 53, index / 30 * 59));
        let cells = places.flat_map(|(x, y)| drawn_at(picture, x, y)).collect();
        let start = unbounded(&cells, on_counted_clock());
        let [auto, best] = [Engine::Auto, Engine::HashLife].map(|it| cost(&start, it, 1 << 24));

        assert!(auto < best + 250, "{auto} readings against {best}");
    }
}

#[test]
fn a_board_becomes_dense_as_it_fills_and_tiles_again_as_it_empties() {
    let mut board =
        Universe::bounded(Size::new(1601, 1500), Edge::Wrap, on_counted_clock()).unwrap();
    drawn(R_PENTOMINO).iter().for_each(|&(x, y)| board.set(x, y, true).unwrap());
    board.set_rule("B13/S23".parse().unwrap()).unwrap();
    let mut dense = board.clone();
    dense.set_engine(Engine::Dense).unwrap();
    assert_eq!(engines_used(&mut board, 1200), [Engine::Sparse, Engine::Dense]);
    dense.advance(1200).unwrap();
    assert!(board.runs().unwrap().eq(dense.runs().unwrap()));

    for universe in [&mut board, &mut dense] {
        universe.set_rule("B/S".parse().unwrap()).unwrap();
        universe.advance(1).unwrap();
        universe.set_rule("Life".parse().unwrap()).unwrap();
        drawn(GLIDER).iter().for_each(|&(x, y)| universe.set(x, y, true).unwrap());
        universe.advance(8000).unwrap();
        assert_eq!(cells_of(universe), drawn_at(GLIDER, 2000 - 1601, 500));
    }
    assert_ne!(board.engine_in_use(), Engine::Dense);
    assert_eq!(dense.engine_in_use(), Engine::Dense);
}

#[test]
fn a_board_is_dense_once_it_is_loaded_full() {
    let size = Size::new(2000, 2000);
    let loaded = |rows: u64, width: u64| {
        let mut board = Universe::bounded(size, Edge::Dead, on_counted_clock()).unwrap();
        let mut loader = board.loader();
        (0..rows as i64)
            .for_each(|y| loader.add_bits(0, y, &vec![5; width as usize / 64]).unwrap());
        loader.finish();
        assert_eq!(board.population(), BigInt::from(rows * (width / 64) * 2));
        board.engine_in_use()
    };
    assert_eq!([loaded(2000, 2000), loaded(2000, 256)], [Engine::Dense, Engine::Sparse]);
}
