//! Files as people, editors, spreadsheets and libraries really save them.

use crate::common::*;
use gliderun::{BigInt, Edge, Size};
use gliderun_formats::{Format, ReadOptions};

const GLIDERS: [(Format, &str); 10] = [
    (Format::Json, "[[0,1,0],\n[0,0,1],\n[1,1,1]]\n"),
    (Format::Csv, "0,1,0\n0,0,1\n1,1,1\n"),
    (Format::Tsv, "0\t1\t0\n0\t0\t1\n1\t1\t1\n"),
    (Format::Txt, "010\n001\n111\n"),
    (Format::Txt, "0 1 0\n0 0 1\n1 1 1\n"),
    (Format::Rle, "#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2b\no$3o!\n"),
    (Format::Macrocell, "[M2] (golly 3.3)\n#R B3/S23\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n"),
    (Format::Cells, "!Name: Glider\n.O\n..O\nOOO\n"),
    (Format::Life106, "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n"),
    (Format::Life105, "#Life 1.05\n#D Glider\n#N\n#P 0 0\n.*\n..*\n#P 0 2\n***\n"),
];

#[test]
fn every_text_format_survives_every_editor() {
    for (format, text) in GLIDERS {
        let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
            text.encode_utf16().flat_map(bytes).collect()
        };
        let each_line = |before: &str, after: &str| -> Vec<u8> {
            text.lines().flat_map(|line| format!("{before}{line}{after}").into_bytes()).collect()
        };
        let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let variants = [
            text.into(),
            text.trim_end().into(),
            format!("\u{feff}\u{feff}{text}").into(),
            text.to_uppercase().into(),
            text.to_lowercase().into(),
            format!("\n\n{text}\n\n").into(),
            each_line("", "\r"),
            each_line("", "\r\n"),
            each_line("    ", "  \n"),
            each_line("\t", "\n"),
            each_line("\u{a0}\u{a0}", "\n"),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            utf16(text, u16::to_le_bytes),
            gzip(utf16(&marked, u16::to_le_bytes)),
            [gzip(&text[..9]), gzip(&text[9..])].concat(),
            [gzip(text), vec![0; 700]].concat(),
            format!("{text}\x1a").into(),
            format!("{}\x1a\r\n", text.trim_end()).into(),
            format!("// a glider\n{text}").into(),
            marked.into(),
        ];
        for variant in variants {
            let document = read(&variant);
            let shown = String::from_utf8_lossy(&variant);
            assert_eq!(cells(document.universe()), GLIDER, "{shown:?}");
            assert_eq!(document.format(), Some(format), "{shown:?}");
        }
        let forced = read_with(ReadOptions::new().with_format(format), text);
        assert_eq!(cells(forced.universe()), GLIDER);
    }
}

#[test]
fn every_text_format_survives_being_pasted() {
    for (format, text) in GLIDERS {
        let tight = text.trim_end();
        for (paste, has_prose) in [
            (format!("[code]{tight}[/code]"), false),
            (format!("[CODE=rle]\r\n{text}[/CODE]\r\n"), false),
            (format!("Code: Select all\n\n{text}"), false),
            (format!("CODE: SELECT ALL\n[code]{text}[/code]"), false),
            (format!("Code: Select all / Show in Viewer\n{text}"), false),
            (format!("```c++\n{text}```"), false),
            (format!("```\n{text}```\n"), false),
            (format!("```{format}\n{text}```"), false),
            (format!("~~~~ text\n{text}~~~~\n"), false),
            (format!("Look what I found:\n[code]{tight}[/code]\nIs it new?"), true),
            (format!("# Glider\n\nIt moves.\n\n```\n{text}```\n\nThe end.\n"), true),
        ] {
            let document = read(&paste);
            assert_eq!(cells(document.universe()), GLIDER, "{paste:?}");
            assert_eq!(document.format(), Some(format), "{paste:?}");
            assert_eq!(has_note(&document, "outside the code block"), has_prose, "{paste:?}");
            let forced = read_with(ReadOptions::new().with_format(format), &paste);
            assert_eq!(cells(forced.universe()), GLIDER, "{paste:?}");
        }
    }
    assert_eq!(cells(read("`bo$2bo$3o!`").universe()), GLIDER);
    assert_eq!(cells(read("bo$2bo$3o!\nunlike [code]o![/code]").universe()), GLIDER);
    assert!(has_note(&read("```\n010\n001\n"), "never closed"));
    assert_refused(&[("Here:\n```\n0,1\n0,2\n```\n", 4, 3, "'2'")]);
}

