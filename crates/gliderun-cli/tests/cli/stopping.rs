//! However a run is stopped, it can be resumed to the same board as one straight run.

use crate::shell::*;
use std::process::{Child, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

/// B2/S never settles, so a board one generation out would differ.
fn with_soup() -> Shell {
    let shell = Shell::new();
    shell.ok("gliderun soup --size 500x301 --edge wrap --rule B2/S --seed 1 -o soup.rle");
    shell
}

fn saved_generation(shell: &Shell, name: &str) -> i128 {
    figure(&shell.ok(&format!("gliderun info {name} --json")), "generation")
}

#[track_caller]
fn assert_resumes(shell: &Shell, name: &str) {
    let until = saved_generation(shell, name) + 10;
    let run = |from| shell.ok(&format!("gliderun run {from} --until {until} --to rle"));
    assert!(run(name) == run("soup.rle"), "{name} differs at generation {until}");
}

/// Starts a run that would never end, and waits until it has a checkpoint.
fn start(shell: &Shell, from: &str, name: &str, options: &str) -> Child {
    let script = format!(
        "exec gliderun run {from} -n 1e15 --time-limit 60 -o out.rle --checkpoint {name} {options}"
    );
    let child = shell.command(&script).stderr(Stdio::piped()).spawn().unwrap();
    let began = Instant::now();
    while !shell.path(name).exists() && began.elapsed() < Duration::from_secs(60) {
        sleep(Duration::from_millis(2));
    }
    child
}

#[test]
fn a_time_limit_exits_with_3() {
    let shell = with_soup();
    let message = shell.fails(
        3,
        "gliderun run soup.rle -n 1e15 --time-limit 300ms -o out.rle --checkpoint saved.mc \
         --stats stats.csv --every 1000",
    );
    assert!(message.contains("`gliderun run saved.mc --until 1000000000000000`"), "{message}");
    assert_eq!(shell.files(), ["saved.mc", "soup.rle", "stats.csv"]);
    let last_row = shell.read("stats.csv").lines().last().unwrap().to_owned();
    assert!(last_row.starts_with(&format!("{},", saved_generation(&shell, "saved.mc"))));
    assert_resumes(&shell, "saved.mc");
}

#[test]
fn a_signal_saves_and_tells_which_it_was() {
    for (signal, status) in [("INT", 130), ("TERM", 143)] {
        let shell = with_soup();
        let child = start(&shell, "soup.rle", "saved.rle", "");
        sleep(Duration::from_millis(100));
        shell.ok(&format!("kill -{signal} {0} {0}", child.id()));
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(status));
        let reached = format!("at generation {} of", saved_generation(&shell, "saved.rle"));
        assert!(text(&output.stderr).contains(&reached), "{}", text(&output.stderr));
        assert_eq!(shell.files(), ["saved.rle", "soup.rle"]);
        assert_resumes(&shell, "saved.rle");
    }
}

#[test]
fn a_checkpoint_survives_kill_9_at_any_moment() {
    for name in ["saved.rle.gz", "saved.mc"] {
        let shell = with_soup();
        // Saving after every generation keeps the process inside a write nearly all the time.
        let options = "--checkpoint-every 0 --stats /dev/null";
        let mut round = 0;
        while round < 15 || saved_generation(&shell, name) < 5 {
            let mut child =
                start(&shell, if round == 0 { "soup.rle" } else { name }, name, options);
            sleep(Duration::from_millis(7 * round));
            child.kill().unwrap();
            assert_eq!(child.wait().unwrap().code(), None);
            assert_resumes(&shell, name);
            round += 1;
        }
        assert!(!shell.path("out.rle").exists());
    }
}

#[test]
fn a_result_too_large_for_its_format_is_in_the_checkpoint() {
    let shell = Shell::with("r.rle", "b2o$2o$bo!");
    shell.write("out.csv", "precious");
    let message = shell.fails(1, "gliderun run r.rle -n 2^80 -o out.csv --checkpoint saved.rle");
    assert!(message.contains(".mc"), "{message}");
    assert_eq!(shell.read("out.csv"), "precious");
    assert_eq!(saved_generation(&shell, "saved.rle"), 1 << 80);
}

#[test]
fn running_out_of_memory_saves_the_last_whole_generation() {
    let shell = Shell::new();
    shell.ok("gliderun soup --size 40x40 --edge none --rule B2/S --seed 1 -o soup.rle");
    let command = "gliderun run soup.rle -n 1e6 --engine sparse --memory 1M --checkpoint saved.rle";
    let message = shell.fails(1, command);
    assert!(message.contains("memory") && message.contains("saved to"), "{message}");
    assert!(saved_generation(&shell, "saved.rle") > 0);
    assert_resumes(&shell, "saved.rle");
}
