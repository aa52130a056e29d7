//! What the command can run it can save, and what it saves it can load.

use crate::shell::*;

const R_PENTOMINO: &str = "b2o$2o$bo!";
const SWITCH_ENGINE: &str = "6bo$4bob2o$4bobo$4bo$2bo$obo!";

#[test]
fn a_checkpoint_is_small_and_loads_under_the_runs_own_limit() {
    for arguments in ["-n 1e7", "-n 16383 --rule B1357/S1357"] {
        let shell = Shell::with("a.rle", SWITCH_ENGINE);
        let run = format!(
            "gliderun run a.rle {arguments} --engine hashlife --memory 16M --checkpoint k.rle --json"
        );
        let output = shell.run(&run);
        assert!(text(&output.stderr).contains("k.rle holds mc"), "{}", text(&output.stderr));
        assert!(shell.read("k.rle").len() < 100_000);
        let loaded = shell.ok("gliderun run k.rle -n 0 --memory 16M --json");
        assert_eq!(loaded, text(&output.stdout));
        assert!(shell.ok(&format!("{run} 2>&1")).starts_with("note: resuming"));
    }
}

/// The two generations have fewer and more cells than one for each 2 KiB.
#[test]
fn a_checkpoint_is_rle_while_that_is_sure_to_load() {
    for (generations, is_rle) in [(5000, true), (50_000, false)] {
        let shell = Shell::with("a.rle", SWITCH_ENGINE);
        let options = "--engine hashlife --memory 4M --checkpoint k.rle --json";
        shell.ok(&format!("gliderun run a.rle -n {generations} {options}"));
        assert_eq!(shell.read("k.rle").starts_with("#CXRLE"), is_rle);
    }
}

#[test]
fn a_checkpoint_of_a_board_that_fills_the_memory_loads_again() {
    let shell = Shell::with("a.rle", "2o$2o!");
    let run = "gliderun run a.rle --rule B234/S -n 600 --engine sparse --memory 1500K --checkpoint m.mc --json";
    let summary = shell.ok(run);
    assert_eq!(shell.ok("gliderun run m.mc -n 0 --memory 1500K --json"), summary);
    assert!(shell.ok(&format!("{run} 2>&1")).starts_with("note: resuming"));
}

#[test]
fn a_checkpoint_of_a_bounded_board_loads_under_the_runs_own_limit() {
    let shell = Shell::with_soup("2000x2000");
    for (memory, is_macrocell) in [("1M", false), ("64M", true)] {
        let options = format!("--memory {memory} --json");
        let summary =
            shell.ok(&format!("gliderun run soup.rle {options} --checkpoint {memory}.mc"));
        assert_eq!(shell.read(&format!("{memory}.mc")).starts_with("[M2]"), is_macrocell);
        assert_eq!(shell.ok(&format!("gliderun run {memory}.mc -n 0 {options}")), summary);
    }
}

#[test]
fn a_result_too_large_for_its_format_is_saved_beside_it() {
    let shell = Shell::with("r.rle", R_PENTOMINO);
    shell.write("out.csv", "precious");
    for (name, beside) in [("out.csv", "out.mc"), ("out.rle.gz", "out-2.mc")] {
        let message = shell.fails(1, &format!("gliderun run r.rle -n 2^80 -o {name}"));
        assert!(message.ends_with(&format!("saved as macrocell in {beside}\n")), "{message}");
        assert_eq!(shell.generation(beside), 1 << 80);
    }
    assert_eq!(shell.read("out.csv"), "precious");
    assert_eq!(shell.files(), ["out-2.mc", "out.csv", "out.mc", "r.rle"]);

    shell.fails(1, "gliderun run r.rle -n 2^80 --checkpoint saved.rle");
    assert_eq!(shell.generation("saved.rle"), 1 << 80);
}

#[test]
fn coordinates_that_golly_misreads_get_a_note() {
    let shell = Shell::with("r.rle", R_PENTOMINO);
    let notes = |command: &str| shell.ok(&format!("gliderun {command} 2>&1 >/dev/null"));
    for output in ["-o x.rle", "", "--to life106"] {
        assert!(notes(&format!("run r.rle -n 2e10 {output}")).contains("macrocell"), "{output}");
    }
    assert_eq!(notes("run r.rle -n 2e10 -o x.mc"), "");
    for (corner, is_far) in [
        ("999999998,-1000000000", false),
        ("-1000000000,999999998", false),
        ("999999999,0", true),
        ("0,999999999", true),
        ("-1000000001,0", true),
        ("0,-1000000001", true),
    ] {
        shell.write("a.rle", &format!("#CXRLE Pos={corner}\n{GLIDER}"));
        assert_eq!(notes("convert a.rle b.rle").contains("macrocell"), is_far, "{corner}");
    }
}

#[test]
fn the_result_outlasts_a_failure_of_the_statistics() {
    let shell = Shell::with_soup("30x20");
    let run = "gliderun run soup.rle -n 3000";
    for name in ["rows.csv", "rows.jsonl.gz"] {
        let script =
            format!("ulimit -f 8; {run} -o out.rle --stats {name} --checkpoint k-{name}.rle");
        let message = shell.fails(1, &script);
        assert!(message.contains(&format!("error: {name}: cannot write")), "{message}");
        assert_eq!(shell.read("out.rle"), shell.ok(run));
        assert_eq!(shell.generation(&format!("k-{name}.rle")), 3000);
        shell.ok("rm out.rle");
    }
}

#[test]
fn a_name_that_is_too_long_is_refused_before_the_run() {
    let shell = Shell::with_soup("300x300");
    for option in ["-o", "--stats", "--checkpoint"] {
        let name = "n".repeat(250);
        let script = format!("gliderun run soup.rle -n 1e15 --time-limit 60 {option} {name}");
        assert!(shell.fails(1, &script).contains("too long"));
    }
    assert_eq!(shell.files(), ["soup.rle"]);
}

#[cfg(target_os = "linux")]
#[test]
fn the_result_of_a_long_run_outlasts_a_full_disk() {
    let shell = Shell::with_soup("30x20");
    shell.ok("mkdir tmp");
    let run = "TMPDIR=tmp gliderun run soup.rle -n 9000 -o /dev/full";
    // The run waits for the reader of its rows.
    let slowly = "--stats - 2>errors | { read header; read row; sleep 1.1; cat; }";
    shell.ok(&format!("{run} --checkpoint k.rle {slowly}"));
    assert_eq!(shell.ok("ls tmp"), "");
    shell.ok(&format!("{run} {slowly}"));
    assert!(shell.read("errors").contains("saved as macrocell in tmp/gliderun-"));
    assert_eq!(shell.generation("tmp/*.mc"), 9000);
}
