//! The engines of the unbounded plane.

use gliderun::{BigInt, Engine, Error, Resources, Size, Universe};
use gliderun_reference::plane::{self as oracle, Cells};
use gliderun_reference::{Rule, random};
use proptest::prelude::*;

use crate::support::*;

pub const ENGINES: [Engine; 3] = [Engine::Sparse, Engine::HashLife, Engine::Auto];

/// A few random patches, near and across the borders of tiles and leaves.
pub fn patches() -> impl Strategy<Value = Cells> {
    let patch = (-100..100_i64, -100..100_i64, 1..20_usize, 1..20_usize, any::<u64>());
    prop::collection::vec(patch, 0..4).prop_map(|patches| {
        let placed = patches.into_iter().flat_map(|(left, top, width, height, seed)| {
            let cells = cells_of_board(&random::board(width, height, 0.5, seed));
            cells.into_iter().map(move |(x, y)| (left + x, top + y))
        });
        placed.collect()
    })
}

fn soup(side: u64, engine: Engine, resources: Resources) -> Universe {
    let mut universe = Universe::unbounded(resources);
    universe.loader().add_soup(Size::new(side, side), 0.5, 9).unwrap();
    universe.set_engine(engine).unwrap();
    universe
}

fn after(mut universe: Universe, generations: impl Into<BigInt>) -> Cells {
    universe.advance(generations).unwrap();
    cells_of(&universe)
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn matches_the_reference(
        cells in patches(), table in any_table(), first in 0..2_u64,
        counts in prop::collection::vec(0..34_u64, 1..3),
    ) {
        let last = first + counts.iter().sum::<u64>();
        let expected = oracle::run_from(first, &cells, table, None, last - first);
        for (resources, engine) in every_instruction_set().flat_map(|r| ENGINES.map(|e| (r, e))) {
            let mut universe = unbounded(&cells, resources);
            universe.set_rule(rule_of_table(table)).unwrap();
            universe.set_generation(first).unwrap();
            universe.set_engine(engine).unwrap();
            counts.iter().for_each(|&count| universe.advance(count).unwrap());
            prop_assert_eq!(&cells_of(&universe), &expected, "{} {:?}", engine, resources);
            prop_assert_eq!(universe.background(), oracle::background(table, last));
        }
    }

    #[test]
    fn engines_rules_generations_and_cells_may_change_between_calls(
        mut cells in patches(), other in any_table(),
        moves in prop::collection::vec((0..3_usize, any::<bool>(), 0..70_u64, -60..60_i64, -60..60_i64), 1..8),
    ) {
        let mut universe = unbounded(&cells, Resources::default());
        for (engine, is_life, count, x, y) in moves {
            // Most rules fill the plane at the speed of light.
            let (table, count) = if is_life { (Rule::LIFE.into(), count) } else { (other, count % 10) };
            if x % 2 == 0 {
                let victim = cells.pop_first().unwrap_or((0, 0));
                universe.set(victim.0, victim.1, false).unwrap();
                universe.loader().add_run(x, y, 3).unwrap();
                cells.extend((x..x + 3).map(|x| (x, y)));
            }
            universe.set_rule(rule_of_table(table)).unwrap();
            universe.set_generation(y.unsigned_abs()).unwrap();
            universe.set_engine(ENGINES[engine]).unwrap();
            universe.advance(count).unwrap();
            cells = oracle::run_from(y.unsigned_abs(), &cells, table, None, count);
            prop_assert_eq!(&cells_of(&universe), &cells);
            universe = if count % 4 == 0 { universe.clone() } else { universe };
        }
    }
}

/// Enough squares at once to fill the lanes of the widest vector, and some left over.
#[test]
fn many_squares_at_once_match_the_reference() {
    let cells = cells_of_board(&random::board(150, 110, 0.3, 4));
    let high_life = Rule { birth: 1 << 3 | 1 << 6, ..Rule::LIFE };
    let flashing = Rule { birth: 0b1000_0011, survival: 0b10 };
    for (table, first) in [(Rule::LIFE, 0), (high_life, 0), (flashing, 0), (flashing, 1)] {
        let expected = oracle::run_from(first, &cells, table, None, 23);
        for resources in every_instruction_set() {
            for engine in [Engine::Sparse, Engine::HashLife] {
                let mut universe = unbounded(&cells, resources);
                universe.set_rule(rule(table)).unwrap();
                universe.set_generation(first).unwrap();
                universe.set_engine(engine).unwrap();
                assert!(after(universe, 23) == expected, "{table:?} {engine} {resources:?}");
            }
        }
    }
}

