//! However a run is stopped, it can be resumed to the same board as one straight run.

use crate::shell::*;
use crate::terminal::Terminal;
use signal_hook::consts::*;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Stdio};

const ENDLESS: &str =
    "gliderun run soup.rle -n 1e15 --time-limit 60 -o out.rle --checkpoint saved.rle";

#[track_caller]
fn assert_resumes(shell: &Shell, name: &str) {
    let until = shell.generation(name) + 10;
    let run = |from| shell.ok(&format!("gliderun run {from} --until {until} --to rle"));
    assert!(run(name) == run("soup.rle"), "{name} differs at generation {until}");
}

/// Starts a run outside any terminal's foreground, and waits until it has a checkpoint.
fn start(shell: &Shell, script: &str) -> Child {
    restore_default_signals();
    let child = shell.command(script).process_group(0).stderr(Stdio::piped()).spawn().unwrap();
    wait_until(|| shell.path("saved.rle").exists());
    child
}

#[test]
fn a_time_limit_exits_with_3() {
    let shell = Shell::with_soup("500x301");
    let message = shell.fails(
        3,
        "gliderun run soup.rle -n 1e15 --time-limit 300ms -o out.rle --checkpoint saved.mc \
         --stats stats.csv --every 1000",
    );
    assert!(message.contains("`gliderun run saved.mc --until 1000000000000000 "), "{message}");
    assert_eq!(shell.files(), ["saved.mc", "soup.rle", "stats.csv"]);
    let last_row = shell.read("stats.csv").lines().last().unwrap().to_owned();
    assert!(last_row.starts_with(&format!("{},", shell.generation("saved.mc"))));
    assert_resumes(&shell, "saved.mc");
}

#[test]
fn a_signal_saves_and_tells_which_it_was() {
    for signal in [SIGINT, SIGTERM, SIGHUP, SIGUSR1, SIGUSR2, SIGXCPU, SIGALRM] {
        let shell = Shell::with_soup("500x301");
        let child = start(&shell, &format!("exec {ENDLESS} --stats rows.csv"));
        wait_until(|| shell.path("rows.csv").exists());
        shell.ok(&format!("kill -{signal} {0} {0}", child.id()));
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(128 + signal));
        let reached = format!("at generation {} of", shell.generation("saved.rle"));
        assert!(text(&output.stderr).contains(&reached), "{}", text(&output.stderr));
        assert_eq!(shell.files(), ["rows.csv", "saved.rle", "soup.rle"]);
        assert_resumes(&shell, "saved.rle");
    }
}

#[test]
fn a_signal_that_the_parent_ignores_stays_ignored() {
    let shell = Shell::with_soup("500x301");
    let mut child = start(&shell, &format!("trap '' INT HUP; exec {ENDLESS} --checkpoint-every 0"));
    shell.ok(&format!("kill -INT {0}; kill -HUP {0}", child.id()));
    for _ in 0..3 {
        let before = shell.generation("saved.rle");
        wait_until(|| shell.generation("saved.rle") > before);
    }
    child.kill().unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(SIGKILL));
}

/// bash leaves a loop only if the command died by the signal, whatever its status.
#[test]
fn ctrl_c_saves_and_ends_a_shell_loop() {
    let shell = Shell::with_soup("500x301");
    let script = format!("trap : INT; bash -c 'for i in 1 2; do {ENDLESS}; touch next; done'");
    let mut terminal = Terminal::start(&shell, &script);
    wait_until(|| shell.path("saved.rle").exists());
    terminal.press("\x03").shows("interrupted at generation").ends_with(130);
    assert_eq!(shell.files(), ["saved.rle", "soup.rle"]);
    assert_resumes(&shell, "saved.rle");
}

#[test]
fn running_out_of_memory_saves_the_last_whole_generation() {
    let shell = Shell::new();
    shell.ok("gliderun soup --size 40x40 --edge none --rule B2/S --seed 1 -o soup.rle");
    let command = "gliderun run soup.rle -n 1e6 --engine sparse --memory 1M --checkpoint saved.rle";
    let message = shell.fails(1, command);
    assert!(message.contains("memory") && message.contains("saved to"), "{message}");
    assert!(shell.generation("saved.rle") > 0);
    assert_resumes(&shell, "saved.rle");
}
