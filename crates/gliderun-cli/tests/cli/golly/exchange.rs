//! Golly reads what gliderun writes, to the same cells in the same place.

use super::bgolly;
use crate::shell::{GLIDER, Shell, figure};

/// Checks that Golly takes `name` to the board that gliderun takes `original` to.
#[track_caller]
fn assert_golly_agrees(shell: &Shell, original: &str, name: &str, generations: i128) {
    let start = figure(&shell.ok(&format!("gliderun info {name} --json")), "generation");
    bgolly::run(shell, "HashLife", &shell.path(name), start + generations, "golly.mc");
    let ours = shell.ok(&format!("gliderun run {original} -n {generations} --to life106"));
    let (ours, theirs) = (bgolly::cells_of_life106(&ours), shell.read("golly.mc"));
    assert!(!ours.is_empty());
    assert_eq!(bgolly::cells_of_macrocell(&theirs), ours, "{name}:\n{}", shell.read(original));
    let back = shell.ok("gliderun convert golly.mc - --to life106");
    assert_eq!(bgolly::cells_of_life106(&back), ours);
}

#[test]
fn bounded_grids_odd_and_even() {
    let shell = Shell::new();
    for size in ["20x16", "21x16", "20x17", "21x17", "65x9", "7x130"] {
        for edge in ["dead", "wrap"] {
            let soup = format!("gliderun soup --size {size} --edge {edge} --seed 3 --rule B36/S23");
            for age in [0, 3] {
                shell.ok(&format!("{soup} | gliderun run -n {age} -o start.rle"));
                for name in ["a.rle", "a.mc", "a.rle.gz", "a.mc.gz"] {
                    shell.ok(&format!("gliderun convert start.rle {name}"));
                    assert_golly_agrees(&shell, "start.rle", name, 0);
                    assert_golly_agrees(&shell, "start.rle", name, 5);
                }
            }
        }
    }
}

#[test]
fn a_small_pattern_lands_on_its_grid_where_golly_puts_it() {
    let shell = Shell::new();
    for grid in ["T10,10", "P9,7", "T8,9"] {
        for header in ["x = 3, y = 3", "x = 4, y = 6", "x = 0, y = 0", "x = 50, y = 3"] {
            shell.write("a.rle", &format!("{header}, rule = B3/S23:{grid}\nbo$2bo$3o!\n"));
            shell.ok("gliderun convert a.rle b.rle && gliderun convert a.rle b.lif");
            for name in ["a.rle", "b.rle", "b.lif"] {
                assert_golly_agrees(&shell, "a.rle", name, 0);
            }
        }
    }
}

#[test]
fn the_plane() {
    let shell =
        Shell::with("start.rle", "#CXRLE Pos=-1001,77\n#N Acorn\nx = 7, y = 3\nbo$3bo$2o2b3o!");
    shell.ok("gliderun run start.rle -n 500 -o start.rle");
    for name in ["a.rle", "a.mc", "a.lif"] {
        shell.ok(&format!("gliderun convert start.rle {name}"));
        assert_golly_agrees(&shell, "start.rle", name, 0);
        assert_golly_agrees(&shell, "start.rle", name, 77);
    }
}

#[test]
fn the_widest_picture_that_brings_no_note() {
    let shell = Shell::with("start.rle", "o19996bo$o!");
    assert_eq!(shell.ok("gliderun convert start.rle a.cells 2>&1"), "");
    assert_golly_agrees(&shell, "start.rle", "a.cells", 0);
}

#[test]
fn comments_stay_comments() {
    let shell = Shell::new();
    for comment in [String::new(), format!("#C {}\n#CXRLE Pos=5,5\n", "O3o$".repeat(20_000))] {
        shell.write("start.rle", &format!("{comment}{GLIDER}"));
        for name in ["a.rle", "a.mc", "a.cells"] {
            shell.ok(&format!("gliderun convert start.rle {name}"));
            assert_golly_agrees(&shell, "start.rle", name, 4);
        }
    }
}
