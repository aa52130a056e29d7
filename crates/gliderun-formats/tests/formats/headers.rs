//! The rule and the generation, however a file gives them.

use crate::common::*;
use gliderun::BigInt;
use gliderun_formats::Format;

#[test]
fn rules_and_generations_in_each_format() {
    for text in [
        "#r 23/36\nx = 1, y = 1\no!",
        "#r 1/1\nx = 1, y = 1, rule = b63/s32\no!",
        "#Life 1.05\n#R 23/36\n*",
        "[M2]\n#R B36/S23\n",
    ] {
        assert_eq!(read(text).universe().rule().to_string(), "B36/S23", "{text:?}");
    }
    let strobe = read("x = 1, y = 1, rule = B0/S:T3,3\no!");
    assert!(strobe.notes().any(|note| note.contains("Golly emulates")));
    let saved = read("#CXRLE Pos=10,20 Gen=7\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n");
    assert_eq!(cells(saved.universe()), glider_at(10, 20));
    assert_eq!(*saved.universe().generation(), BigInt::from(7));

    let late = read("#C first\n#CXRLE Pos=10,20 Gen=7\nx = 3, y = 3\nbo$2bo$3o!\n");
    assert_eq!(cells(late.universe()), GLIDER);
    assert!(late.notes().any(|note| note.contains("#CXRLE is ignored")));
}

#[test]
fn tags_mean_what_they_mean_to_golly() {
    for (text, rule, generation, note) in [
        ("#r23/36\nx = 1, y = 1\no!", "B36/S23", 0, None),
        ("#random soup\nx = 1, y = 1\no!", "B3/S23", 0, None),
        ("#r 23/36\nx = 1, y = 1, rule = B36/S23\no!", "B36/S23", 0, None),
        ("#r 23/36\nx = 1, y = 1, rule = B3/S23\no!", "B3/S23", 0, Some("different rules")),
        ("x = 1, y = 1, rule = B3/S23\n#r 23/36\no!", "B36/S23", 0, Some("different rules")),
        ("x = 1, y = 1, rule = B36/S23, color = red\no!", "B36/S23", 0, Some("fields")),
        ("x = 1, y = 1, h = 0, v = -5, rule = B36/S23\no!", "B36/S23", 0, Some("fields")),
        ("x = 1, y = 1, rule = B36 / S23\no!", "B36/S23", 0, Some("past its space")),
        ("x = 1, y = 1, rule = B36/S23 (HighLife)\no!", "B36/S23", 0, Some("after the rule")),
        ("x = 1, y = 1, rule = B36/S23, name = Life\no!", "B36/S23", 0, Some("fields")),
        ("x = 1, y = 1, rule = B36/S23 o!", "B36/S23", 0, None),
        ("#Life\n#R 23/36\n*", "B36/S23", 0, None),
        ("#Life 1.05\n#RB36/S23\n*", "B36/S23", 0, None),
        ("#Life 1.06\n#R23/36\n0 0", "B36/S23", 0, None),
        ("#Life 1.05\n#R 23/36\n#N\n*", "B3/S23", 0, Some("different rules")),
        ("#Life 1.05\n#N\n#R 23/36\n*", "B36/S23", 0, Some("different rules")),
        ("#Life 1.05\n#r 23/36\n*", "B3/S23", 0, Some("lower case")),
        ("#Life 1.05\n#Random\n*", "B3/S23", 0, Some("Golly takes it for a rule")),
        ("[M2]\n#RB36/S23\n#G77\n*$", "B36/S23", 77, None),
        ("[M2]\n#r B36/S23\n#g 77\n*$", "B3/S23", 0, Some("lower case")),
        ("[M2]\n#Glider\n*$", "B3/S23", 0, None),
    ] {
        let document = read(text);
        let universe = document.universe();
        assert_eq!(universe.rule().to_string(), rule, "{text:?}");
        assert_eq!(*universe.generation(), BigInt::from(generation), "{text:?}");
        assert_eq!(universe.population(), BigInt::from(1), "{text:?}");
        assert_eq!(document.notes().count(), note.iter().count(), "{text:?}");
        assert!(note.is_none_or(|note| has_note(&document, note)), "{text:?}");
    }
    assert_refused(&[
        ("x = 1, y = 1, rule = B3/S23 4\no!", 1, 22, "ambiguous"),
        ("#Life 1.05\n#R 23/3 6\n*", 2, 1, "ambiguous"),
        ("x = 3, y = 32o!", 1, 12, "whole number"),
        ("x = 1, y = 1\no$\n#r23/36\no!", 3, 1, "before the cells"),
    ]);
}

#[test]
fn the_cells_tell_life_105_from_106() {
    for (text, format, expected) in [
        ("#Life\n#P 0 0\n*\n#P 5 -5\n*\n", Format::Life105, &[(5, -5), (0, 0)][..]),
        ("#Life 1.06\n#P 2 3\n.*\n", Format::Life105, &[(3, 3)]),
        ("#Life\n0 1\n1 1\n1 0", Format::Life106, &[(1, 0), (0, 1), (1, 1)]),
        ("#Life 1.05\n-4 7\n", Format::Life106, &[(-4, 7)]),
    ] {
        let document = read(text);
        assert_eq!(document.format(), Some(format), "{text:?}");
        assert_eq!(cells(document.universe()), expected, "{text:?}");
    }
}
