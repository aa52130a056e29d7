//! Rules and grids beyond B/S on a plane or a torus.

use crate::shell::*;
use gliderun_reference::{Grid, Table, bounded, random};

#[test]
fn each_edge_gives_the_reference_result() {
    let bits = &random::board(512, 1, 0.4, 5)[0];
    let (table, board) =
        (Table(std::array::from_fn(|n| bits[n] == 1)), random::board(9, 9, 0.5, 1));
    let shell = Shell::with("a.json", &json(&board));
    for (edge, grid) in [
        ("wrap-x", Grid::WrapX),
        ("wrap-y", Grid::WrapY),
        ("klein", Grid::KleinY(0)),
        ("cross", Grid::Cross),
        ("sphere", Grid::Sphere),
    ] {
        let expected = json(&bounded::run(&board, table, grid, 7));
        assert_eq!(
            shell.ok(&format!("gliderun run a.json -n 7 --rule {table} --edge {edge}")),
            expected
        );
    }
}

#[test]
fn a_summary_says_what_the_edge_and_the_size_do_not() {
    let shell = Shell::with("a.rle", GLIDER);
    let summary = |options: &str| shell.ok(&format!("gliderun run a.rle --json {options}"));
    for (options, part) in [
        ("--rule Life:T9+2,8", r#""grid": "T9+2,8"}"#),
        ("--rule Life:T0,8", r#""edge": "wrap-y", "size": {"width": null, "height": 8}"#),
        ("--rule B03/S23 -n 1", r#""background": 1}"#),
        ("--rule B03/S23 -n 2", r#""background": 0}"#),
        ("--rule B03/S238:P8,0 -n 2", r#""grid": "P8,0", "background": 1}"#),
    ] {
        assert!(summary(options).contains(part), "{}", summary(options));
    }
    let plain = summary("--rule B03/S23:K9,8*");
    assert!(plain.contains("klein") && !plain.contains("grid") && !plain.contains("background"));
    let text = shell.ok("gliderun info a.rle --rule B0/S8:T0,8");
    assert!(text.contains("infinitely wide, 8 high\ngrid        T0,8\n"), "{text}");
    assert!(text.contains("background  1\n"), "{text}");
}

#[test]
fn a_checkpoint_resumes_on_its_own_grid_only() {
    for (rule, other) in [
        ("tlife:K20*,16", "tlife:K20,16*"),
        ("B2/S34H:T20+3,16", "B2/S34H:T20+4,16"),
        ("B03/S23:T0,16", "B03/S23:P0,16"),
        ("B2/S:X20,16", "B2/S:Y20,16"),
        ("B03/S23", "B03/S238"),
    ] {
        for file in ["k.rle", "k.mc"] {
            let shell = Shell::new();
            shell.ok("gliderun soup --size 20x16 --seed 2 -o a.txt");
            let run = |rule: &str, options: &str| {
                let output =
                    shell.run(&format!("gliderun run a.txt --rule '{rule}' --to rle {options}"));
                assert!(output.status.success(), "{rule}: {}", text(&output.stderr));
                (text(&output.stdout), text(&output.stderr).contains("resuming"))
            };
            run(rule, &format!("-n 5 --checkpoint {file}"));
            assert_eq!(
                run(rule, &format!("-n 12 --checkpoint {file}")),
                (run(rule, "-n 12").0, true)
            );
            assert_eq!(run(other, &format!("-n 20 --checkpoint {file}")), run(other, "-n 20"));
        }
    }
}

#[test]
fn notes_say_what_a_format_or_golly_loses() {
    let shell = Shell::with("a.rle", GLIDER);
    for (options, note) in [
        ("--rule Life:X9,9 -o b.rle", "no bounded cylinder"),
        ("--rule B0/S:T9,9 -o b.rle", "emulates B0"),
        ("--rule B0/S -o b.mc", "background alternates"),
        ("--rule MAPNx7+/g -o b.mc", "upside down"),
        ("--rule Life:K9,9 -o b.csv", "does not keep the edge"),
        ("--rule Life:T0,9 -o b.lif", "does not keep the edge"),
        ("--rule B0/S8 -o b.cells", "live background"),
    ] {
        let said = shell.ok(&format!("gliderun run a.rle -n 0 {options} 2>&1"));
        assert!(said.contains(note), "{options}: {said}");
    }
    for options in ["--rule B0/S -o b.rle", "--rule tlife:T0,9 -o b.mc"] {
        assert_eq!(shell.ok(&format!("gliderun run a.rle {options} 2>&1")), "");
    }
}