#[test]
fn matrices_as_other_programs_write_them() {
    let plain = [
        "0;1;0\n0;0;1\n1;1;1\n",
        "0|1|0\n0|0|1\n1|1|1\n",
        "0, 1, 0\n0, 0, 1\n\n1, 1, 1\n",
        "\"0\",\"1\",\"0\"\r\r\n\"0\",\"0\",\"1\"\r\r\n\"1\",\"1\",\"1\"\r\r\n",
        "0.0,1.0,0.0\n-0.0,0.00,1.\n1e0,+1,1.000\n",
        "0,0;1,0;0,0\n0,00;0,00;1,00\n1,0;1,0;1,0\n",
        "FALSE,TRUE,FALSE\nFalse,False,True\ntrue,true,true\n",
        "# a glider\n0.000e+00 1.000e+00 0.000e+00\n0   0   1\n1 1 1\n",
        "[[false, true, false], [0.0, 0, 1.0], [\"1\", 1, 1e0]]",
        "[\n  [0, 1, 0],\n  [False, False, True],\n  [1, 1, 1,],\n]",
        "board = [[0,1,0],[0,0,1],[1,1,1]]",
        "Input: board = [[0,1,0],[0,0,1],[1,1,1]]\n",
        "// a glider\nconst board = [\n  [0,1,0], // top\n  [0,0,1],\n  [1,1,1],\n];\n",
        "int[][] board = {{0,1,0},{0,0,1},{1,1,1}};",
        "array([[0, 1, 0],\n       [0, 0, 1],\n       [1, 1, 1]], dtype=uint8)",
        "{{0,1,0},{0,0,1},{1,1,1}}",
        "Output: [[0,1,0],[0,0,1],[1,1,1]]",
        "let board: Vec<Vec<u8>> = vec![vec![0,1,0], vec![0,0,1], vec![1,1,1]];",
        "a = np.array([[0,1,0],[0,0,1],[1,1,1]])",
        "# a,b,c\n0,1,0\n# the middle row\n0,0,1\n#\n1,1,1\n# one, two\n",
        "0 1 0\n# row 2\n0 0 1\n#the last row\n1 1 1\n",
        "[[0. 1. 0.]\n [0. 0. 1.]\n [1. 1. 1.]]",
    ];
    let with_more = [
        "0,1,0,\n0,0,1,\n1,1,1,\n,,,\n",
        ",,,,\n,,0,1,0\n,,0,0,1\n,,1,1,1\n",
        "sep=;\n0;1;0\n0;0;1\n1;1;1\n",
        "My glider, first try\n\n0;1;0\n0;0;1\n1;1;1\n",
        "\"Glider,\nin two lines\",,\n,,\nA,B,C\n0,1,0\n0,0,1\n1,1,1\n",
        "Generation 1\n0 1 0\n0 0 1\n1 1 1\n",
        "Run 1 of the glider\n010\n001\n111\n",
        "滑翔机\n0,1,0\n0,0,1\n1,1,1\n",
        "0,1,2\n0,1,0\n0,0,1\n1,1,1\n",
        ",0,1,2\n0,0,1,0\n1,0,0,1\n2,1,1,1\n",
        "\t0\t1\t2\n0\t0\t1\t0\n1\t0\t0\t1\n2\t1\t1\t1\n",
        ",a,b,c\n7,0,1,0\n8,0,0,1\n9,1,1,1\n",
        "0,0,1,0\n1,0,0,1\n2,1,1,1\n",
        "row,1,2,3\nr1,0,1,0\nr2,0,0,1\nr3,1,1,1\n",
        "   0  1  2\n0  0  1  0\n1  0  0  1\n2  1  1  1\n",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,1,0\n\"2\",0,0,1\n\"3\",1,1,1\n",
        "\"V1\" \"V2\" \"V3\"\n\"1\" 0 1 0\n\"2\" 0 0 1\n\"3\" 1 1 1\n",
        "0,1,0\n,,\n0,0,1\n1,1,1\n",
        "a,0,1,0\n#b,0,0,1\nc,1,1,1\n",
        "#a,0,1,0\n#b,0,0,1\n#c,1,1,1\n",
        "#1 0 1 0\n#2 0 0 1\n#3 1 1 1\n",
        "3 3\n0 1 0\n0 0 1\n1 1 1\n",
        "3\n010\n001\n111\n",
        "3,3\n0,1,0\n0,0,1\n1,1,1\n",
    ];
    for (texts, noted) in [(&plain[..], false), (&with_more[..], true)] {
        for text in texts {
            let document = read(text);
            assert_eq!(text_of(&document, Format::Json), "[[0,1,0],[0,0,1],[1,1,1]]\n", "{text:?}");
            assert_eq!(document.universe().edge(), Some(Edge::Dead));
            assert_eq!(document.notes().count() > 0, noted, "{text:?}");
        }
    }
}

