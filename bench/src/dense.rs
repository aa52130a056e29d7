//! The dense engine, against its own inner loop and the marker method.

use gliderun::internals::bare_loop;
use gliderun::{Edge, Engine, Flat, Size, Stepper, Universe};
use gliderun_reference::marker;

use crate::boards::{instructions, soup, threads};
use crate::timing::{compare, comparison_header, figure, header, percent, race, seconds};

/// A random board, and enough generations of it to time.
struct Work {
    start: Universe,
    generations: u64,
    last_result: Universe,
}

impl Work {
    fn new(side: u64, edge: Edge, rule: &str, thread_count: usize) -> Self {
        let size = Size::new(side, side);
        let mut start = Universe::bounded(size, edge, threads(thread_count)).expect("it fits");
        start.loader().add_soup(size, 0.5, side).expect("it fits");
        start.set_rule(rule.parse().expect("it is a rule")).expect("any rule runs here");
        start.set_engine(Engine::Dense).expect("it is bounded"); // `Auto` would skip cycles.
        let generations = ((1 << 34) / (side * side)).max(256);
        Work { last_result: start.clone(), start, generations }
    }

    /// Seconds for one cell's generation.
    fn time(&mut self) -> f64 {
        let Size { width, height } = self.start.size().expect("it is bounded");
        self.last_result = self.start.clone();
        let time = seconds(|| self.last_result.advance(self.generations).expect("it cannot fail"));
        time / (width * height * self.generations) as f64
    }

    /// Holds the result to that of short runs of a matrix, which share no layout with it.
    fn check(&self) {
        let cells = |universe: &Universe| -> Vec<u8> {
            let side = universe.size().expect("it is bounded").width;
            let mut cells = vec![0; (side * side) as usize];
            for run in universe.runs().expect("it is bounded") {
                cells[(run.y * side + run.x) as usize..][..run.length as usize].fill(1);
            }
            cells
        };
        let mut expected = cells(&self.start);
        let side = expected.len().isqrt();
        let stepper = Stepper::new().rule(self.start.rule()).threads(0);
        let stepper = stepper.edge(self.start.edge().expect("it is bounded"));
        for done in (0..self.generations).step_by(10) {
            let stepper = stepper.generations((self.generations - done).min(10));
            stepper.step(&mut Flat::new(&mut expected, side)).expect("the board is valid");
        }
        assert!(cells(&self.last_result) == expected);
    }
}

fn bare() -> f64 {
    let mut cells = 0;
    seconds(|| cells = bare_loop(instructions(), 50_000)) / cells as f64
}

fn rate(seconds_per_cell: f64) -> String {
    figure(1e-9 / seconds_per_cell)
}

fn rounds(side: u64) -> usize {
    if side > 10_000 { 3 } else { 9 }
}

pub fn sizes() {
    println!("{} lanes. Rates are in 10^9 cell updates a second.\n", instructions().lanes());
    header(&["Side", "Bare loop", "Dead edges", "Share", "Torus", "Share"]);
    for side in [512, 513, 777, 1024, 2047, 4096, 4099, 8192, 16_385, 32_768] {
        let [mut dead, mut torus] =
            [Edge::Dead, Edge::Wrap].map(|edge| Work::new(side, edge, "Life", 1));
        let [bare, d, t] =
            race(rounds(side), [&mut bare, &mut || dead.time(), &mut || torus.time()]);
        dead.check();
        torus.check();
        let row = [rate(bare), rate(d), percent(bare / d), rate(t), percent(bare / t)];
        println!("| {side} | {} |", row.join(" | "));
    }

    println!();
    comparison_header();
    let (mut work, start) = (Work::new(4096, Edge::Dead, "Life", 1), soup(4096, 4096, 1));
    let mut marking = || {
        let mut board = start.clone();
        seconds(|| marker::step(&mut board))
    };
    let [ours, theirs] = race(5, [&mut || work.time() * 4096.0 * 4096.0, &mut marking]);
    work.check();
    compare("4096x4096, each generation", ours, "marker method", theirs);
}

pub fn two_threads() {
    header(&[
        "Side",
        "1 thread",
        "2 threads",
        "Speed-up",
        "Two independent runs",
        "Share of those",
    ]);
    for side in [4096, 8192, 32_768] {
        let [mut one, mut two, mut left, mut right] =
            [1, 2, 1, 1].map(|n| Work::new(side, Edge::Wrap, "Life", n));
        let mut independent = || {
            std::thread::scope(|scope| {
                let other = scope.spawn(|| right.time());
                left.time().max(other.join().expect("it does not panic")) / 2.0
            })
        };
        let [serial, parallel, apart] =
            race(2 * rounds(side), [&mut || one.time(), &mut || two.time(), &mut independent]);
        two.check();
        let speed_ups = [serial / parallel, serial / apart].map(figure);
        let (rates, share) = ([serial, parallel].map(rate).join(" | "), percent(apart / parallel));
        println!("| {side} | {rates} | {}x | {}x | {share} |", speed_ups[0], speed_ups[1]);
    }
}

pub fn other_rules() {
    header(&["Rule, 4096x4096", "Rate", "Share of B3/S23"]);
    for rule in [
        "B36/S23",
        "B3678/S34678",
        "B2/S",
        "B01357/S02468",
        "B0248/S1367",
        "tlife",
        "B2-a3i/S12-ck3ajq4",
        "B2/S34H",
    ] {
        let [mut life, mut other] = ["Life", rule].map(|rule| Work::new(4096, Edge::Wrap, rule, 1));
        other.generations /= if other.start.rule().birth_counts().is_some() { 1 } else { 8 };
        let [life, ours] = race(7, [&mut || life.time(), &mut || other.time()]);
        other.check();
        println!("| {rule} | {} | {} |", rate(ours), percent(life / ours));
    }
}
