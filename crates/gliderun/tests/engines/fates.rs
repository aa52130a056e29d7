//! Settling under any rule and on any grid, against a history of every generation.

use std::collections::BTreeMap;

use gliderun::analysis::{self, Cycle};
use gliderun::{Resources, Rule, Universe};
use gliderun_reference::plane::{self as oracle, Cells, Strip};
use gliderun_reference::{Table, bounded as on_board, random};
use num_integer::Integer;
use proptest::prelude::*;

use crate::support::*;

type Map = fn((i64, i64)) -> (i64, i64);

const MAX: u64 = 60;
const SIXTH_TURN: Map = |(x, y)| (x - y, x);
const TRANSPOSE: Map = |(x, y)| (y, x);
const HEXAGON: usize = 0o673;

/// A rule with a grid, from some generation on.
#[derive(Clone, Copy, Debug)]
struct World {
    table: Table,
    strip: Option<Strip>,
    first: u64,
}

impl World {
    fn plane(table: Table) -> World {
        World { table, strip: None, first: 0 }
    }

    fn step(&self, cells: &Cells, time: usize) -> Cells {
        oracle::run_from(self.first + time as u64, cells, self.table, self.strip, 1)
    }

    fn background_period(&self) -> usize {
        1 + usize::from(oracle::background(self.table, 0) != oracle::background(self.table, 1))
    }

    /// The phases of what is `cells` at `time` with their shift, if it comes back soon.
    fn orbit(&self, cells: &Cells, time: usize) -> Option<(Vec<Cells>, (i64, i64))> {
        let mut phases = vec![cells.clone()];
        for age in 0..48 {
            let next = self.step(&phases[age], time + age);
            let (from, to) = (cells.first()?, next.first().filter(|_| next.len() < 300)?);
            let shift = (to.0 - from.0, to.1 - from.1);
            let across =
                self.strip.map_or(0, |it| if it.is_horizontal { shift.1 } else { shift.0 });
            let is_in_phase = phases.len() % self.background_period() == 0;
            if is_in_phase && across == 0 && next == moved(cells, shift) {
                return Some((phases, shift));
            }
            phases.push(next);
        }
        None
    }
}

/// The cycle of `cells` from generation `first`, with the cells at its start.
fn settle(rule: Rule, strip: Option<Strip>, first: u64, cells: &Cells) -> Option<(Cycle, Cells)> {
    let grid = strip.map(|strip| strip.suffix().parse().unwrap());
    let mut universe = Universe::empty(grid, rule, Resources::default()).unwrap();
    universe.set_generation(first).unwrap();
    cells.iter().for_each(|&(x, y)| universe.set(x, y, true).unwrap());
    let cycle = analysis::settle(&mut universe, MAX).unwrap().cycle?;
    Some((cycle, cells_of(&universe)))
}

fn census(rule: Rule, cells: &Cells) -> Option<BTreeMap<String, u64>> {
    let tallies = settle(rule, None, 0, cells)?.0.census.unwrap();
    Some(tallies.into_iter().map(|tally| (tally.apgcode, tally.count)).collect())
}

fn moved(cells: &Cells, (dx, dy): (i64, i64)) -> Cells {
    cells.iter().map(|(x, y)| (x + dx, y + dy)).collect()
}

fn soup(seed: u64) -> Cells {
    moved(&cells_of_board(&random::board(7, 7, 0.4, seed)), (-3, -3))
}

/// A rule without B0 that reads the cells in `read`, and is thin enough that soups often settle.
fn calm_table(seed: u64, read: usize) -> Table {
    let [rare, common] = [0.09, 0.45].map(|it| random::board(512, 1, it, seed).remove(0));
    Table(std::array::from_fn(|block| match block & read {
        0 => false,
        block if block & 0o020 == 0 => rare[block] == 1,
        block => common[block] == 1,
    }))
}

/// A rule with B0 whose stored cells follow `table`; if it alternates, in blocks of up to four.
fn with_background(table: Table, alternates: bool) -> Table {
    Table(std::array::from_fn(|block| match alternates {
        false => !table.0[511 - block] || block == 0,
        true if block.count_ones() < 5 => !table.0[block],
        true => table.0[511 - block],
    }))
}

