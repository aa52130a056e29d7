//! A matrix that is advanced in bands gives what the naive reference gives.

use crate::common::*;
use gliderun::{BigInt, Edge, Resources, Size};
use gliderun_formats::{ErrorKind, Format, ReadOptions, StreamedMatrix};
use gliderun_reference::bounded::{self, Board};
use gliderun_reference::{Rule, random};

const LIFE: Rule = Rule { birth: 0b1000, survival: 0b1100 };

/// Options under which a band has this many short rows.
fn in_bands_of(rows: u64) -> ReadOptions {
    ReadOptions::new().with_resources(Resources::default().with_memory(512 * rows))
}

fn stream(options: ReadOptions, bytes: impl AsRef<[u8]>) -> StreamedMatrix {
    options.stream(bytes.as_ref(), std::env::temp_dir()).unwrap()
}

fn csv(board: &Board) -> String {
    let line = |row: &Vec<u8>| row.iter().map(u8::to_string).collect::<Vec<_>>().join(",") + "\n";
    board.iter().map(line).collect()
}

fn written(matrix: &mut StreamedMatrix, format: Format) -> Vec<u8> {
    let mut bytes = Vec::new();
    matrix.write(&mut bytes, format).unwrap();
    bytes
}

#[test]
fn bands_join_exactly() {
    let rules = [LIFE, Rule { birth: 0b10, survival: 0b11 }, Rule { birth: 0b101, survival: 0b10 }];
    let shapes = [(1, 300), (63, 63), (64, 64), (65, 65), (130, 129), (7, 500), (200, 1)];
    for (seed, (width, height)) in (0..).zip(shapes) {
        let board = random::board(width, height, 0.3, seed);
        for rule in rules {
            let options =
                in_bands_of(64).with_rule(rule.to_string().parse::<gliderun::Rule>().unwrap());
            for generations in [0, 1, 6, 7, 20] {
                let mut matrix = stream(options, csv(&board));
                matrix.advance(generations).unwrap();
                let expected = csv(&bounded::run(&board, rule, false, generations));
                let shown = format!("{width}x{height} {rule} {generations}");
                assert!(written(&mut matrix, Format::Csv) == expected.as_bytes(), "{shown}");
            }
        }
    }
}

#[test]
fn every_matrix_format_goes_in_and_out() {
    // Large enough for the temporary file to reach the disk.
    let (width, height) = (333, 2000);
    let board = random::board(width, height, 0.4, 1);
    let mut expected = read(csv(&board));
    let matrices = || Format::ALL.iter().copied().filter(|format| format.is_matrix());
    let mut inputs: Vec<_> = matrices().map(|format| bytes_of(&expected, format)).collect();
    let labelled = csv(&board).lines().zip(0..).map(|(row, y)| format!("{y},{row}\n")).collect();
    let names: String = (0..width).map(|x| format!(",{x}")).collect();
    let columns: Vec<u8> = (0..width).flat_map(|x| board.iter().map(move |row| row[x])).collect();
    inputs.push(gzip(["Title\n".to_owned(), names, "\n".to_owned(), labelled].concat()));
    inputs.push(npy("|u1", "True", &format!("({height}, {width})"), &columns));

    expected.universe_mut().advance(40).unwrap();
    for (input, format) in inputs.iter().zip(matrices().cycle().skip(1)) {
        let mut matrix = stream(in_bands_of(300), input);
        assert_eq!(matrix.size(), Size::new(width as u64, height as u64));
        assert!(matrix.notes().eq(read(input).notes()));
        let whole = in_bands_of(1000).read(&input[..]).unwrap();
        assert!(text_of(&whole, Format::Csv) == csv(&board), "loaded from the disk");
        matrix.advance(40).unwrap();
        let shown = format!("{} to {format}", matrix.format());
        assert!(written(&mut matrix, format) == bytes_of(&expected, format), "{shown}");
    }
}

#[test]
fn small_and_empty_matrices_keep_their_form() {
    for (text, expected) in
        [("[]", "[]\n"), ("[[],[]]", "[[],[]]\n"), ("1;1\n1;0\n", "1;1\n1;1\n"), ("1", "0\n")]
    {
        let mut matrix = stream(ReadOptions::new(), text);
        matrix.advance(3).unwrap();
        let format = matrix.format();
        assert_eq!(written(&mut matrix, format), expected.as_bytes());
    }
}

#[test]
fn ash_is_not_run_to_the_end() {
    let blinkers = "000\n111\n000\n000\n".repeat(100);
    for options in [in_bands_of(64), ReadOptions::new()] {
        let mut matrix = stream(options, &blinkers);
        matrix.advance((BigInt::from(1) << 100) + 1).unwrap();
        let expected = "010\n010\n010\n000\n".repeat(100);
        assert_eq!(written(&mut matrix, Format::Txt), expected.as_bytes());
    }
}

#[test]
fn a_stop_leaves_a_whole_generation() {
    let board = random::board(50, 200, 0.4, 2);
    let mut matrix = stream(in_bands_of(64), csv(&board));
    let (mut asked, mut reached) = (0, 0);
    let is_done = matrix.advance_while(1000, |done| {
        (asked, reached) = (asked + 1, done.to_u64().unwrap());
        asked < 10
    });
    assert!(!is_done.unwrap() && reached > 0);
    let expected = csv(&bounded::run(&board, LIFE, false, reached));
    assert_eq!(written(&mut matrix, Format::Csv), expected.as_bytes());
}

#[test]
fn what_cannot_be_streamed_is_refused() {
    let plain = ReadOptions::new();
    let wide = "1".repeat(100_000);
    for (options, text, kind, cause) in [
        (plain, "bo$2bo$3o!", ErrorKind::Unsupported, "rle cannot be streamed"),
        (plain, "0,1\n1,2\n", ErrorKind::Invalid, "line 2, column 3"),
        (plain.with_edge(Some(Edge::Wrap)), "1", ErrorKind::Options, "dead edges"),
        (plain.with_edge(None), "1", ErrorKind::Options, "dead edges"),
        (plain.with_size(Size::new(9, 9)), "1", ErrorKind::Options, "size"),
        (in_bands_of(64), &wide, ErrorKind::Limit, "300000 bytes"),
    ] {
        let error = options.stream(text.as_bytes(), std::env::temp_dir()).unwrap_err();
        assert!(error.kind() == kind && error.to_string().contains(cause), "{error}");
    }
    let unwritten = stream(plain, "1").write(Vec::new(), Format::Rle).unwrap_err();
    assert_eq!(unwritten.kind(), ErrorKind::Unsupported);
    let no_folder = plain.stream("0110\n".repeat(300_000).as_bytes(), "no/folder").unwrap_err();
    assert!(no_folder.to_string().starts_with("no/folder: cannot keep"), "{no_folder}");
}
