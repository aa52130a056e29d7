//! What the analysis costs, against just running as far.

use gliderun::{Edge, Engine, Resources, Size, Universe, analysis};

use crate::boards::same_cells;
use crate::timing::{figure, header, race, seconds, time};

const IWONA: [(i64, i64); 19] = [
    (14, 0),
    (15, 0),
    (16, 0),
    (2, 6),
    (3, 7),
    (4, 7),
    (3, 8),
    (18, 8),
    (18, 9),
    (18, 10),
    (19, 11),
    (18, 12),
    (19, 12),
    (7, 13),
    (8, 13),
    (8, 14),
    (0, 19),
    (1, 19),
    (1, 20),
];

fn soup(side: u64, edge: Edge, rule: &str) -> Universe {
    let size = Size::new(side, side);
    let mut universe = Universe::bounded(size, edge, Resources::default()).expect("it fits");
    universe.loader().add_soup(size, 0.5, 1).expect("it fits");
    universe.set_rule(rule.parse().expect("a B/S rule")).expect("any rule runs here");
    universe
}

/// A copy of `start` that never looks for a cycle.
fn plain(start: &Universe) -> Universe {
    let mut universe = start.clone();
    if start.size().is_some() {
        universe.set_engine(Engine::Dense).expect("it is bounded");
    }
    universe
}

/// The seconds that `work` takes on a copy of `start`, which becomes `end`.
fn on_copy(start: &Universe, end: &mut Universe, work: impl FnOnce(&mut Universe)) -> f64 {
    *end = start.clone();
    seconds(|| work(end))
}

fn print_row(work: &str, [ours, plain]: [f64; 2]) {
    println!("| {work} | {} | {} | {}x |", time(ours), time(plain), figure(ours / plain));
}

fn settling(work: &str, start: &Universe) {
    let settle = |universe: &mut Universe| {
        let fate = analysis::settle(universe, analysis::DEFAULT_MAX).expect("it fits");
        fate.cycle.expect("it settles")
    };
    let cycle = settle(&mut start.clone());
    let length =
        if start.size().is_some() { &cycle.start + &cycle.period } else { cycle.start.clone() };
    let (plain, mut settled, mut run) = (plain(start), start.clone(), start.clone());
    let times = race(
        9,
        [&mut || on_copy(start, &mut settled, |it| drop(settle(it))), &mut || {
            on_copy(&plain, &mut run, |it| it.advance(&length).expect("it fits"))
        }],
    );
    assert!(same_cells(&settled, &run));
    print_row(&format!("{work}: start {}, period {}", cycle.start, cycle.period), times);
}

fn never_cycling(side: u64, rule: &str, generations: u64) {
    let start = soup(side, Edge::Wrap, rule);
    let (plain, mut watched, mut run) = (plain(&start), start.clone(), start.clone());
    let advance = |universe: &mut Universe| universe.advance(generations).expect("it is bounded");
    let times = race(
        9,
        [&mut || on_copy(&start, &mut watched, advance), &mut || {
            on_copy(&plain, &mut run, advance)
        }],
    );
    assert!(same_cells(&watched, &run));
    print_row(&format!("{side}x{side} torus, {rule}, {generations} generations"), times);
}

pub fn run() {
    header(&["Settling", "Time", "A plain run as far", "Ratio"]);
    for (side, edge) in [(32, Edge::Wrap), (100, Edge::Dead), (256, Edge::Wrap), (2048, Edge::Dead)]
    {
        settling(&format!("{side}x{side} soup, edge {edge}"), &soup(side, edge, "Life"));
    }
    let mut glider =
        Universe::bounded(Size::new(101, 97), Edge::Wrap, Resources::default()).expect("it fits");
    for (x, y) in [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)] {
        glider.set(x, y, true).expect("it is on the board");
    }
    settling("A glider on a 101x97 torus", &glider);
    let mut iwona = Universe::unbounded(Resources::default());
    IWONA.iter().for_each(|&(x, y)| iwona.set(x, y, true).expect("it fits"));
    settling("Iwona, with its census", &iwona);

    println!();
    header(&["A run that never cycles", "auto", "dense", "Ratio"]);
    never_cycling(32, "B2/S", 1_000_000);
    never_cycling(256, "B2/S", 300_000);
    never_cycling(4096, "B3/S23", 4000);
}