/// Pieces of `cells` that are more than 5 apart, going by the length alone on a strip.
fn clusters(mut rest: Cells, strip: Option<Strip>) -> Vec<Cells> {
    let distance = |a: &(i64, i64), b: &(i64, i64)| {
        let (x, y) = ((a.0 - b.0).abs(), (a.1 - b.1).abs());
        strip.map_or(x.max(y), |strip| if strip.is_horizontal { x } else { y })
    };
    let mut clusters = Vec::new();
    while let Some(first) = rest.pop_first() {
        let mut cluster = Cells::from([first]);
        while let Some(&cell) = rest.iter().find(|a| cluster.iter().any(|b| distance(a, b) <= 5)) {
            cluster.extend(rest.take(&cell));
        }
        clusters.push(cluster);
    }
    clusters
}

fn decoded(apgcode: &str) -> Cells {
    let mut cells = Cells::new();
    let mut digits = apgcode.split_once('_').unwrap().1.chars().map(|it| it.to_digit(36).unwrap());
    let (mut x, mut top) = (0, 0);
    while let Some(digit) = digits.next() {
        match digit {
            35 => (x, top) = (0, top + 5),
            34 => x += 4 + i64::from(digits.next().unwrap()),
            32 | 33 => x += i64::from(digit) - 30,
            _ => {
                cells.extend((0..5).filter(|bit| digit >> bit & 1 == 1).map(|bit| (x, top + bit)));
                x += 1;
            }
        }
    }
    cells
}

/// Cuts a late generation into orbits by brute force, runs those backwards until the history
/// disagrees, and holds `settle` to that. Returns how many of them move, or `None` if they are not
/// all orbits.
fn check(world: World, cells: &Cells) -> Option<usize> {
    const LATE: usize = 200;
    let mut history = vec![cells.clone()];
    for time in 0..LATE {
        history.push(world.step(&history[time], time));
        history.last().filter(|cells| cells.len() < 150)?;
    }
    let outcome = settle(rule_of_table(world.table), world.strip, world.first, cells);
    let orbits = clusters(history[LATE].clone(), world.strip).into_iter();
    let orbits: Vec<_> = orbits.map(|it| world.orbit(&it, LATE)).collect::<Option<_>>()?;
    let model = |time: usize| {
        let cells = orbits.iter().flat_map(|(phases, (dx, dy))| {
            let (laps, phase) = (time as i64 - LATE as i64).div_mod_floor(&(phases.len() as i64));
            moved(&phases[phase as usize], (laps * dx, laps * dy))
        });
        let mut cells: Vec<_> = cells.collect();
        cells.sort_unstable();
        cells
    };
    let differs = |&time: &usize| !model(time).iter().eq(&history[time]);
    let start = (0..LATE).rfind(differs).map_or(0, |last| last + 1);
    let context = format!("{world:?} {cells:?}");
    let Some((cycle, at_start)) = outcome else {
        // Only a collision that is still to come excuses it.
        let mut later = history[LATE].clone();
        let collides = (LATE..10 * LATE).any(|time| {
            later = world.step(&later, time);
            !model(time + 1).iter().eq(&later)
        });
        assert!(start as u64 > MAX || collides, "{context}");
        return None;
    };
    assert_eq!(cycle.start, (world.first + start as u64).into(), "{context}");
    assert_eq!(at_start, history[start], "{context}");

    let lap = orbits.iter().fold(world.background_period(), |lap, it| lap.lcm(&it.0.len()));
    let in_lap = |(phases, (dx, dy)): &(Vec<Cells>, (i64, i64))| {
        let laps = (lap / phases.len()) as i64;
        (laps * dx, laps * dy)
    };
    let (period, shift) = match orbits.first().map(in_lap) {
        Some(shift) if orbits.iter().all(|it| in_lap(it) == shift) => (lap, shift),
        _ => {
            let ash = orbits.iter().filter(|it| it.1 == (0, 0));
            (ash.fold(world.background_period(), |all, it| all.lcm(&it.0.len())), (0, 0))
        }
    };
    let expected = (period.into(), shift.0.into(), shift.1.into());
    assert_eq!((cycle.period, cycle.dx, cycle.dy), expected, "{context}");

    // Read back on the plane, the objects do what their codes say, and make up the population.
    let (mut counted, mut is_whole) = (0, true);
    for tally in cycle.census.unwrap() {
        if tally.apgcode == "zz_EDGE" && world.strip.is_some() {
            is_whole = false;
            continue;
        }
        let (phases, shift) =
            World::plane(world.table).orbit(&decoded(&tally.apgcode), 0).expect(&context);
        let prefix = match (phases.len(), shift) {
            (1, (0, 0)) => format!("xs{}_", phases[0].len()),
            (period, (0, 0)) => format!("xp{period}_"),
            (period, _) => format!("xq{period}_"),
        };
        assert!(tally.apgcode.starts_with(&prefix), "{} {context}", tally.apgcode);
        counted +=
            tally.count as usize * phases.iter().cycle().take(lap).map(Cells::len).sum::<usize>();
    }
    let population: usize = (LATE..LATE + lap).map(|time| model(time).len()).sum();
    assert!(counted == population || (!is_whole && counted < population), "{context}");
    Some(orbits.iter().filter(|it| it.1 != (0, 0)).count())
}

