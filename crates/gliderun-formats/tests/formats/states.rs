//! Patterns and matrices of more than two states.

use crate::common::*;
use gliderun::{Edge, Resources, Size, Universe};
use gliderun_formats::{Document, ErrorKind, Format, ReadOptions, RuleSpec};
use proptest::prelude::*;

fn matrix(rule: &str, text: impl AsRef<[u8]>) -> String {
    text_of(&read_with(ruled(rule), text), Format::Json).trim_end().to_owned()
}

fn refused(rule: &str, text: impl AsRef<[u8]>) -> String {
    ruled(rule).read(text.as_ref()).unwrap_err().to_string()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: proptest::test_runner::RngSeed::Fixed(13),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_format_that_holds_states_gives_them_back(
        count in prop::sample::select(vec![3_u16, 4, 10, 11, 25, 26, 256]),
        width in prop::sample::select(vec![1_usize, 2, 3, 9, 70]),
        rows in 1..6_usize,
        bytes in prop::collection::vec((any::<u8>(), 1..12_usize), 350),
    ) {
        let runs = bytes.iter().flat_map(|&(byte, length)| vec![byte; length % 7 / 6 * length + 1]);
        let cells: Vec<u8> =
            runs.map(|byte| (u16::from(byte) % count) as u8).take(width * rows).collect();
        let (options, size) = (ruled(&format!("2/2/{count}")), Size::new(width as u64, rows as u64));
        let document = options.read_states(size, &cells).unwrap();
        for &format in Format::ALL.iter().filter(|it| it.is_writable() && it.holds_states()) {
            let options = if format.is_lossless() { ReadOptions::new() } else { options };
            let copy = read_with(options, bytes_of(&document, format)).into_universe();
            prop_assert_eq!((copy.size(), copy.rule()), (Some(size), document.universe().rule()));
            let mut found = vec![0; cells.len()];
            copy.copy_states(0, 0, size, &mut found).unwrap();
            prop_assert_eq!(&found, &cells, "{}", format);
        }
    }
}

#[test]
fn rle_and_macrocell_are_spelt_as_in_golly() {
    let rle = "x = 5, y = 3, rule = 2/2/256\n3A.X2$.pAqB2yO!\n";
    let document = read(rle);
    let row = [(1, 2, 25), (2, 2, 50), (3, 2, 255), (4, 2, 255)];
    assert_eq!(states(document.universe())[..4], [(0, 0, 1), (1, 0, 1), (2, 0, 1), (4, 0, 24)]);
    assert_eq!(states(document.universe())[4..], row);
    assert_eq!(text_of(&document, Format::Rle), rle);

    let macrocell = "[M2] (golly 3.3)\n#R 2/2/100\n#G 7\n1 0 0 1 99\n2 0 0 0 1\n3 0 0 0 2\n";
    let document = read(macrocell);
    assert_eq!(states(document.universe()), [(2, 4, 1), (3, 4, 99)]);
    let written = text_of(&document, Format::Macrocell);
    assert!(written.contains("\n#G 7\n1 0 0 1 99\n2 0 0 0 1\n"), "{written}");
    assert_eq!(states(read(written).universe()), states(document.universe()));
    assert_eq!(states(read("[M2]\n#R /2/3\n1 0 2 1 0\n").universe()), [(0, 0, 2), (-1, 1, 1)]);
}

#[test]
fn long_lines_and_long_runs() {
    let row = "yO.2pA3B".repeat(20_000);
    let document = read(format!("x = 0, y = 0, rule = /2/256\n{row}$5000C9000.D!"));
    let text = text_of(&document, Format::Rle);
    assert!(text.lines().all(|line| line.len() <= 70));
    assert!(text.replace('\n', "").ends_with(&format!("{row}$5000C9000.D!")));
}

#[test]
fn a_pattern_of_two_states_takes_any_rule() {
    let glider = read("bo$2bo$3o!");
    for format in [Format::Rle, Format::Macrocell, Format::Cells, Format::Life106, Format::Npy] {
        for rule in ["345/2/4", "R5,C0,M1,S34..58,B34..45,NM"] {
            let document = read_with(ruled(rule), bytes_of(&glider, format));
            assert_eq!(document.universe().rule().to_string(), rule);
            assert_eq!(states(document.universe()), GLIDER.map(|(x, y)| (x, y, 1)));
            let again = read(bytes_of(&document, Format::Macrocell));
            assert_eq!(states(again.universe()), states(document.universe()));
        }
    }
    assert_eq!(matrix("/2/3", ".B$2A!"), "[[0,2],[1,1]]");
}

