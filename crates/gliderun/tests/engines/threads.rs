//! HashLife on several threads, with a store so small that it grows and is collected all the time.

use std::time::Duration;

use gliderun::{BigInt, Engine, Error, Resources, Size, Universe};
use gliderun_reference::plane as oracle;
use gliderun_reference::{Rule, random};

use crate::support::*;

/// Rules of bits, with and without a flashing background, and of bytes; a soup's side; generations.
const CASES: [(&str, u64, u64); 4] =
    [("B3/S23", 256, 1500), ("B3/S23", 150, 4096), ("B017/S1", 128, 301), ("345/2/4", 48, 130)];

fn soup(rule: &str, side: u64, seed: u64, engine: Engine, resources: Resources) -> Universe {
    let mut universe = Universe::unbounded(resources);
    universe.set_rule(rule.parse().unwrap()).unwrap();
    universe.loader().add_soup(Size::new(side, side), 0.4, seed).unwrap();
    universe.set_engine(engine).unwrap();
    universe
}

/// Checks a universe that began as that soup against tiles, which share no code with the store.
fn check(universe: &Universe, rule: &str, side: u64, seed: u64) {
    let mut tiles = soup(rule, side, seed, Engine::Sparse, Resources::default());
    tiles.advance(universe.generation()).unwrap();
    assert_eq!(universe.bounds(), tiles.bounds(), "{rule}, seed {seed}");
    assert!(universe.state_runs().unwrap().eq(tiles.state_runs().unwrap()), "{rule}, seed {seed}");
}

/// On a clock that stands still, helpers are never sent away.
fn with_helpers(threads: usize) -> Resources {
    Resources::default().with_threads(threads).with_clock(|| Duration::ZERO)
}

#[test]
fn threads_match_the_reference() {
    let cells = cells_of_board(&random::board(320, 320, 0.2, 1));
    let mut universe = unbounded(&cells, with_helpers(3));
    universe.set_engine(Engine::HashLife).unwrap();
    universe.advance(31).unwrap();
    assert!(cells_of(&universe) == oracle::run_from(0, &cells, Rule::LIFE, None, 31));
}

#[test]
fn threads_under_a_tiny_memory_limit_change_nothing() {
    for seed in 0..24 {
        let (rule, side, generations) = CASES[seed as usize % 4];
        let threads = [2, 3, 8][seed as usize % 3];
        // The counted clock runs so fast that helpers come and go all the time.
        let resources = match seed / 12 {
            0 => with_helpers(threads),
            _ => on_counted_clock().with_threads(threads),
        };
        let limit = [700 << 10, 1 << 20, 3 << 20, 1 << 20, 64 << 20][seed as usize % 5];
        let mut universe = soup(rule, side, seed, Engine::HashLife, resources.with_memory(limit));
        universe.advance(generations).unwrap();
        check(&universe, rule, side, seed);
    }
}

#[test]
fn tables_that_a_helper_fills_change_nothing() {
    // The table grows beside the leap. The smaller limit then forces collections.
    let (rule, side, generations) = ("B3/S23", 800, 2048);
    let clocks = [with_helpers(2), on_counted_clock().with_threads(3)];
    for (seed, resources) in (0..).zip(clocks) {
        let resources = resources.with_memory([1 << 30, 12 << 20][seed as usize]);
        let mut universe = soup(rule, side, seed, Engine::HashLife, resources);
        universe.advance(generations).unwrap();
        check(&universe, rule, side, seed);
    }
}

#[test]
fn threads_stop_and_resume_in_mid_leap() {
    let (rule, side, generations) = CASES[0];
    let resources = on_counted_clock().with_threads(4).with_memory(8 << 20);
    let (mut universe, mut stops) = (soup(rule, side, 7, Engine::HashLife, resources), 0);
    let remaining = |universe: &Universe| BigInt::from(4 * generations) - universe.generation();
    while !universe.advance_while(remaining(&universe), |_| false).unwrap() {
        stops += 1;
    }
    assert!(stops >= 2 && remaining(&universe) == 0.into(), "{stops} stops");
    check(&universe, rule, side, 7);
}

#[test]
fn threads_that_outgrow_the_limit_keep_a_whole_generation() {
    let reached = [1, 4].map(|threads| {
        let resources = with_helpers(threads).with_memory(250 << 10);
        let mut universe = soup("B2/S", 16, 9, Engine::HashLife, resources);
        assert!(matches!(universe.advance(1_000_000), Err(Error::OutOfMemory { .. })));
        check(&universe, "B2/S", 16, 9);
        universe.generation().to_u64().unwrap()
    });
    assert!(reached[1] >= reached[0] / 10 * 9, "{reached:?}");
}
