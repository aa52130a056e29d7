//! Running whole programs, for their time and peak memory.

use std::path::PathBuf;
use std::process::{Command, Stdio};

use crate::timing::seconds;

pub struct Outcome {
    pub seconds: f64,
    pub peak_bytes: f64,
    pub stdout: String,
}

/// The `gliderun` command, which `bench/run` builds.
pub fn gliderun() -> String {
    std::env::var("GLIDERUN").expect("GLIDERUN names the command; bench/run sets it")
}

/// A file in the folder that `bench/run` removes afterwards.
pub fn scratch(name: &str) -> String {
    let folder = std::env::var_os("BENCH_SCRATCH").expect("bench/run sets BENCH_SCRATCH");
    PathBuf::from(folder).join(name).display().to_string()
}

/// The time of a command that must succeed, with no other program around it.
pub fn time(command: &[&str]) -> f64 {
    seconds(|| {
        let status = Command::new(command[0])
            .args(&command[1..])
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .status();
        assert!(status.as_ref().is_ok_and(|status| status.success()), "{command:?}: {status:?}");
    })
}

/// Runs a command under GNU `time`; `None` if it takes more than `limit` seconds.
pub fn measure_within(limit: u32, command: &[&str]) -> Option<Outcome> {
    const TIMED_OUT: i32 = 124;
    let mut wrapped = Command::new("time");
    wrapped.args(["-f", "%M", "timeout", &limit.to_string()]).args(command);
    let mut output = None;
    let seconds = seconds(|| output = wrapped.output().ok());
    let output = output.expect("GNU time is installed");
    let stderr = String::from_utf8_lossy(&output.stderr);
    if output.status.code() == Some(TIMED_OUT) {
        return None;
    }
    assert!(output.status.success(), "{command:?}: {stderr}");
    let kibibytes: Option<f64> = stderr.lines().last().and_then(|line| line.parse().ok());
    let peak_bytes = 1024.0 * kibibytes.expect("time prints the peak last");
    Some(Outcome { seconds, peak_bytes, stdout: String::from_utf8_lossy(&output.stdout).into() })
}

pub fn measure(command: &[&str]) -> Outcome {
    measure_within(600, command).expect("the command ends in ten minutes")
}

/// The digits of `field` in a JSON summary.
pub fn field(summary: &str, field: &str) -> String {
    let (_, rest) =
        summary.split_once(&format!("\"{field}\":")).expect("the summary has the field");
    rest.trim_start().chars().take_while(char::is_ascii_digit).collect()
}

pub fn mebibytes(bytes: f64) -> String {
    format!("{:.1} MiB", bytes / f64::from(1 << 20))
}

/// Writes a soup of density 0.5 to a scratch file, and returns its path.
pub fn soup(name: &str, side: u32, edge: &str) -> String {
    let (path, size) = (scratch(name), format!("{side}x{side}"));
    time(&[&gliderun(), "soup", "--size", &size, "--edge", edge, "--seed", "1", "-o", &path]);
    path
}

/// Whether two RLE files hold the same runs, whatever their comments, headers and line breaks.
pub fn same_runs(a: &str, b: &str) -> bool {
    let runs = |path: &str| -> String {
        let text = std::fs::read_to_string(path).expect("the file was written");
        text.lines().filter(|line| !line.starts_with(['#', 'x'])).collect()
    };
    runs(a) == runs(b)
}