#[test]
fn states_keep_their_place_on_every_grid() {
    let text = "x = 3, y = 2, rule = 345/2/4\n.AB$C!";
    let cells = |options| states(read_with(options, text).universe());
    assert_eq!(cells(ruled("345/2/4:T7,6")), [(3, 2, 1), (4, 2, 2), (2, 3, 3)]);
    assert_eq!(cells(ruled("345/2/4:T0,6")), [(1, -1, 1), (2, -1, 2), (0, 0, 3)]);
    let macrocell = bytes_of(&read(text), Format::Macrocell);
    let fitted = read_with(ReadOptions::new().with_edge(Some(Edge::Wrap)), macrocell);
    assert_eq!(text_of(&fitted, Format::Txt), "012\n300\n");
}

#[test]
fn a_state_past_the_last_is_located() {
    assert_refused(&[
        ("x = 3, y = 2, rule = /2/3\nAB$\n.2C!", 3, 3, "state 3, but the last state of /2/3 is 2"),
        ("x = 3, y = 2, rule = /2/256\nAyP!", 2, 2, "state 256"),
        ("x = 3, y = 2, rule = /2/3\nAz!", 2, 2, "found 'z'"),
        ("[M2]\n#R /2/3\n1 0 1 2 3\n", 3, 1, "state 3"),
        ("[M2]\n#R /2/3\n1 0 1 2 0\n*$\n", 4, 1, "hold states"),
        ("[M2]\n#R /2/3\n*$\n1 0 1 2 0\n", 4, 1, "8x8 leaves"),
        ("[M2]\n#R /2/3\n1 0 1 2 0\n1 1 1 1 1\n2 0 0 0 2\n", 6, 1, "truncated"),
    ]);
    for (text, place) in [
        ("[[0,1],\n [3,4]]", "line 2, column 5"),
        ("0,1,1\n3,1,4\n", "line 2, column 5"),
        ("0 1\n-1 2\n", "line 2, column 1"),
        ("0110\n0140\n", "line 2, column 3"),
        ("0;1\n2;2,5\n", "line 2, column 3"),
    ] {
        let message = refused("345/2/4", text);
        assert!(message.starts_with(place) && message.contains("from 0 to 3"), "{message}");
    }
    let error = ruled("/2/3").read_states(Size::new(2, 2), &[0, 1, 3, 2]).unwrap_err();
    assert!(error.to_string().contains("array[1, 0]"), "{error}");
}

#[test]
fn tables_of_states_as_people_save_them() {
    for (text, note) in [
        ("3,0,2\n2,1,0\n", ""),
        ("302\n210\n", ""),
        ("3 0 2\n2 1 0\n", ""),
        ("3\t0\t2\r\n2\t1\t0\r\n", ""),
        ("3,0;0,0;2,0\n2,0;1,0;0,0\n", ""),
        ("\"3\",\"0\",\"2\"\n'2','1','0'\n", ""),
        ("3.000e+00 0.000e+00 2.000e+00\n2.000e+00 1.000e+00 0.000e+00\n", ""),
        ("array([[3, 0, 2],\n       [2, 1, 0]], dtype=uint8)", ""),
        ("2 3\n3 0 2\n2 1 0\n", "size"),
        ("2 3\n302\n210\n", "size"),
        ("a,b,c\n3,0,2\n2,1,0\n", "header"),
        (",0,1,2\n0,3,0,2\n1,2,1,0\n", "row labels"),
        ("\"\",\"1\",\"2\",\"3\"\n\"1\",3,0,2\n\"2\",2,1,0\n", "row labels"),
    ] {
        for rule in ["345/2/4", "345/2/25"] {
            let document = read_with(ruled(rule), text);
            assert_eq!(text_of(&document, Format::Json), "[[3,0,2],[2,1,0]]\n", "{text:?}");
            assert_eq!(has_note(&document, note), !note.is_empty(), "{text:?}: {document:?}");
        }
    }
    assert_eq!(matrix("/2/25", "1.2e1,2e1\n24.0,0\n"), "[[12,20],[24,0]]");
    assert_eq!(matrix("/2/4", "3 2\n0 1\n1 0\n"), "[[3,2],[0,1],[1,0]]");
    assert_eq!(matrix("/2/3", "2 2\n2 2\n"), "[[2,2],[2,2]]");
}