/// On a dead background these cells sleep, and every result is known. On a live one they change.
#[test]
fn nothing_learnt_on_one_background_is_used_on_the_other() {
    let (cells, table) = (drawn("ooo/ooo/ooo"), Rule { birth: 1, survival: 0 });
    for (engine, count) in ENGINES.into_iter().flat_map(|it| [(it, 1), (it, 2), (it, 64)]) {
        let mut universe = unbounded(&cells, Resources::default());
        universe.set_rule(rule(table)).unwrap();
        universe.set_engine(engine).unwrap();
        let mut expected = cells.clone();
        for first in [0, 0, 1, 1, 0, 1, 0] {
            universe.set_generation(first).unwrap();
            universe.advance(count).unwrap();
            expected = oracle::run_from(first, &expected, table, None, count);
            assert_eq!(cells_of(&universe), expected, "{engine} {count}");
        }
    }
}

#[test]
fn a_glider_goes_any_distance_on_a_live_or_a_flashing_background() {
    // Life with live and dead exchanged; and a rule that moves and inverts every cell.
    let anti_life = "B0123478/S01234678".parse().unwrap();
    let flashing = gliderun::Rule::from_fn(|[above, ..]| !above[0]);
    let distance = BigInt::from(10).pow(50) + 1;
    for (rule, slowness) in [(anti_life, 4), (flashing, 1)] {
        for (engine, first) in [(Engine::HashLife, 0), (Engine::HashLife, 1), (Engine::Auto, 0)] {
            let mut universe = unbounded(&drawn(GLIDER), Resources::default());
            universe.set_rule(rule).unwrap();
            universe.set_engine(engine).unwrap();
            universe.set_generation(BigInt::from(10).pow(40) + first).unwrap();
            universe.advance(&distance * slowness).unwrap();
            universe.translate(&-&distance, &-&distance).unwrap();
            assert_eq!(cells_of(&universe), drawn(GLIDER));
            assert_eq!(universe.background(), rule == anti_life || first == 0);
        }
    }
}

#[test]
fn a_tiny_memory_limit_gives_the_right_cells_or_a_clear_error() {
    let cells = cells_of_board(&random::board(40, 40, 0.5, 4));
    let history: Vec<Cells> =
        std::iter::successors(Some(cells.clone()), |cells| Some(oracle::step(cells, Rule::LIFE)))
            .take(401)
            .collect();
    for engine in ENGINES {
        let finishes = |kibibytes: u64| {
            let mut universe = unbounded(&cells, on_counted_clock().with_memory(kibibytes << 10));
            universe.set_engine(engine).unwrap();
            let outcome = universe.advance(400);
            let reached = universe.generation().to_u64().unwrap();
            assert_eq!(cells_of(&universe), history[reached as usize]);
            assert_eq!(outcome.is_ok(), reached == 400);
            assert!(matches!(outcome, Ok(()) | Err(Error::OutOfMemory { .. })));
            outcome.is_ok()
        };
        let outcomes: Vec<bool> = (2..40).map(|step| finishes(2 * step)).collect();
        assert!(!outcomes[0] && outcomes[outcomes.len() - 1], "{engine}: {outcomes:?}");
    }
}

#[test]
fn the_r_pentomino_settles_as_is_known() {
    for engine in ENGINES {
        let mut universe = unbounded(&drawn(R_PENTOMINO), Resources::default());
        universe.set_engine(engine).unwrap();
        universe.advance(1103).unwrap();
        let bounds = universe.bounds().unwrap();
        assert_eq!(
            [bounds.x, bounds.y, bounds.width, bounds.height],
            [-240, -258, 501, 525].map(BigInt::from)
        );
        assert_eq!(cells_of(&universe).len(), 116);
    }
}

#[test]
fn hashlife_collects_in_mid_leap_and_goes_on() {
    let expected = after(soup(256, Engine::Sparse, Resources::default()), 4096);
    let work = [1 << 30, 5 << 20, 1 << 20, 300 << 10].map(|limit| {
        let universe = soup(256, Engine::HashLife, on_counted_clock().with_memory(limit));
        readings(|| assert!(after(universe, 4096) == expected))
    });
    // Only a collection makes it compute a result twice. In 5 MiB it computes next to none again.
    assert!(work[2..].iter().all(|&again| again > work[0]), "{work:?}");
}

