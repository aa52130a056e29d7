//! The unbounded plane, against `bgolly` and lifelib, and large boards against the plane.
//!
//! gliderun is timed from start to exit. The peers are timed without their loading, but for the soups
//! in Hensel rules.

use gliderun_formats::ReadOptions;

use crate::programs::{self, field, gliderun, measure, measure_within, mebibytes};
use crate::timing::{figure, header, time};

const PATTERNS: &str = "/usr/share/golly/Patterns";
const MEBIBYTES: &str = "4000";
/// An engine that takes more seconds than this is no contender.
const PATIENCE: u32 = 15;
const ENGINES: [&str; 3] = ["auto", "sparse", "hashlife"];

const WORKLOADS: [(&str, u64); 6] = [
    ("Life/Methuselahs/lidka-predecessor.rle", 1 << 15),
    ("Life/Signal-Circuitry/Turing-Machine-3-state.rle", 1 << 16),
    ("Life/Miscellaneous/twinprimes.rle", 1 << 20),
    ("HashLife/metapixel-galaxy.mc.gz", 1 << 20),
    ("HashLife/metacatacryst.mc", 1 << 30),
    ("HashLife/linear-propagator-p237228340.mc.gz", 1 << 24),
];

/// Rules in which soups settle: two near Life, two far from it, and one whose soups settle late.
const HENSEL_RULES: [(&str, &str); 5] = [
    ("tlife", "B3/S2-i34q"),
    ("LeapLife", "B2n3/S23-q"),
    ("Just Friends", "B2-a/S12"),
    ("", "B2ce3aiy/S12aei3r"),
    ("", "B2in3/S123a"),
];

struct Entry {
    seconds: f64,
    peak_bytes: f64,
    population: String,
}

/// The best of up to five runs, fewer when they are slow.
fn best(run: impl Fn() -> Option<Entry>) -> Option<Entry> {
    let first = run()?;
    let repeats = (3.0 / first.seconds).min(4.0) as usize;
    (0..repeats).filter_map(|_| run()).chain([first]).min_by(|a, b| a.seconds.total_cmp(&b.seconds))
}

fn ours(path: &str, generations: &str, options: &[&str]) -> Option<Entry> {
    let memory = format!("{MEBIBYTES}MiB");
    let command = [&gliderun(), "run", path, "-n", generations, "--memory", &memory, "--json"];
    let outcome = measure_within(PATIENCE, &[&command[..], options].concat())?;
    let population = field(&outcome.stdout, "population");
    Some(Entry { seconds: outcome.seconds, peak_bytes: outcome.peak_bytes, population })
}

fn bgolly(path: &str, generations: &str, options: &[&str]) -> Option<Entry> {
    let command =
        [&["bgolly", "-M", MEBIBYTES, "-b", "-m", generations], options, &[path]].concat();
    let outcome = measure_within(2 * PATIENCE, &command)?;
    // Each step prints "TIME GENERATION", then counts the cells and prints "TIME pop COUNT".
    let (mut seconds, mut counted_at, mut population) = (0.0, None, String::new());
    for line in outcome.stdout.lines() {
        let words: Vec<&str> = line.split_whitespace().collect();
        match (words.first().and_then(|word| word.parse::<f64>().ok()), &words[..]) {
            (Some(stamp), [_, "pop", count]) => {
                (counted_at, population) = (Some(stamp), count.replace(',', ""))
            }
            (Some(stamp), _) => seconds += counted_at.map_or(0.0, |start| stamp - start),
            _ => {}
        }
    }
    Some(Entry { seconds, peak_bytes: outcome.peak_bytes, population })
}

fn lifelib(path: &str, generations: &str) -> Option<Entry> {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/lifelib_peer.py");
    let outcome = measure(&["python3", script, path, generations, MEBIBYTES]);
    let result = outcome.stdout.lines().last().and_then(|line| line.split_once(' '));
    let (seconds, population) = result.expect("the script prints seconds and population");
    let seconds = seconds.parse().expect("the seconds are a number");
    Some(Entry { seconds, peak_bytes: outcome.peak_bytes, population: population.into() })
}

pub fn run() {
    header(&[
        "Pattern",
        "Generations",
        "auto",
        "sparse",
        "hashlife",
        "QuickLife",
        "HashLife",
        "lifelib",
        "Speed-up on the best peer",
        "auto / best forced",
        "Peak memory",
        "HashLife's",
    ]);
    let soup = (programs::soup("soup-1024.rle", 1024, "none"), 1 << 14);
    let files = WORKLOADS.map(|(name, generations)| (format!("{PATTERNS}/{name}"), generations));
    let workloads: Vec<_> = [soup].into_iter().chain(files).collect();
    let speed_ups: Vec<f64> = workloads.iter().map(|(path, count)| row(path, *count)).collect();
    let mean = speed_ups.iter().product::<f64>().powf(1.0 / speed_ups.len() as f64);
    println!("\nGeometric mean of the speed-ups: {}x.", figure(mean));

    println!();
    header(&[
        "With scattered ash",
        "Generations",
        "auto",
        "sparse",
        "hashlife",
        "auto / best forced",
    ]);
    let nothing = programs::scratch("nothing-else.rle");
    std::fs::write(&nothing, "x = 0, y = 0\n!\n").expect("the scratch folder is writable");
    for (path, count) in [(nothing, 1 << 23)].iter().chain(&workloads) {
        row_with_ash(path, *count);
    }

    println!();
    header(&["Acorn", "Generations", "Time", "Against the plane", "Peak memory"]);
    [2000, 1_000_000].into_iter().for_each(rows_on_large_boards);
}