#[test]
fn numbers_that_could_be_states_are_states_with_a_note() {
    for (rule, text, cells, note) in [
        ("/2/4", "0,1,2\n3,3,3\n", "[[0,1,2],[3,3,3]]", "may be a header"),
        ("/2/3", "0,1,2,3\n2,2,0,0\n", "[[2,2,0,0]]", "skipped line 1"),
        ("/2/9", "0,0\n1,0\n2,0\n3,0\n0,0\n", "[[0,0],[1,0],[2,0],[3,0],[0,0]]", ""),
        ("/2/4", "0,3\n1,0\n2,0\n3,0\n", "[[0,3],[1,0],[2,0],[3,0]]", "may number the rows"),
        ("/2/3", "0,2,0\n1,0,0\n2,0,0\n3,0,1\n", "[[2,0],[0,0],[0,0],[0,1]]", "row labels"),
        ("/2/10", "12\n10\n", "[[1,2],[1,0]]", ""),
        ("/2/13", "12\n10\n", "[[12],[10]]", "one cell"),
    ] {
        assert_eq!(matrix(rule, text), cells);
        assert_eq!(has_note(&read_with(ruled(rule), text), note), !note.is_empty(), "{text:?}");
    }
}

#[test]
fn arrays_of_any_type() {
    let values = [0_u8, 1, 2, 3, 200, 255];
    let halves = [0, 0x3c00, 0x4000, 0x4200, 0x5a40, 0x5bf8].map(u16::to_le_bytes);
    let wide = |fraction_bits: u32, keeps_one: bool| {
        values.map(|value| {
            let Some(exponent) = value.checked_ilog2() else { return [0; 16] };
            let significand = u128::from(value) << (fraction_bits - exponent);
            let field = u128::from(0x3fff + exponent) << (fraction_bits + u32::from(keeps_one));
            (field | significand & !(u128::from(!keeps_one) << fraction_bits)).to_le_bytes()
        })
    };
    for (descr, data) in [
        ("|u1", values.to_vec()),
        (">i2", values.map(|it| i16::from(it).to_be_bytes()).concat()),
        ("<i8", values.map(|it| i64::from(it).to_le_bytes()).concat()),
        ("<f2", halves.concat()),
        (">f4", values.map(|it| f32::from(it).to_be_bytes()).concat()),
        ("<f8", values.map(|it| f64::from(it).to_le_bytes()).concat()),
        ("<f16", wide(112, false).concat()),
        ("<f16", wide(63, true).concat()),
    ] {
        assert_eq!(matrix("/2/256", npy(descr, "False", "(2, 3)", &data)), "[[0,1,2],[3,200,255]]");
        assert_eq!(matrix("/2/256", npy(descr, "True", "(2, 3)", &data)), "[[0,2,200],[1,3,255]]");
        let message = refused("/2/255", npy(descr, "False", "(2, 3)", &data));
        assert!(message.contains("0 to 254, and array[1, 2]"), "{message}");
    }
    assert_eq!(matrix("/2/3", npy("|b1", "False", "(1, 2)", &[255, 0])), "[[1,0]]");
    let floats = [-1.0, 2.5, 0.5, 256.0, f64::NAN].map(|it| ("<f8", it.to_le_bytes().to_vec()));
    for (descr, data) in floats.into_iter().chain([("|i1", vec![255]), ("<u2", vec![1, 1])]) {
        assert!(refused("/2/256", npy(descr, "False", "(1, 1)", &data)).contains("array[0, 0]"));
    }
}

#[test]
fn a_large_matrix_passes_through_the_spool() {
    let (width, height) = (701, 400);
    let cells: Vec<u8> = (0..width * height).map(|index| (index * 7 % 11 % 4) as u8).collect();
    let size = Size::new(width, height);
    let options = ruled("/2/4").with_resources(Resources::default().with_memory(4 << 20));
    let document = options.read_states(size, &cells).unwrap();
    let columns = (0..width * height).map(|i| cells[(i % height * width + i / height) as usize]);
    let by_columns = npy("|u1", "True", "(400, 701)", &columns.collect::<Vec<_>>());
    for file in [bytes_of(&document, Format::Csv), bytes_of(&document, Format::Npy), by_columns] {
        let mut found = vec![0; cells.len()];
        options.read(&file[..]).unwrap().universe().copy_states(0, 0, size, &mut found).unwrap();
        assert!(found == cells);
    }
}

