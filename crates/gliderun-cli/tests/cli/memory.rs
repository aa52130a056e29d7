//! Memory limits: the command's own, and the system's.

use crate::shell::{GLIDER, Shell, figure};

const SPREADING: &str = "x = 2, y = 2, rule = B234/S\n2o$2o!\n";

#[cfg(target_os = "linux")]
#[test]
fn a_pattern_that_outgrows_ulimit_is_saved() {
    let shell = Shell::with("a.rle", "x = 3, y = 3, rule = B13/S23\nb2o$2o$bo!\n");
    for engine in ["sparse", "hashlife", "auto"] {
        let run =
            format!("run a.rle -n 1e6 --engine {engine} --memory 1G --checkpoint {engine}.mc");
        let message = shell.fails(1, &format!("ulimit -d 12000; gliderun {run} --threads 1"));
        assert!(message.contains("memory") && message.contains("saved to"), "{message}");
        assert!(shell.generation(&format!("{engine}.mc")) > 100);
    }
}

#[test]
fn what_runs_under_a_limit_is_saved_and_resumed_under_it() {
    let shell = Shell::with("a.rle", SPREADING);
    shell.ok("gliderun run a.rle -n 900 --memory 2M -o m.mc");
    assert_eq!(
        shell.ok("gliderun run m.mc --until 940 --memory 2M --to rle"),
        shell.ok("gliderun run a.rle -n 940 --to rle")
    );
}

#[test]
fn a_glider_on_a_huge_torus_takes_little_memory() {
    let shell = Shell::with("a.rle", GLIDER);
    shell.ok("gliderun run a.rle --size 1e9x1e9 --edge wrap -n 1999999996 --memory 2M -o b.mc");
    shell.ok("gliderun run b.mc -n 2e9 --memory 2M -o c.rle");
    let summary = shell.ok("gliderun run c.rle -n 4 --memory 2M --json");
    let figures = ["population", "x", "y"].map(|name| figure(&summary, name));
    assert_eq!(figures, [5, 499_999_999, 499_999_999]);
    shell.ok("gliderun render c.rle -n 0 --memory 8M -o c.png");
}
