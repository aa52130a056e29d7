//! The command is killed at random moments, and resumed to the results of one straight run.

use crate::shell::*;
use std::process::Stdio;
use std::time::Duration;

const KILLS: usize = 12;
const TARGET: i128 = 10_000;

/// Numbers below 2^13.
fn random_numbers(seed: u64) -> impl Iterator<Item = u64> {
    let rows = gliderun_reference::random::board(13, KILLS, 0.5, seed).into_iter();
    rows.map(|bits| bits.into_iter().fold(0, |number, bit| 2 * number + u64::from(bit)))
}

fn check(shell: &Shell, input: &str, checkpoint: &str, stats: &str, seed: u64) {
    let command = |from: &str| {
        format!("gliderun run {from} --until {TARGET} -o out.rle --stats {stats} --every 7")
    };
    let results = || (shell.read("out.rle"), shell.ok(&format!("gzip -cdf {stats}")));
    shell.ok(&command(input));
    let straight = results();
    shell.ok(&format!("rm out.rle {stats}"));

    let saved = || std::fs::read(shell.path(checkpoint)).ok();
    let (mut reached, mut advances) = (0, 0);
    for (round, microseconds) in random_numbers(seed).enumerate() {
        // Both ways to resume. Saving at every row keeps the process inside a write most of the time.
        let from = if round % 3 == 2 { checkpoint } else { input };
        let script =
            format!("exec {} --checkpoint {checkpoint} --checkpoint-every 0", command(from));
        let before = saved();
        let mut child = shell.command(&script).stderr(Stdio::null()).spawn().unwrap();
        // Every fourth kill comes while the command starts up.
        if round % 4 != 3 {
            wait_until(|| saved() != before || child.try_wait().unwrap().is_some());
        }
        std::thread::sleep(Duration::from_micros(microseconds));
        child.kill().unwrap();
        let status = child.wait().unwrap();
        let generation = shell.generation(checkpoint);
        assert!(generation >= reached, "round {round} went back from {reached} to {generation}");
        assert!(status.code().is_none() || (status.success() && generation == TARGET), "{status}");
        assert!(generation == TARGET || !shell.path("out.rle").exists());
        advances += usize::from(generation > reached);
        reached = generation;
    }
    assert!(advances > 1, "no run was resumed and killed again");

    let notes = shell.ok(&format!("{} --checkpoint {checkpoint} 2>&1", command(input)));
    assert_eq!(notes, format!("note: resuming from {checkpoint}, at generation {reached}\n"));
    assert!(results() == straight, "the results differ after resuming at {reached}");
    assert!(!shell.files().concat().contains("-old"), "{:?}", shell.files());
}

#[test]
fn a_torus() {
    check(&Shell::with_soup("70x41"), "soup.rle", "saved.rle.gz", "rows.csv", 1);
}

#[test]
fn the_plane() {
    check(&Shell::with_examples(), "examples/acorn.rle", "saved.mc", "rows.jsonl.gz", 2);
}

#[test]
fn rows_reach_their_file_between_checkpoints() {
    let shell = Shell::with_soup("70x41");
    let script = "exec gliderun run soup.rle -n 1e15 --time-limit 60 --stats rows.csv --every 1e14 \
                  --checkpoint k.rle --checkpoint-every 1h";
    let mut child = shell.command(script).spawn().unwrap();
    wait_until(|| shell.path("rows.csv").exists() && shell.read("rows.csv").lines().count() > 1);
    child.kill().unwrap();
    assert_eq!(child.wait().unwrap().code(), None);
    assert_eq!(shell.generation("k.rle"), 0);
    let first = shell.ok("gliderun run soup.rle -n 0 --stats - -o /dev/null");
    assert_eq!(shell.read("rows.csv"), first);
}
