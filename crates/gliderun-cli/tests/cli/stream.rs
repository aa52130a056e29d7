//! `gliderun run --stream`

use crate::shell::*;

#[test]
fn it_gives_what_a_run_in_memory_gives() {
    let shell = Shell::new();
    shell.ok("gliderun soup --size 300x900 --seed 1 -o in.npy.gz");
    let options = "-n 50 --rule B36/S23";
    let expected = shell.ok(&format!("gliderun run in.npy.gz {options} --to csv"));
    let run = format!("gliderun run --stream {options} --memory 100K");
    for script in [
        format!("{run} in.npy.gz -o out.csv && cat out.csv"),
        format!("{run} --to json <in.npy.gz | gliderun convert - - --to csv"),
        format!(
            "gliderun convert in.npy.gz a.csv.gz && {run} a.csv.gz -o a.csv.gz && zcat <a.csv.gz"
        ),
    ] {
        assert!(shell.ok(&script) == expected, "{script}");
    }
    assert_eq!(shell.files(), ["a.csv.gz", "in.npy.gz", "out.csv"]);
}

#[test]
fn it_takes_every_family_of_rules() {
    let shell = Shell::new();
    shell.ok("gliderun soup --size 70x500 --density 0.3 --seed 1 -o in.npy");
    for rule in ["tlife", "B2/S34H", "B03/S23V", "W30", "MAPNx7+Ag", "MAPkbRm2/Xc1Lw9aQzE4uTy0A"] {
        let run = format!("gliderun run in.npy -n 41 --rule {rule} --to txt");
        assert!(shell.ok(&format!("{run} --stream --memory 100K")) == shell.ok(&run), "{rule}");
    }
}

/// `ulimit -d` fails an allocation past it. At one bit a cell, the board takes 16 MB.
#[test]
#[cfg(target_os = "linux")]
fn only_a_band_is_in_memory() {
    let shell = Shell::with("rows", &format!("{}\n", "0011".repeat(4000)));
    let board = "yes $(cat rows) | head -n 8000";
    let run = "ulimit -d 12000; gliderun run --threads 1";
    let output = shell.ok(&format!("{board} | ({run} --stream) | uniq -c | cut -c -16"));
    let lines: Vec<_> = output.lines().map(str::trim).collect();
    // The stripes survive only at the top and the bottom. Elsewhere their neighbours are born.
    assert_eq!(lines, ["1 00110011", "7998 01001100", "1 00110011"]);
}

#[test]
fn a_failure_leaves_the_old_file() {
    let shell = Shell::with("out.txt", "old");
    shell.write("bad.txt", &format!("{}012\n", "011\n".repeat(50_000)));
    shell.write("big.txt", &"011\n".repeat(50_000));
    let run = "gliderun run --stream -o out.txt";
    assert!(shell.fails(1, &format!("{run} bad.txt")).contains("bad.txt:50001:3"));
    assert!(shell.fails(1, &format!("ulimit -f 8; {run} big.txt")).contains("out.txt"));
    assert!(shell.fails(3, &format!("{run} big.txt --time-limit 0s")).contains("time limit"));
    assert_eq!(shell.read("out.txt"), "old");
    assert_eq!(shell.files(), ["bad.txt", "big.txt", "out.txt"]);
}

#[test]
fn what_cannot_go_with_it_is_refused() {
    let shell = Shell::with("a.txt", "010\n010\n010\n");
    for (options, cause) in [
        ("--edge wrap", "dead edges"),
        ("--edge none", "dead edges"),
        ("--rule B3/S23:T3,3", "grid"),
        ("--rule B3/S23:P0,3", "grid"),
        ("--size 9x9", "--size"),
        ("--json", "--json"),
        ("--stats s.csv", "--stats"),
        ("--checkpoint k.rle", "--checkpoint"),
        ("--engine hashlife", "hashlife"),
        ("-o b.rle", "writes a matrix"),
        ("-o b.png", "writes a matrix"),
    ] {
        let message = shell.fails(2, &format!("gliderun run --stream a.txt {options}"));
        assert!(message.contains(cause), "{options}: {message}");
    }
    assert!(shell.fails(1, "echo 'o!' | gliderun run --stream").contains("rle cannot be streamed"));
    assert_eq!(shell.files(), ["a.txt"]);
}