#[test]
fn small_tables_whose_labels_look_like_cells() {
    for (text, expected) in [
        (",0,1\n0,1,1\n1,0,1\n", "[[1,1],[0,1]]"),
        (",0\n0,1\n", "[[1]]"),
        (",0,1,2\n0,1,1,0\n", "[[1,1,0]]"),
        ("id,a,b\n0,1,1\n1,0,1\n", "[[1,1],[0,1]]"),
        ("a,b,c\n0,1,1\n1,0,1\n", "[[0,1,1],[1,0,1]]"),
        ("Glider\n0,1\n1,0\n", "[[0,1],[1,0]]"),
        ("0,1\n1,0\n", "[[0,1],[1,0]]"),
        ("1.0\n0.0\n", "[[1],[0]]"),
        ("1", "[[1]]"),
        ("id\n0\n1\n", "[[0],[1]]"),
        ("[]", "[]"),
        ("[[],[]]", "[[],[]]"),
    ] {
        assert_eq!(text_of(&read(text), Format::Json).trim(), expected, "{text:?}");
    }
    for text in ["0,1\n1,0\n", "0\t1\n1\t0\n", "0;1\n1;0\n", "0 1\n1 0\n", "0\n1\n1\n"] {
        assert!(has_note(&read(text), "may be a header"), "{text:?}");
    }
}

#[test]
fn a_size_above_the_board_must_be_its_size() {
    for size in ["3 5", "5 3"] {
        for rows in
            ["0 1 0 0 0\n0 0 1 0 0\n1 1 1 0 0", "01000\n00100\n11100", ".*...\n..*..\n***.."]
        {
            let document = read(format!("{size}\n{rows}"));
            assert_eq!(cells(document.universe()), GLIDER);
            assert!(has_note(&document, "size"));
            assert!(refusal(format!("4 5\n{rows}")).contains("nor the size of the 5x3 board"));
        }
    }
    assert_eq!(text_of(&read("3 2\n0 1\n1 1\n1 0\n"), Format::Json), "[[0,1],[1,1],[1,0]]\n");
}

#[test]
fn a_header_wider_than_the_sample() {
    for (prefix, corner, label) in [("", ",", "0,"), ("column ", "", ""), ("", "", "")] {
        let names: Vec<_> = (0..20_000).map(|x| format!("{prefix}{x}")).collect();
        let text = format!("{corner}{}\n{label}{}1\n", names.join(","), "0,".repeat(19_999));
        let document = read(text);
        assert_eq!(document.universe().size(), Some(Size::new(20_000, 1)));
        assert_eq!(cells(document.universe()), [(19_999, 0)]);
    }
}

