//! The cycles of bounded boards, against a history of every board.

use std::collections::HashMap;

use gliderun::analysis::{self, DEFAULT_MAX};
use gliderun::{BigInt, Edge, Engine, Error, Resources, Size, Universe};
use gliderun_reference::bounded::{self as oracle, Board};
use gliderun_reference::{Grid, Table, random};
use proptest::prelude::*;

use crate::support::*;

/// The boards up to the first repeat or to `max`, and where the cycle starts if it closed.
fn history(board: &Board, table: Table, grid: Grid, max: usize) -> (Vec<Board>, Option<usize>) {
    let (mut boards, mut seen) = (vec![board.clone()], HashMap::from([(board.clone(), 0)]));
    while boards.len() <= max {
        let next = oracle::step(&boards[boards.len() - 1], table, grid);
        if let Some(start) = seen.insert(next.clone(), boards.len()) {
            return (boards, Some(start));
        }
        boards.push(next);
    }
    (boards, None)
}

fn any_board() -> impl Strategy<Value = (Board, Grid)> {
    // Small ones have a word for each row. The long ones are woven, with and without copies.
    let sizes = prop_oneof![
        4 => (1..14_usize, 1..14_usize),
        1 => (around(&[65, 128, 260]), 1..6_usize),
        1 => (1..6_usize, around(&[129, 256])),
    ];
    (sizes, any_grid(), 0.1..0.7, any::<u64>()).prop_map(|((w, h), grid, density, seed)| {
        let (w, h) = size_for(grid, w, h);
        (random::board(w, h, density, seed), grid)
    })
}

fn glider_on(width: u64, height: u64, edge: Edge) -> Universe {
    let mut universe =
        Universe::bounded(Size::new(width, height), edge, Resources::default()).unwrap();
    drawn(GLIDER).iter().for_each(|&(x, y)| universe.set(x, y, true).unwrap());
    universe
}

fn start_and_period(universe: &mut Universe, max: impl Into<BigInt>) -> Option<(u64, u64)> {
    let cycle = analysis::settle(universe, max).unwrap().cycle?;
    assert_eq!((&cycle.start, &cycle.census), (universe.generation(), &None));
    assert!(cycle.dx.is_zero() && cycle.dy.is_zero());
    cycle.start.to_u64().zip(cycle.period.to_u64())
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn settling_agrees_with_the_history((board, grid) in any_board(), table in any_table(), max in 0..700_usize) {
        let (boards, start) = history(&board, table, grid, max);
        for resources in every_instruction_set() {
            let mut first = bounded(&board, grid, resources);
            first.set_rule(rule_of_table(table)).unwrap();
            let mut universe = first.clone();
            let expected = start.map(|start| (start as u64, (boards.len() - start) as u64));
            prop_assert_eq!(start_and_period(&mut universe, max), expected);
            prop_assert_eq!(universe.generation(), &start.unwrap_or(max).into());
            prop_assert_eq!(&board_of(&universe), &boards[start.unwrap_or(max)]);
            if start.is_some() {
                prop_assert_eq!(start_and_period(&mut first.clone(), boards.len()), expected);
                prop_assert_eq!(start_and_period(&mut first, boards.len() - 1), None);
                prop_assert_eq!(&board_of(&first), &boards[boards.len() - 1]);
            }
        }
    }

    #[test]
    fn a_long_run_skips_to_the_right_board((board, grid) in any_board(), table in any_table(), extra in 0..5000_u64) {
        let (boards, start) = history(&board, table, grid, 700);
        prop_assume!(start.is_some());
        let start = start.unwrap();
        for generations in [BigInt::from(10).pow(30) + extra, BigInt::from(30_000 + extra)] {
            let mut universe = bounded(&board, grid, Resources::default());
            universe.set_rule(rule_of_table(table)).unwrap();
            universe.advance(&generations).unwrap();
            let phase = ((&generations - start) % (boards.len() - start)).to_u64().unwrap();
            prop_assert_eq!(universe.generation(), &generations);
            prop_assert_eq!(&board_of(&universe), &boards[start + phase as usize]);
        }
    }
}

