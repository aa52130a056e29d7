//! Every pattern in Golly's collection either runs exactly as in Golly, or is refused by name.

use super::bgolly;
use crate::shell::{Shell, figure, text};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{fs, thread};

/// Odd, and no power of two, so that no engine gets its favourite step.
const GENERATIONS: i128 = 333;

/// Above this population, cells are compared as quadtrees and not one by one.
const LISTED_CELLS: i128 = 1_000_000;

/// Above this population, a pattern is for HashLife only.
const TILED_CELLS: i128 = 5_000_000;

/// What a refusal may name: the rules and formats that gliderun does not run.
const UNSUPPORTED: [&str; 5] =
    ["Generations", "Larger than Life", "rule table", "MCell", "zip archive"];

fn patterns_under(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files =
        entries.flat_map(|path| if path.is_dir() { patterns_under(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_none_or(|extension| extension != "lua")).collect()
}

#[test]
fn every_pattern_matches_golly_on_every_engine() {
    let waiting = Mutex::new(patterns_under(&bgolly::home().join("Patterns")));
    let next = || waiting.lock().unwrap().pop();
    let work = || std::iter::from_fn(next).filter(|file| conforms(file)).count();
    let matched: usize = thread::scope(|scope| {
        let cores = thread::available_parallelism().unwrap().get();
        let workers: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
        workers.into_iter().map(|worker| worker.join().unwrap()).sum()
    });
    println!("{matched} patterns match");
    assert!(matched >= 200, "only {matched} patterns ran");
}

/// Whether `file` runs. It panics if the run is wrong, or the refusal unexplained.
fn conforms(file: &Path) -> bool {
    let shell = Shell::new();
    fs::copy(file, shell.path("pattern")).unwrap();
    let info = shell.run("gliderun info pattern --json");
    let (summary, remarks) = (text(&info.stdout), text(&info.stderr));
    if !info.status.success() {
        assert!(UNSUPPORTED.iter().any(|name| remarks.contains(name)), "{file:?}: {remarks}");
        return false;
    }

    let until = figure(&summary, "generation") + GENERATIONS;
    if summary.contains("\"background\"") {
        let (theirs, _) = bgolly::quick_life(&shell, file, until - GENERATIONS, GENERATIONS);
        for engine in ["auto", "sparse", "hashlife"] {
            let run =
                format!("gliderun run pattern --until {until} --engine {engine} --to life106");
            assert!(
                bgolly::cells_of_life106(&shell.ok(&run)) == theirs,
                "{file:?} differs on {engine}"
            );
        }
        return true;
    }
    let has_history = remarks.contains("history");
    let algorithm = if has_history { "RuleLoader" } else { "HashLife" };
    bgolly::run(&shell, algorithm, file, until, "golly.mc");

    let population = figure(&summary, "population");
    let engines: &[&str] = match summary.contains("\"size\": null") {
        true if population > TILED_CELLS => &["auto", "hashlife"],
        true => &["auto", "sparse", "hashlife"],
        false if summary.contains("null") => &["auto", "sparse"],
        false => &["dense"],
    };
    // The writer gives the same bytes for the same cells, whichever engine made them.
    let nodes = |macrocell: String| -> Vec<String> {
        macrocell.lines().filter(|line| !line.starts_with('#')).map(str::to_owned).collect()
    };
    let expected = nodes(shell.ok("gliderun convert golly.mc - --to mc"));
    for engine in engines {
        shell.ok(&format!("gliderun run pattern --until {until} --engine {engine} -o ours.mc"));
        assert!(nodes(shell.read("ours.mc")) == expected, "{file:?} differs on {engine}");
    }
    if population <= LISTED_CELLS && !has_history {
        let [ours, theirs] =
            ["ours.mc", "golly.mc"].map(|name| bgolly::cells_of_macrocell(&shell.read(name)));
        assert!(ours == theirs, "{file:?} differs cell by cell");
    }
    true
}