#[test]
fn a_table_keeps_its_separator() {
    assert_eq!(text_of(&read("1;1\n0;1\n"), Format::Csv), "1;1\n0;1\n");
    assert_eq!(text_of(&read("1  1\n0  1\n"), Format::Txt), "1 1\n0 1\n");
    assert_eq!(text_of(&read("1  1\n0  1\n"), Format::Csv), "1,1\n0,1\n");
    assert_eq!(text_of(&read("1;1\n0;1\n"), Format::Txt), "11\n01\n");
}

#[test]
fn every_numpy_dtype_in_either_order() {
    let extended = [0, 0, 0, 0, 0, 0, 0, 0x80, 0xff, 0x3f, 9, 9, 9, 9, 9, 9];
    let ones: [(&str, &[u8]); 10] = [
        ("b1", &[1]),
        ("i1", &[1]),
        ("u2", &1u16.to_le_bytes()),
        ("i4", &1i32.to_le_bytes()),
        ("u8", &1u64.to_le_bytes()),
        ("f2", &[0, 0x3c]),
        ("f4", &1f32.to_le_bytes()),
        ("f8", &1f64.to_le_bytes()),
        ("f16", &(0x3fffu128 << 112).to_le_bytes()),
        ("f16", &extended),
    ];
    let (width, height) = (67, 131);
    let live = |x: i64, y: i64| (x * x + 3 * y) % 7 < 2;
    let by_rows: Vec<_> = (0..height).flat_map(|y| (0..width).map(move |x| (x, y))).collect();
    let by_columns: Vec<_> = (0..width).flat_map(|x| (0..height).map(move |y| (x, y))).collect();
    let expected: Vec<_> = by_rows.iter().copied().filter(|&(x, y)| live(x, y)).collect();
    for (kind, little) in ones {
        let big: Vec<u8> = little.iter().rev().copied().collect();
        for (endian, one) in [('<', little), ('>', &big[..])] {
            for (fortran, order) in [("False", &by_rows), ("True", &by_columns)] {
                let item = |&(x, y)| one.iter().map(move |&byte| byte * u8::from(live(x, y)));
                let data: Vec<u8> = order.iter().flat_map(item).collect();
                let file = npy(&format!("{endian}{kind}"), fortran, "(131, 67)", &data);
                assert_eq!(cells(read(file).universe()), expected, "{endian}{kind} {fortran}");
            }
        }
    }
    let padded_zero = (0x3ff0u128 << 112).to_le_bytes();
    let long_doubles = npy("<f16", "False", "(1, 2)", &[padded_zero, extended].concat());
    assert_eq!(text_of(&read(long_doubles), Format::Json), "[[0,1]]\n");
    let pillow = npy("|b1", "False", "(1, 4)", &[255, 0, 1, 2]);
    assert_eq!(text_of(&read(pillow), Format::Json), "[[1,0,1,1]]\n");
    let negative_zero = npy("<f4", "False", "(1, 1)", &(-0f32).to_le_bytes());
    assert_eq!(text_of(&read(negative_zero), Format::Json), "[[0]]\n");
}