#[test]
fn formats_of_two_states_refuse_more() {
    let document = read_with(ruled("/2/3"), ".O\nO.\n");
    assert_eq!(document.default_format(), Format::Rle);
    for format in [Format::Cells, Format::Life106] {
        let error = document.check_format(format).unwrap_err();
        assert!(error.to_string().contains("holds two states, and /2/3 has 3"), "{error}");
    }
    for rule in ["/2/3", "R2,C0,M0,S2..3,B3..3,NM"] {
        let error = ruled(rule).stream(&b"0,1\n1,0\n"[..], std::env::temp_dir()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Options);
    }
}

#[test]
fn marks_are_kept_on_request_or_when_they_matter() {
    let marks = ReadOptions::new().with_marks(true);
    let seen = |document: Document| {
        let universe = document.universe();
        (universe.rule().states(), states(universe).iter().map(|it| it.2).collect::<Vec<_>>())
    };
    for (rule, count) in [("LifeHistory", 7), ("B36/S23History", 7), ("LifeSuper", 26)] {
        let rle = |cells| format!("x = 3, y = 1, rule = {rule}\n#C Fine!\n{cells}! Fin");
        let mc = |cells| format!("[M2]\n#R {rule}\n#C 1 6\n1 {cells} 0\n");
        for (harmless, boundary) in [(rle("ABC"), rle("AB\nF")), (mc("1 2 3"), mc("1 2 6"))] {
            assert_eq!(seen(read(&harmless)), (2, vec![1, 1]));
            assert_eq!(seen(read_with(marks, &harmless)), (count, vec![1, 2, 3]));
            assert_eq!(seen(read_with(ruled(rule), &harmless)), (2, vec![1, 1]));
            assert_eq!(seen(read_with(ruled("/2/4"), &harmless)), (4, vec![1, 2, 3]));
            assert!(has_note(&read(&harmless), "--marks") && has_note(&read(&boundary), "kept"));
            assert_eq!(seen(read(&boundary)), (count, vec![1, 2, 6]));
            assert!(refused("B3/S23", &boundary).contains("boundary"));

            let mut document = read_with(marks, &harmless);
            for format in [Format::Rle, Format::Macrocell] {
                document.set_self_contained(false);
                assert_eq!(seen(read(bytes_of(&document, format))).0, 2);
                document.set_self_contained(true);
                assert_eq!(seen(read(bytes_of(&document, format))), (count, vec![1, 2, 3]));
            }
        }
        assert_eq!(rule.parse::<RuleSpec>().unwrap().rule().states(), 2);
        assert_eq!(ReadOptions::new().find_rule(rule).unwrap().rule().states(), 2);
        assert_eq!(marks.find_rule(rule).unwrap().rule().states(), count);
        let exact = ReadOptions::new().with_rule(rule.parse::<gliderun::Rule>().unwrap());
        assert_eq!(seen(read_with(exact, "[[1,2]]")), (count, vec![1, 2]));
    }
}

#[test]
fn an_empty_pattern_keeps_its_rule() {
    let empty = Universe::empty(None, "/2/3".parse().unwrap(), Resources::default()).unwrap();
    for format in [Format::Rle, Format::Macrocell] {
        let copy = read(bytes_of(&Document::new(empty.clone()), format)).into_universe();
        assert_eq!((copy.rule(), copy.bounds()), (empty.rule(), None));
    }
}

#[test]
fn a_rule_that_does_not_suit_the_grid_is_blamed_only_where_the_file_has_either() {
    const FAR: &str = "R2,C0,M1,S2..3,B3..3,NM";
    let place = |options: ReadOptions, text: &str| {
        let error = options.read(text.as_bytes()).unwrap_err();
        assert!(["B0", "range"].iter().any(|it| error.to_string().contains(it)), "{error}");
        error.line().zip(error.column())
    };
    let texts = ["x = 3, y = 1, rule = B3/S23\n3o!\n", "[[0,1],[1,1]]\n", ".o\no.\n", "xq4_153"];
    for text in texts {
        assert_eq!(place(ruled("2/02/3").with_edge(None), text), None, "{text}");
        assert_eq!(place(ruled(&format!("{FAR}:K20*,20")), text), None, "{text}");
    }
    let on_line_two = |rule| format!("#C\nx = 3, y = 1, rule = {rule}\n3o!\n");
    assert_eq!(place(ReadOptions::new(), &on_line_two("2/02/3")), Some((2, 22)));
    assert_eq!(place(ruled(FAR), &on_line_two("B3/S23:K20*,20")), Some((2, 22)));
}
