//! Lists of the live cells' coordinates.

use crate::common::*;
use gliderun_formats::{ErrorKind, Format, ReadOptions};

const BLINKER: [(i64, i64); 3] = [(4, 7), (5, 7), (6, 7)];

fn as_points(text: &str) -> Vec<(i64, i64)> {
    cells(read_with(ReadOptions::new().with_format(Format::Life106), text).universe())
}

#[test]
fn pairs_that_can_be_nothing_else_are_read() {
    for text in [
        "(4, 7)\n(5, 7)\n(6, 7)\n",
        "(4,7),\n(5,7),\n(6,7)",
        "x,y\n4,7\n5,7\n6,7\n",
        "Y;X;\n7;4;\n;;\n7;5;\n7;6;\n",
        "sep=,\n\"x\",\"y\"\n\"4\",\"7\"\n5.0,7.0\n6,7\n",
    ] {
        let document = read(text);
        assert_eq!(cells(document.universe()), BLINKER, "{text:?}");
        assert!(has_note(&document, "x and y"), "{text:?}");
        assert_eq!(as_points(text), BLINKER);
    }
}

#[test]
fn other_pairs_ask_for_the_format() {
    for text in [
        "4 7\n5 7\n6 7",
        "4,7\n5,7\n6,7\n",
        "4\t7\n5\t7\n6\t7\n",
        "4.000e+00 7.000e+00\n5.000e+00 7.000e+00\n6.000e+00 7.000e+00\n",
        "[[4,7],[5,7],[6,7]]",
        "[(4, 7), (5, 7), (6, 7)]",
        "{(4, 7), (5, 7),\n (6, 7)}",
    ] {
        assert!(refusal(text).contains("--from life106"), "{text:?}: {}", refusal(text));
        assert_eq!(as_points(text), BLINKER, "{text:?}");
    }
    for text in ["2 1\n0 1\n1 1", "3 1\n1 1\n0 1\n2 1", "-1 0\n0 0\n1 0", "1 2\n2 2\n3 2"] {
        assert!(refusal(text).contains("--from life106"), "{text:?}: {}", refusal(text));
    }
}

#[test]
fn numbered_rows_of_one_cell_are_ambiguous() {
    for (text, format) in [("0 1\n1 1\n2 1", Format::Txt), ("0,1\n1,1\n2,1", Format::Csv)] {
        let message = refusal(text);
        assert!(message.contains("--from life106"), "{message}");
        assert!(message.contains(&format!("--from {format}")), "{message}");
        assert_eq!(as_points(text), [(0, 1), (1, 1), (2, 1)]);
        let table = read_with(ReadOptions::new().with_format(format), text);
        assert_eq!(text_of(&table, Format::Json), "[[1],[1],[1]]\n");
    }
    let table = read("x,y\n0,1\n1,1\n");
    assert_eq!(text_of(&table, Format::Json), "[[0,1],[1,1]]\n");
    assert!(has_note(&table, "--from life106"));
}

#[test]
fn life_106_runs_anywhere_in_signed_64_bits() {
    let file = |cells: &[(i64, i64)]| -> String {
        let lines = cells.iter().map(|(x, y)| format!("{x} {y}\n"));
        ["#Life 1.06\n".to_owned()].into_iter().chain(lines).collect()
    };
    let (low, high) = (i64::MIN + 1, i64::MAX - 1);
    let corners = [(low, low), (high, low), (0, 0), (low, high), (high, high)];
    for centres in corners.chunks(1).chain([&corners[..], &corners[2..]]) {
        let blinkers = |dx: i64, dy: i64| {
            let blinker = |&(x, y): &(i64, i64)| [-1, 0, 1].map(|i| (x + i * dx, y + i * dy));
            let mut cells: Vec<_> = centres.iter().flat_map(blinker).collect();
            cells.sort_by_key(|&(x, y)| (y, x));
            file(&cells)
        };
        let mut document = ReadOptions::new().read(blinkers(1, 0).as_bytes()).unwrap();
        assert_eq!(text_of(&document, Format::Life106), blinkers(1, 0));
        document.universe_mut().advance(11).unwrap();
        assert_eq!(text_of(&document, Format::Life106), blinkers(0, 1));
    }

    let mut past_the_end = read(file(&[(i64::MAX, 0), (i64::MAX, 1), (i64::MAX, 2)]));
    past_the_end.universe_mut().advance(1).unwrap();
    assert_eq!(past_the_end.check_format(Format::Life106).unwrap_err().kind(), ErrorKind::Limit);
}
