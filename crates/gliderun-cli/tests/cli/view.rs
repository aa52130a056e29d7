//! `gliderun view`, in a real pseudo-terminal.

use crate::shell::*;
use pty_process::blocking::{Command, Pty};
use std::io::{Read, Write};
use std::process::Child;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(30);
const GLIDER_IN_HALF_BLOCKS: [&str; 2] = [" ▀▄", "▀▀▀"];

struct Terminal {
    pty: Arc<Pty>,
    shell: Child,
    output: mpsc::Receiver<Vec<u8>>,
    parser: vt100::Parser,
}

impl Terminal {
    /// Runs `script`, then prints its status and whether the terminal's modes are as before.
    fn start(folder: &Shell, script: &str) -> Self {
        let (pty, pts) = pty_process::blocking::open().unwrap();
        pty.resize(pty_process::Size::new(24, 100)).unwrap();
        let script = format!(
            r#"before=$(stty -g); {script}; status=$?
            [ "$(stty -g)" = "$before" ] && echo "restored with status $status.""#
        );
        let command = Command::new("sh").args(["-c", &script]).env("PATH", search_path());
        let shell = command.current_dir(folder.path("")).spawn(pts).unwrap();
        let (pty, (sender, output)) = (Arc::new(pty), mpsc::channel());
        let reader = pty.clone();
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = (&*reader).read(&mut bytes) {
                let _ = sender.send(bytes[..count].to_vec());
            }
        });
        Self { pty, shell, output, parser: vt100::Parser::new(24, 100, 0) }
    }

    fn press(&mut self, keys: &str) -> &mut Self {
        (&*self.pty).write_all(keys.as_bytes()).unwrap();
        self
    }

    #[track_caller]
    fn wait_until(&mut self, is_there: impl Fn(&str) -> bool) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while !is_there(&self.parser.screen().contents()) {
            match deadline
                .checked_duration_since(Instant::now())
                .map(|t| self.output.recv_timeout(t))
            {
                Some(Ok(bytes)) => self.parser.process(&bytes),
                _ => panic!("the screen stayed at:\n{}", self.parser.screen().contents()),
            }
        }
        self
    }

    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Self {
        self.wait_until(|screen| screen.contains(text))
    }

    /// Waits until the rows above the status line hold just this, wherever it is.
    #[track_caller]
    fn draws(&mut self, expected: &[&str]) -> &mut Self {
        self.wait_until(|screen| {
            let rows = screen.lines().filter(|row| !row.trim().is_empty() && !row.contains("pop"));
            let rows: Vec<&str> = rows.collect();
            let indent = rows.iter().map(|row| row.len() - row.trim_start().len()).min();
            rows.iter().map(|row| row[indent.unwrap()..].trim_end()).eq(expected.iter().copied())
        })
    }

    #[track_caller]
    fn ends_with(&mut self, status: i32) {
        self.shows(&format!("restored with status {status}."));
        let screen = self.parser.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        // The viewer follows its shell, when the terminal hangs up.
        let _ = self.shell.kill();
        let _ = self.shell.wait();
    }
}

/// A viewer of a paused glider, which leaves its process id in the file `pid`.
fn paused_glider() -> (Shell, Terminal) {
    let shell = Shell::with("a.rle", GLIDER);
    let script = "sh -c 'echo $$ > pid; exec gliderun view a.rle --paused'";
    let mut terminal = Terminal::start(&shell, script);
    terminal.shows("paused   gen 0  pop 5  B3/S23  0/s  speed 16");
    (shell, terminal)
}

#[test]
fn it_steps_plays_leaps_and_resets() {
    let (_shell, mut terminal) = paused_glider();
    terminal.press("nnn").shows("gen 3 ").press("\t").shows("gen 19 ");
    terminal.press("r").shows("gen 0 ").draws(&GLIDER_IN_HALF_BLOCKS);
    terminal.press(&"+".repeat(37)).press("-\t").shows("gen 1099511627776 ").draws(&[]);
    terminal.press("f").draws(&["  ██", "    ██", "██████"]);
    terminal.press(" ").shows("playing").wait_until(|screen| !screen.contains("1099511627776"));
    terminal.press(" ").shows("paused").press("q").ends_with(0);
}