#[test]
fn a_pattern_that_outgrows_the_limit_keeps_its_last_generation() {
    let replicating = |engine, resources| {
        let mut universe = soup(16, engine, resources);
        universe.set_rule("B2/S".parse().unwrap()).unwrap();
        universe
    };
    for engine in ENGINES {
        let mut universe = replicating(engine, Resources::default().with_memory(100 << 10));
        let error = universe.advance(1_000_000).unwrap_err();
        assert_eq!(error.to_string(), "the pattern does not fit in the memory limit of 100.0 KiB");
        assert!(*universe.generation() > 50.into());
        assert!(
            cells_of(&universe)
                == after(replicating(Engine::Sparse, Resources::default()), universe.generation())
        );
    }
}

/// A copy's lists are full, and must grow by no more than the original's did.
#[test]
fn a_copy_runs_in_about_the_memory_of_its_original() {
    let fits = |kibibytes: u64, is_copy: bool| {
        let (mut universe, cells) =
            (Universe::unbounded(Resources::default().with_memory(kibibytes << 10)), 48 * 40);
        universe.set_engine(Engine::Sparse).unwrap();
        let loaded =
            (0..cells).step_by(8).try_for_each(|y| universe.loader().add_run(0, y, cells as u64));
        loaded
            .and_then(|()| if is_copy { universe.clone().advance(2) } else { universe.advance(2) })
            .is_ok()
    };
    let least = (1000..3000).step_by(20).find(|&limit| fits(limit, false)).unwrap();
    assert!(least > 1000 && fits(least + 20, true), "{least} KiB");
}

#[test]
fn a_stopped_run_resumes_to_the_same_cells() {
    let expected = after(soup(700, Engine::Sparse, Resources::default()), 9000);
    for engine in ENGINES {
        let mut universe = soup(700, engine, on_counted_clock().with_memory(24 << 20));
        let mut stops = 0;
        loop {
            let mut reported = None;
            let stop = |generation: &BigInt| reported.replace(generation.clone()).is_some();
            if universe.advance_while(BigInt::from(9000) - universe.generation(), stop).unwrap() {
                break;
            }
            assert_eq!(reported.as_ref(), Some(universe.generation()));
            stops += 1;
        }
        assert!(stops >= 2, "{engine} stopped {stops} times");
        assert!(cells_of(&universe) == expected, "{engine}");
    }
}

#[test]
fn threads_change_nothing() {
    let [one, three] =
        [1, 3].map(|n| soup(2300, Engine::Sparse, Resources::default().with_threads(n)));
    let [one, three] = [one, three].map(|mut universe| {
        universe.advance(67).unwrap();
        universe.runs().unwrap().collect::<Vec<_>>()
    });
    assert!(one == three && !one.is_empty());
}

#[test]
fn a_glider_goes_any_distance() {
    let distance = BigInt::from(10).pow(100);
    for engine in [Engine::HashLife, Engine::Auto] {
        let mut universe = unbounded(&drawn(GLIDER), Resources::default());
        universe.set_engine(engine).unwrap();
        universe.advance(&distance * 4).unwrap();
        assert_eq!(universe.bounds().unwrap().x, distance);
        assert!(universe.get(&distance + 1, &distance));
        universe.translate(&-&distance, &-&distance).unwrap();
        assert_eq!(cells_of(&universe), drawn(GLIDER));
        assert!(matches!(universe.advance(BigInt::from(1) << 2000), Err(Error::TooLarge { .. })));
    }
}

#[test]
fn gliders_far_apart_and_ash_cost_nothing() {
    const FAR: i64 = 1_000_000_000_000_000;
    let pair = |shift: i64| -> Cells {
        drawn(GLIDER)
            .iter()
            .flat_map(|(x, y)| [0, FAR].map(|far| (x + shift + far, y + shift - far)))
            .collect()
    };
    let resources = Resources::default().with_memory(64 << 10);
    let mut universe = unbounded(&pair(0), resources);
    universe.set_engine(Engine::Sparse).unwrap();
    assert_eq!(after(universe, 40_000), pair(10_000));

    let mut blinker = unbounded(&drawn("ooo"), resources);
    blinker.set_engine(Engine::Sparse).unwrap();
    assert_eq!(
        after(blinker, (BigInt::from(1) << 5000) + 1),
        Cells::from([(1, -1), (1, 0), (1, 1)])
    );
}