#[test]
fn a_glider_goes_round_a_torus_and_dies_in_a_corner() {
    assert_eq!(start_and_period(&mut glider_on(8, 8, Edge::Wrap), DEFAULT_MAX), Some((0, 32)));
    let mut cornered = glider_on(8, 8, Edge::Dead);
    assert_eq!(start_and_period(&mut cornered, DEFAULT_MAX), Some((23, 1)));
    assert_eq!(cornered.population(), 4.into());
    assert_eq!(
        start_and_period(&mut glider_on(101, 97, Edge::Wrap), DEFAULT_MAX),
        Some((0, 4 * 101 * 97))
    );
    assert_eq!(
        start_and_period(&mut glider_on(300, 300, Edge::Dead), DEFAULT_MAX),
        Some((23 + 4 * 292, 1))
    );
}

#[test]
fn a_long_period_is_skipped_too() {
    let (mut skipping, mut plodding) =
        (glider_on(101, 97, Edge::Wrap), glider_on(101, 97, Edge::Wrap));
    skipping.advance(10_u64.pow(18)).unwrap();
    plodding.set_engine(Engine::Dense).unwrap();
    plodding.advance(10_u64.pow(18) % (4 * 101 * 97)).unwrap();
    assert_eq!(board_of(&skipping), board_of(&plodding));
}

#[test]
fn generations_count_on_from_the_boards_own() {
    let mut universe = glider_on(8, 8, Edge::Dead);
    universe.set_generation(1000).unwrap();
    assert_eq!(start_and_period(&mut universe, 24), Some((1023, 1)));
    assert_eq!(
        start_and_period(&mut bounded(&Board::new(), false, Resources::default()), 1),
        Some((0, 1))
    );
}

#[test]
fn a_stop_or_a_refusal_leaves_the_board_as_it_was() {
    let board = random::board(200, 200, 0.5, 1);
    let mut universe = bounded(&board, true, Resources::default());
    universe.set_rule("B2/S".parse().unwrap()).unwrap();
    assert_eq!(analysis::settle_while(&mut universe, u128::MAX, |_| false), Ok(None));
    assert!(matches!(analysis::settle(&mut universe, -1), Err(Error::Invalid { .. })));
    assert_eq!((universe.generation(), board_of(&universe)), (&0.into(), board.clone()));

    let mut cramped = bounded(&board, true, Resources::default().with_memory(16_000));
    assert!(matches!(analysis::settle(&mut cramped, 10), Err(Error::NoRoomToSettle { .. })));
}

#[test]
fn a_batch_gives_each_boards_own_fate_in_order() {
    let make = |seed, resources| Ok(bounded(&random::board(16, 12, 0.4, seed), true, resources));
    let alone =
        |seed| analysis::settle(&mut make(seed, Resources::default()).unwrap(), 150).unwrap();
    let expected: Vec<_> = (0..200).map(alone).collect();
    for (threads, count) in [(1, 200), (3, 200), (8, 5), (2, 0)] {
        let (resources, mut fates) = (Resources::default().with_threads(threads), Vec::new());
        let receive = |fate: Option<_>| {
            fates.extend(fate);
            true
        };
        assert_eq!(analysis::settle_each(count, 150, resources, make, receive), Ok(true));
        assert_eq!(fates, expected[..count as usize]);
    }
}

#[test]
fn a_batch_ends_at_a_stop_or_at_its_first_error() {
    let resources = Resources::default().with_threads(3);
    let endless = |seed, resources| {
        let mut universe = bounded(&random::board(64, 64, 0.5, seed), true, resources);
        universe.set_rule("B2/S".parse().unwrap()).map(|()| universe)
    };
    assert_eq!(analysis::settle_each(u64::MAX, u64::MAX, resources, endless, |_| false), Ok(false));

    let too_large_from_7 = |index, resources| {
        let size = Size::new(if index < 7 { 4 } else { 1 << 57 }, 4);
        let mut board = Universe::bounded(size, Edge::Dead, resources)?;
        board.set_engine(Engine::Dense).map(|()| board)
    };
    let mut received = 0;
    let outcome = analysis::settle_each(u64::MAX, 9, resources, too_large_from_7, |fate| {
        received += u64::from(fate.is_some());
        true
    });
    assert!(matches!((outcome, received), (Err(Error::BoardTooLarge { .. }), 7)));
}
