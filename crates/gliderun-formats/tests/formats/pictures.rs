//! Boards that are drawn: in symbols, or in the pixels of a PNG.

use crate::common::*;
use gliderun::{Edge, Size};
use gliderun_formats::{ErrorKind, Format, ReadOptions};
use png::{BitDepth, ColorType};

fn live(symbols: &str) -> ReadOptions {
    ReadOptions::new().with_live(symbols).unwrap()
}

#[test]
fn the_symbol_beside_a_dead_one_is_live() {
    for dead in [".", "-", "_", " "] {
        for symbol in ["#", "O", "X", "*", "@", "+", "H", "█", "🟩"] {
            for drawing in ["dLd\nddL\nLLL\n", "dL\nddL\nLLL", "# a glider\n  dL\n  ddL\n  LLL\n"] {
                let text = drawing.replace("a glider", "?").replace('d', dead).replace('L', symbol);
                let text = text.replace('?', "a glider");
                let document = read(&text);
                assert_eq!(cells(document.universe()), GLIDER, "{text:?}");
                let is_usual = dead == "." && "OX*".contains(symbol);
                assert_eq!(has_note(&document, "as live"), !is_usual, "{text:?}");
            }
        }
    }
    for (text, expected) in [
        ("-XX-\n-XX-", &[(1, 0), (2, 0), (1, 1), (2, 1)][..]),
        ("##.\n#..\n", &[(0, 0), (1, 0), (0, 1)]),
        ("#.#\n#\n.#.", &[(0, 0), (2, 0), (0, 1), (1, 2)]),
        ("!Name: pair\n#.#\n", &[(0, 0), (2, 0)]),
        (". # .\n. . #\n# # #\n", &GLIDER),
    ] {
        assert_eq!(cells(read(text).universe()), expected, "{text:?}");
    }
}

#[test]
fn indentation_is_dead_cells_unless_the_rows_share_it() {
    for text in [
        ".O.\n  O\nOOO",
        "!Name: Glider\n   .O.\n     O\n   OOO\n",
        "#Life 1.05\n.*.\n  *\n***",
        "#Life 1.05\n  #P 0 0\n  .*.\n    *\n  ***",
        // Copying took the first line's indentation, or the rows' lengths show it to be untidy.
        ".O\n    ..O\n    OOO\n",
        ".O.\n ..O\nOOO\n",
    ] {
        let document = read(text);
        assert_eq!(cells(document.universe()), GLIDER, "{text:?}");
        assert_eq!(document.notes().count(), 1, "{text:?}");
    }
    assert_refused(&[(".O.\n\tO\nOOO", 2, 2, "tabs")]);
}

#[test]
fn live_settles_any_other_picture() {
    for (text, symbols) in [
        ("OXO\nOOX\nXXX", "X"),
        ("⬜⬛⬜\n⬜⬜⬛\n⬛⬛⬛\n", "⬛"),
        ("~#~\n.,@\n#@#\n", "#@"),
        ("#.#\n##.\n...\n", "."),
        ("121\n112\n222\n", "2"),
        ("3 3\n121\n112\n222\n", "2"),
        ("#o.\n#~o\nooo\n", "o"),
        ("101\n110\n000\n", "0"),
        ("```\nd a d\nd d a\na a a\n```", "a"),
    ] {
        assert_eq!(cells(read_with(live(symbols), text).universe()), GLIDER, "{text:?}");
    }
    for text in ["OOOOO\nOXXXO\nOOOOO", "xox\noxo", "⬜⬛⬜\n⬜⬜⬛\n", ".#@\n..#\n", "##\n##\n"]
    {
        assert!(refusal(text).contains("--live"), "{text:?}: {}", refusal(text));
    }
    assert_eq!(cells(read_with(live("o"), "...\n#+=\n.o.").universe()), [(1, 2)]);
    assert!(has_note(&read_with(live("#"), ".O.\n"), "none of the symbols"));
    assert_eq!(live("o").read(&b"x = 1, y = 1\no!"[..]).unwrap_err().kind(), ErrorKind::Options);
    assert!(["", "a b"].iter().all(|symbols| ReadOptions::new().with_live(symbols).is_err()));
}

#[test]
fn a_dblife_position_is_an_empty_row() {
    for text in ["! name\n5k10h@!\n12.3O", "! name\n5k10h@\n12.3O\n"] {
        assert_eq!(cells(read(text).universe()), [(12, 1), (13, 1), (14, 1)]);
    }
}

fn png(width: u32, height: u32, color: ColorType, depth: BitDepth, data: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(color);
    encoder.set_depth(depth);
    encoder.write_header().unwrap().write_image_data(data).unwrap();
    file
}

#[test]
fn the_commoner_colour_of_a_png_is_dead() {
    for (color, depth, first, second) in [
        (ColorType::Grayscale, BitDepth::Eight, &[0][..], &[255][..]),
        (ColorType::Grayscale, BitDepth::Sixteen, &[0, 0], &[255, 255]),
        (ColorType::Rgb, BitDepth::Eight, &[0, 0, 0], &[255, 255, 255]),
        (ColorType::Rgba, BitDepth::Eight, &[0, 0, 0, 255], &[0, 0, 0, 0]),
    ] {
        for (dead, live) in [(first, second), (second, first)] {
            let pixel = |at: i64| if GLIDER.contains(&(at % 4, at / 4)) { live } else { dead };
            let data: Vec<u8> = (0..12).flat_map(pixel).copied().collect();
            let document = read(png(4, 3, color, depth, &data));
            let universe = document.universe();
            assert_eq!(cells(universe), GLIDER, "{color:?} {depth:?}");
            assert_eq!(
                (universe.size(), universe.edge()),
                (Some(Size::new(4, 3)), Some(Edge::Dead))
            );
            assert_eq!(document.format(), Some(Format::Png));
            assert!(has_note(&document, "commoner"));
        }
    }
    let bits = png(4, 3, ColorType::Grayscale, BitDepth::One, &[0x40, 0x20, 0xe0]);
    assert_eq!(cells(read(&bits).universe()), GLIDER);
    assert!(refusal(&bits[..bits.len() - 20]).contains("truncated"));
    let greys = png(3, 1, ColorType::Grayscale, BitDepth::Eight, &[0, 255, 128]);
    assert!(refusal(greys).contains("(2, 0) has a third"));
}