/// Checks 200 soups, of which many must be judged, and some must leave ships.
fn check_soups(world: impl Fn(u64) -> World) {
    let outcomes = (0..200).filter_map(|seed| {
        let (world, cells) = (world(seed), soup(seed + 1000).into_iter());
        check(
            world,
            &cells.filter_map(|it| world.strip.map_or(Some(it), |strip| strip.cell(it))).collect(),
        )
    });
    let ships: Vec<usize> = outcomes.collect();
    let with_ships = ships.iter().filter(|&&count| count > 0).count();
    assert!(ships.len() >= 60 && with_ships >= 10, "{} {with_ships}", ships.len());
}

#[test]
fn rules_with_no_symmetry_agree_with_the_history() {
    check_soups(|seed| World::plane(calm_table(seed, 0o777)));
}

#[test]
fn rules_that_read_fewer_cells_agree_with_the_history() {
    check_soups(|seed| {
        World::plane(calm_table(seed, [HEXAGON, 0o272, 0o720, 0o757][seed as usize % 4]))
    });
}

#[test]
fn rules_with_a_background_agree_with_the_history() {
    check_soups(|seed| {
        let table = with_background(calm_table(seed, 0o777), seed % 4 != 0);
        World { table, strip: None, first: seed % 3 }
    });
}

#[test]
fn strips_agree_with_the_history() {
    check_soups(|seed| {
        let strip = Strip {
            is_horizontal: seed % 2 == 0,
            breadth: 1 + seed as i64 % 9,
            wraps: seed % 5 < 3,
        };
        let table = calm_table(seed, 0o777);
        let table = if seed % 7 < 2 { with_background(table, seed % 7 == 0) } else { table };
        World { table, strip: Some(strip), first: seed % 3 }
    });
}

#[test]
fn an_empty_plane_has_the_period_of_its_background() {
    for (rule, period) in [("B0/S", 2), ("B0/S8", 1)] {
        assert_eq!(
            settle(rule.parse().unwrap(), None, 0, &Cells::new()).unwrap().0.period,
            period.into()
        );
    }
}

#[test]
fn images_share_a_code_just_where_the_rule_has_that_symmetry() {
    let maps: [Map; 7] = [
        |(x, y)| (-x, y),
        |(x, y)| (x, -y),
        |(x, y)| (-x, -y),
        TRANSPOSE,
        |(x, y)| (-y, -x),
        |(x, y)| (-y, x),
        |(x, y)| (y, -x),
    ];
    let shape = drawn("ooo/o");
    for (index, map) in maps.into_iter().enumerate() {
        // Nothing changes, but for a birth in a block that the shape never has, and in its images.
        let mut births = vec![moved(&drawn("ooo/o.o/o"), (-1, -1))];
        (0..3).for_each(|last| births.push(births[last].iter().map(|&cell| map(cell)).collect()));
        let rule = Rule::from_fn(|block| {
            let rows = block.map(|row| row.map(u8::from).to_vec()).to_vec();
            block[1][1] || births.contains(&moved(&cells_of_board(&rows), (-1, -1)))
        });
        let census = |cells: &Cells| census(rule, cells).unwrap();
        for (other, image) in maps.into_iter().enumerate() {
            let is_symmetry = births.contains(&births[0].iter().map(|&it| image(it)).collect());
            let image = shape.iter().map(|&cell| image(cell)).collect();
            assert_eq!(census(&image) == census(&shape), is_symmetry, "{index} {other}");
        }
    }
}