#[test]
fn patterns_as_other_programs_write_them() {
    for text in [
        "x=3,y=3,rule=b3/s23\r\nbob$2bo$3o!\r\n",
        "bo$2bo$3o!\n",
        "x = 3, y = 3\nbo$2bo$3o",
        "x = 3, y = 3, rule = Life,\nb o $ 2b o $ 3o ! and some words\nmore words",
        "x = 0, y = 0, Rule = 23/3\nbo$\n#C between rows\n2\nbo$2ox!",
        "#P 5 5\nx = 3, y = 3,\nrule = S23/B3\n.A$2.A$3A!",
        "x = 3, y = 3, rule = LifeHistory\n.AB$2BA$3A!\n",
        "x = 3, y = 3, rule = B3/S23History\nDC$2.E$AC\nA!\n",
        "x = 3, y = 3, rule = B3/S23:T0,0\nbo$2bo$3o!",
        "x = 3, y = 3, rule = LifeSuper\n.AB$2BC$AEA!",
        "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
        "x=3,y=3 bo$2bo$\n3o!",
        "x = 3, y = 3, rule = B3/S23:T\nbo$2bo$3o!",
        "x = 3, y = 3, rule = B3/S23:P\nbo$2bo$3o!\x1a",
        ".*\n..*\n***\n",
        "!\n.O\n2.O\n3O\n",
        "#Life 1.06\n2 2\n+1, 0\n2\t1\n0 2\n1 2\n1 2",
        "#Life 1.05\n#P\n.*\n\n..*\n***\n",
        "xq4_456",
        "[M2]\n#R LifeHistory\n1 0 0 0 3\n1 0 2 1 5\n1 1 0 1 4\n2 0 0 1 0\n2 2 3 0 0\n3 0 4 0 5\n",
    ] {
        let document = read(text);
        assert_eq!(cells(document.universe()), GLIDER, "{text:?}");
        assert_eq!(document.universe().edge(), None);
        assert_eq!(document.universe().rule().to_string(), "B3/S23");
        let has_marks = text.contains("History") || text.contains("Super");
        assert_eq!(document.notes().count(), usize::from(has_marks), "{text:?}");
    }
    for (text, expected) in [
        ("x = 2, y = 4\n2o3$2o!\n", &[(0, 0), (1, 0), (0, 3), (1, 3)][..]),
        ("#Life 1.06\n-4 7\n-3 7\n-2 7\n", &[(-4, 7), (-3, 7), (-2, 7)]),
        ("!Name: gap\n.O\n\nOOO\n", &[(1, 0), (0, 2), (1, 2), (2, 2)]),
        ("xs4_33\n", &[(0, 0), (1, 0), (0, 1), (1, 1)]),
        ("xp2_1w1x1y11zzg", &[(0, 0), (3, 0), (7, 0), (13, 0), (0, 14)]),
        ("x = 1, y = 1\n1\n2bo!", &[(12, 0)]),
        ("x = 0, y = 0\no1000000000000000bo!", &[(0, 0), (1_000_000_000_000_001, 0)]),
    ] {
        assert_eq!(cells(read(text).universe()), expected, "{text:?}");
    }
}

#[test]
fn long_runs_and_large_sparse_files_are_within_the_limits() {
    let solid = read(format!("{}!", "b3000o$".repeat(200))).into_universe();
    assert_eq!(solid.population(), BigInt::from(600_000));
    assert!(solid.get(3000, 199) && !solid.get(0, 0) && !solid.get(3001, 0));

    let board = read_with(ReadOptions::new().with_size(Size::new(6_000_000, 3)), "bo$2bo$3o!");
    for format in [Format::Json, Format::Csv, Format::Npy, Format::Cells] {
        let again = ReadOptions::new().read(&gzip(bytes_of(&board, format))[..]).unwrap();
        assert_eq!(cells(again.universe()), glider_at(2_999_999, 0));
    }
}

#[test]
fn comments_in_any_script_or_encoding() {
    let document = read("#N Планер\n#O 誰か\n#C  two spaces\n#C\n# bare\no!last");
    let comments: Vec<_> = document.comments().collect();
    assert_eq!(comments, ["Планер", "誰か", " two spaces", "", "bare", "last"]);
    assert!(text_of(&document, Format::Cells).starts_with("!Name: Планер\n!Author: 誰か\n"));
    assert_eq!(read(b"#C caf\xe9 \x80\no!").comments().next(), Some("caf\u{fffd} \u{fffd}"));
    assert_eq!(cells(read(b"#C \x83\x4f\x83\x89\x83\x43\nbo$2bo$3o!").universe()), GLIDER);
    let long = format!("{}x = 3, y = 3\nbo$2bo$3o!", "#C a line of comment\n".repeat(20_000));
    assert_eq!(read(long).comments().count(), 20_000);
}
