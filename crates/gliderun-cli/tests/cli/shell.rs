//! Running the command from a shell.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::{Arc, Once};
use std::time::{Duration, Instant};
use tempfile::TempDir;

pub const GLIDERUN: &str = env!("CARGO_BIN_EXE_gliderun");
pub const GLIDER: &str = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";

/// Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// An empty folder in which to run shell commands that call `gliderun`.
pub struct Shell(TempDir);

impl Shell {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn with(name: &str, content: &str) -> Self {
        let shell = Self::new();
        shell.write(name, content);
        shell
    }

    /// With `soup.rle`. B2/S never settles, so no run can skip to its end, and a board that is one
    /// generation out differs.
    pub fn with_soup(size: &str) -> Self {
        let shell = Self::new();
        shell.ok(&format!(
            "gliderun soup --size {size} --edge wrap --rule B2/S --seed 1 -o soup.rle"
        ));
        shell
    }

    pub fn with_examples() -> Self {
        let shell = Self::new();
        std::os::unix::fs::symlink(repository("examples"), shell.path("examples")).unwrap();
        shell
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: &str) {
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    #[track_caller]
    pub fn generation(&self, name: &str) -> i128 {
        figure(&self.ok(&format!("gliderun info {name} --json")), "generation")
    }

    pub fn files(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.0).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn command(&self, script: &str) -> Command {
        let mut command = Command::new("sh");
        command.args(["-c", script]).current_dir(&self.0).env("PATH", search_path());
        command.stdin(Stdio::null());
        command
    }

    pub fn run(&self, script: &str) -> Output {
        self.command(script).output().unwrap()
    }

    /// The standard output of a script that must succeed.
    #[track_caller]
    pub fn ok(&self, script: &str) -> String {
        let output = self.run(script);
        assert!(output.status.success(), "{script}: {}", text(&output.stderr));
        text(&output.stdout)
    }

    /// The standard error of a script that must end with `status` and print no result.
    #[track_caller]
    pub fn fails(&self, status: i32, script: &str) -> String {
        let output = self.run(script);
        assert_eq!(output.status.code(), Some(status), "{script}: {}", text(&output.stderr));
        assert_eq!(text(&output.stdout), "", "{script}");
        text(&output.stderr)
    }
}

#[track_caller]
pub fn wait_until(mut is_there: impl FnMut() -> bool) {
    let began = Instant::now();
    while !is_there() {
        assert!(began.elapsed() < PATIENCE, "it never happened");
        std::thread::sleep(Duration::from_millis(1));
    }
}

/// Under `nohup` or `&`, the tests would hand ignored signals down. Handled ones are not inherited.
pub fn restore_default_signals() {
    use signal_hook::consts::{SIGHUP, SIGINT};
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        for signal in [SIGHUP, SIGINT] {
            signal_hook::flag::register_conditional_default(signal, Arc::new(true.into())).unwrap();
        }
    });
}

/// A `PATH` on which `gliderun` is the program under test.
pub fn search_path() -> std::ffi::OsString {
    let folder = Path::new(GLIDERUN).parent().unwrap().to_owned();
    let path = std::env::var_os("PATH").unwrap_or_default();
    std::env::join_paths([folder].into_iter().chain(std::env::split_paths(&path))).unwrap()
}

/// A path from the top of the repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

pub fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

/// The first number called `name` in a JSON summary.
#[track_caller]
pub fn figure(summary: &str, name: &str) -> i128 {
    let (_, rest) = summary.split_once(&format!("\"{name}\": ")).expect(summary);
    rest.split([',', '}']).next().unwrap().parse().expect(summary)
}

pub fn json(board: &[Vec<u8>]) -> String {
    format!("{board:?}\n").replace(' ', "")
}