#[test]
fn it_zooms_pans_and_helps() {
    let (_shell, mut terminal) = paused_glider();
    terminal.draws(&GLIDER_IN_HALF_BLOCKS).press("o").shows("zoom 1:2").draws(&["⠬⠆"]);
    terminal.press("oooo").shows("zoom 1:32").draws(&["░"]);
    terminal.press("iiiiillllll").draws(&[]).press("hhhhhh").draws(&GLIDER_IN_HALF_BLOCKS);
    terminal.press("?").shows("play or pause").press(" ").draws(&GLIDER_IN_HALF_BLOCKS);
}

#[test]
fn edits_by_key_and_mouse_are_saved() {
    let (shell, mut terminal) = paused_glider();
    terminal.press("c").shows("pop 0").press("exlxlx").shows("pop 3").shows("at 3,1");
    terminal.press("\x1b[<0;51;11M\x1b[<0;51;11m").shows("pop 4");
    terminal.press("sb.txt\r").shows("saved b.txt");
    assert_eq!(shell.read("b.txt"), "100\n111\n");
    terminal.press("sa.rle\r").shows("replace a.rle?").press("n").shows("not saved");
    assert_eq!(shell.read("a.rle"), GLIDER);
    terminal.press("smissing/c.rle\r").shows("not saved: missing/c.rle").press("q").ends_with(0);
}

#[test]
fn it_follows_the_terminals_size() {
    let (_shell, mut terminal) = paused_glider();
    for (rows, columns) in [(1, 1), (40, 120)] {
        terminal.pty.resize(pty_process::Size::new(rows, columns)).unwrap();
    }
    terminal.parser = vt100::Parser::new(40, 120, 0);
    terminal.wait_until(|screen| screen.lines().nth(39).is_some_and(|row| row.len() == 120));
    terminal.draws(&GLIDER_IN_HALF_BLOCKS).press("q").ends_with(0);
}

#[test]
fn keys_answer_during_a_step_that_would_never_end() {
    let shell = Shell::new();
    let soup = "gliderun soup --size 300x300 --edge wrap --rule B2/S --seed 1";
    let mut terminal = Terminal::start(&shell, &format!("{soup} | gliderun view --speed 2^60"));
    terminal.shows("playing").press("?").shows("play or pause").press("  ").shows("paused");
    terminal.press("\t").shows("working").press("q").ends_with(0);
}

#[test]
fn with_no_input_it_opens_a_soup() {
    let shell = Shell::new();
    let mut terminal = Terminal::start(&shell, "gliderun view --paused");
    terminal.shows("paused").press("s\r").shows("saved soup-saved.rle").press("q").ends_with(0);
    assert!(figure(&shell.ok("gliderun info soup-saved.rle --json"), "population") > 1000);
}

#[test]
fn the_terminal_is_restored_after_ctrl_c_and_signals() {
    paused_glider().1.press("\x03").ends_with(130);
    let (shell, mut terminal) = paused_glider();
    shell.ok("kill $(cat pid)");
    terminal.ends_with(143);
}

#[test]
#[cfg(target_os = "linux")]
fn a_paused_viewer_sleeps() {
    let (shell, mut terminal) = paused_glider();
    let activity =
        || shell.ok("cd /proc/$(cat pid); grep ctxt task/*/status; cut -d' ' -f14,15 stat");
    let is_asleep = || {
        let before = activity();
        std::thread::sleep(Duration::from_millis(1100));
        activity() == before
    };
    assert!((0..10).any(|_| is_asleep()));
    terminal.press("q").ends_with(0);
}

#[test]
fn bad_input_and_a_missing_terminal_are_plain_errors() {
    let shell = Shell::with("a.csv", "0,1\n2,0\n");
    assert!(shell.fails(2, "gliderun view a.csv").contains("not a terminal"));
    Terminal::start(&shell, "gliderun view a.csv").shows("a.csv:2:1").ends_with(1);
}