#[test]
fn a_hexagonal_rule_has_the_hexagons_twelve_symmetries() {
    let rule = "B2/S34H".parse().unwrap();
    let mut kinds = BTreeMap::new();
    for seed in 0..12 {
        let (mut cells, expected) = (soup(seed), census(rule, &soup(seed)));
        for map in [SIXTH_TURN; 5].into_iter().chain([TRANSPOSE]).chain([SIXTH_TURN; 5]) {
            cells = cells.into_iter().map(map).collect();
            assert_eq!(census(rule, &cells), expected, "{seed}");
        }
        kinds.extend(expected.unwrap_or_default());
    }
    assert!(kinds.len() >= 3, "{kinds:?}");
}

#[test]
fn cells_touch_only_if_the_rule_reads_them() {
    let count = |rule: &str, picture: &str| -> u64 {
        census(rule.parse().unwrap(), &drawn(picture)).unwrap().values().sum()
    };
    for (rule, counts) in
        [("B8/S0123", [1, 1, 1]), ("B6/S0123H", [1, 1, 2]), ("B4/S0123V", [1, 2, 2])]
    {
        assert_eq!(["oo", "o/.o", ".o/o"].map(|picture| count(rule, picture)), counts, "{rule}");
    }
}

#[test]
fn a_strip_has_the_planes_objects_and_some_of_its_own() {
    let fate = |breadth: i64, wraps: bool, cells: Cells| {
        let strip = Strip { is_horizontal: true, breadth, wraps };
        let cells = cells.into_iter().filter_map(|cell| strip.cell(cell)).collect();
        let cycle = settle(Rule::LIFE, Some(strip), 0, &cells);
        let Cycle { period, dx, dy, census, .. } = cycle.unwrap().0;
        let census = census
            .unwrap()
            .into_iter()
            .map(|it| format!("{} {}", it.count, it.name.unwrap_or(&it.apgcode)));
        format!("{period} ({dx}, {dy}): {}", census.collect::<Vec<_>>().join(", "))
    };
    assert_eq!(fate(9, true, drawn(GLIDER)), "36 (9, 0): 1 glider");
    assert_eq!(fate(12, true, &drawn(GLIDER) | &drawn_at(GLIDER, 0, 6)), "24 (6, 0): 2 glider");
    assert_eq!(fate(9, false, drawn(GLIDER)), "1 (0, 0): 1 block");
    assert_eq!(fate(8, true, drawn_at("oo/oo", 0, 3)), "1 (0, 0): 1 block");
    assert_eq!(fate(8, false, drawn_at("o..o/oooo", 0, 2)), "1 (0, 0): 1 zz_EDGE");
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_bounded_grid_has_the_cycle_of_its_history(
        table in any_table(),
        grid in any_grid(),
        width in 1..6_usize,
        height in 1..5_usize,
        seed: u64,
    ) {
        let (width, height) = size_for(grid, width, height);
        let mut history = vec![random::board(width, height, 0.5, seed)];
        let mut universe = bounded(&history[0], grid, Resources::default());
        universe.set_rule(rule_of_table(table)).unwrap();
        let repeat = (0..300).find_map(|last| {
            history.push(on_board::step(&history[last], table, grid));
            let start = history[..=last].iter().position(|earlier| *earlier == history[last + 1])?;
            Some((start, last + 1 - start))
        });
        let cycle = analysis::settle(&mut universe, 300).unwrap().cycle;
        let expected = repeat.map(|(start, period)| (start.into(), period.into()));
        prop_assert_eq!(cycle.map(|it| (it.start, it.period)), expected);
        prop_assert_eq!(&board_of(&universe), &history[repeat.map_or(300, |it| it.0)]);
    }
}