/// Whole commands: a 1024x1024 soup for 2^14 generations.
pub fn hensel_soups() {
    const GENERATIONS: &str = "16384";
    header(&["Rule", "auto", "sparse", "hashlife", "QuickLife", "HashLife", "Speed-up"]);
    let (soup, path) =
        (programs::soup("soup-1024.rle", 1024, "none"), programs::scratch("hensel.rle"));
    for (name, rule) in HENSEL_RULES {
        programs::time(&[&gliderun(), "run", &soup, "-n", "0", "--rule", rule, "-o", &path]);
        let own = ENGINES.map(|engine| best(|| ours(&path, GENERATIONS, &["--engine", engine])));
        let peers = ["QuickLife", "HashLife"].map(|algorithm| {
            best(|| {
                let steps = ["-m", GENERATIONS, "-i", GENERATIONS];
                let command = [&["bgolly", "-M", MEBIBYTES, "-a", algorithm], &steps[..], &[&path]];
                let outcome = measure_within(PATIENCE, &command.concat())?;
                // The last line is "GENERATION: POPULATION".
                let population = outcome.stdout.split_whitespace().last()?.replace(',', "");
                Some(Entry { seconds: outcome.seconds, peak_bytes: outcome.peak_bytes, population })
            })
        });
        let auto = own[0].as_ref().expect("auto finishes");
        assert!(
            own.iter().chain(&peers).flatten().all(|it| it.population == auto.population),
            "{rule}"
        );
        let speed_up = figure(fastest(&peers) / auto.seconds);
        let label = format!("{name} {rule}");
        println!("| {} | {} | {} | {speed_up}x |", label.trim(), times(&own), times(&peers));
    }
}

fn name(path: &str) -> &str {
    path.rsplit('/').next().and_then(|name| name.split('.').next()).unwrap_or(path)
}

/// A scratch copy of a pattern among 5000 blinkers and blocks, over 10^8 cells a side.
fn with_ash(path: &str) -> String {
    const SIDE: i64 = 100_000_000;
    let mut document = ReadOptions::new().open(path).expect("the pattern loads");
    let mut loader = document.universe_mut().loader();
    for index in 1..=5000_i64 {
        let [x, y] = [61_803_399, 41_421_356].map(|step| index * index * step % SIDE - SIDE / 2);
        let rows: &[u64] = if index % 2 == 0 { &[3] } else { &[2, 2] };
        (y..).zip(rows).for_each(|(y, &length)| loader.add_run(x, y, length).expect("it fits"));
    }
    loader.finish();
    let copy = programs::scratch(if path.ends_with(".rle") { "ash.rle" } else { "ash.mc" });
    document.save(&copy, None).expect("the scratch folder is writable");
    copy
}

fn row_with_ash(path: &str, generations: u64) {
    let (copy, count) = (with_ash(path), generations.to_string());
    let entries = ENGINES.map(|engine| best(|| ours(&copy, &count, &["--engine", engine])));
    let auto = entries[0].as_ref().expect("auto finishes");
    assert!(entries.iter().flatten().all(|it| it.population == auto.population), "{path}");
    let ratio = figure(auto.seconds / fastest(&entries[1..]));
    println!("| {} | 2^{} | {} | {ratio}x |", name(path), generations.ilog2(), times(&entries));
}

fn rows_on_large_boards(generations: u64) {
    let acorn = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/acorn.rle");
    let run = |options: &[&str]| {
        best(|| ours(acorn, &generations.to_string(), options)).expect("the run finishes")
    };
    let plane = run(&[]);
    for (size, edge) in [("1e6x1e6", "wrap"), ("1e9x1e9", "wrap"), ("1e9x1e9", "dead")] {
        let board = run(&["--size", size, "--edge", edge]);
        assert_eq!(board.population, plane.population, "nothing reaches the edge");
        println!(
            "| {size}, edge {edge} | {generations} | {} | {}x | {} |",
            time(board.seconds),
            figure(board.seconds / plane.seconds),
            mebibytes(board.peak_bytes)
        );
    }
}

fn fastest(entries: &[Option<Entry>]) -> f64 {
    entries.iter().flatten().map(|entry| entry.seconds).fold(f64::INFINITY, f64::min)
}

fn times(entries: &[Option<Entry>]) -> String {
    let cells = entries.iter().map(|entry| entry.as_ref().map_or("-".into(), |e| time(e.seconds)));
    cells.collect::<Vec<_>>().join(" | ")
}

/// Prints one workload's row, and returns its speed-up.
fn row(path: &str, generations: u64) -> f64 {
    let count = &generations.to_string();
    let own = ENGINES.map(|engine| best(|| ours(path, count, &["--engine", engine])));
    // QuickLife cannot read macrocell files. HashLife leaps at once, or by doubling steps.
    let quick =
        path.ends_with(".rle").then(|| best(|| bgolly(path, count, &["-i", count]))).flatten();
    let styles = [&["-a", "HashLife"][..], &["-a", "HashLife", "-2"]];
    let hashed = styles.into_iter().filter_map(|options| best(|| bgolly(path, count, options)));
    let peers = [
        quick,
        hashed.min_by(|a, b| a.seconds.total_cmp(&b.seconds)),
        best(|| lifelib(path, count)),
    ];

    let auto = own[0].as_ref().expect("auto finishes");
    for entry in own.iter().chain(&peers).flatten() {
        assert_eq!(entry.population, auto.population, "{path}");
    }
    let speed_up = fastest(&peers) / auto.seconds;
    println!(
        "| {} | 2^{} | {} | {} | {}x | {}x | {} | {} |",
        name(path),
        generations.ilog2(),
        times(&own),
        times(&peers),
        figure(speed_up),
        figure(auto.seconds / fastest(&own[1..])),
        mebibytes(auto.peak_bytes),
        peers[1].as_ref().map_or("-".into(), |entry| mebibytes(entry.peak_bytes)),
    );
    speed_up
}
