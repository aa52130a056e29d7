//! Running the command in a real pseudo-terminal.

use crate::shell::*;
use pty_process::blocking::{Command, Pty};
use std::io::{Read, Write};
use std::process::Child;
use std::sync::{Arc, mpsc};
use std::time::Instant;

pub struct Terminal {
    pub pty: Arc<Pty>,
    shell: Child,
    output: mpsc::Receiver<Vec<u8>>,
    pub parser: vt100::Parser,
}

impl Terminal {
    /// Runs `script`, then prints its status and whether the terminal's modes are as before.
    pub fn start(folder: &Shell, script: &str) -> Self {
        restore_default_signals();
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

    pub fn press(&mut self, keys: &str) -> &mut Self {
        (&*self.pty).write_all(keys.as_bytes()).unwrap();
        self
    }

    #[track_caller]
    pub fn wait_until(&mut self, is_there: impl Fn(&str) -> bool) -> &mut Self {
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
    pub fn shows(&mut self, text: &str) -> &mut Self {
        self.wait_until(|screen| screen.contains(text))
    }

    /// Waits until the rows above the status line hold just this, wherever it is.
    #[track_caller]
    pub fn draws(&mut self, expected: &[&str]) -> &mut Self {
        self.wait_until(|screen| {
            let rows = screen.lines().filter(|row| !row.trim().is_empty() && !row.contains("pop"));
            let rows: Vec<&str> = rows.collect();
            let indent = rows.iter().map(|row| row.len() - row.trim_start().len()).min();
            rows.iter().map(|row| row[indent.unwrap()..].trim_end()).eq(expected.iter().copied())
        })
    }

    #[track_caller]
    pub fn ends_with(&mut self, status: i32) {
        self.shows(&format!("restored with status {status}."));
        let screen = self.parser.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert!(!screen.bracketed_paste());
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        // The viewer follows its shell, when the terminal hangs up.
        let _ = self.shell.kill();
        let _ = self.shell.wait();
    }
}
