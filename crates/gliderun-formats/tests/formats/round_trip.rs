//! What is written reads back the same.

use crate::common::*;
use gliderun::{BigInt, Edge, Resources, Size, Universe};
use gliderun_formats::{Document, ErrorKind, Format, ReadOptions};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

const MATRICES: [Format; 5] = [Format::Json, Format::Csv, Format::Tsv, Format::Txt, Format::Npy];

fn side() -> impl Strategy<Value = usize> {
    prop_oneof![1..5usize, 62..67usize, 126..131usize, 1..300usize]
}

/// A size, and the live cells in it.
fn board() -> impl Strategy<Value = (Size, Vec<(i64, i64)>)> {
    let density = prop::sample::select(vec![0.0, 0.01, 0.5, 0.5, 0.9, 1.0]);
    (side(), side(), density, any::<u64>()).prop_map(|(width, height, density, seed)| {
        let rows = gliderun_reference::random::board(width, height, density, seed);
        let all = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        let live = all.filter(|&(x, y)| rows[y][x] == 1).map(|(x, y)| (x as i64, y as i64));
        (Size::new(width as u64, height as u64), live.collect())
    })
}

fn fill(mut universe: Universe, cells: &[(i64, i64)]) -> Document {
    let mut loader = universe.loader();
    cells.iter().for_each(|&(x, y)| loader.add_run(x, y, 1).unwrap());
    loader.finish();
    Document::new(universe)
}

fn rule() -> impl Strategy<Value = gliderun::Rule> {
    (0..256u16, 0..512u16).prop_map(|(birth, survival)| {
        gliderun_reference::Rule { birth: birth << 1, survival }.to_string().parse().unwrap()
    })
}

fn big() -> impl Strategy<Value = BigInt> {
    (any::<i32>(), 0..150u32)
        .prop_map(|(low, shift)| (BigInt::from(low) << shift) + BigInt::from(low))
}

#[track_caller]
fn assert_same(read: &Document, written: &Document) {
    let facts = |universe: &Universe| {
        let runs: Vec<_> = universe.runs().unwrap().map(|run| (run.x, run.y, run.length)).collect();
        let bounds = universe.bounds().map(|bounds| (bounds.x, bounds.y));
        let board = (universe.rule(), universe.edge(), universe.size());
        (board, universe.generation().clone(), bounds, runs)
    };
    assert_eq!(facts(read.universe()), facts(written.universe()));
    assert!(read.comments().eq(written.comments()));
}

proptest! {
    #![proptest_config(Config {
        cases: 64,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn matrices_keep_shape_and_cells((size, live) in board()) {
        let document = fill(Universe::bounded(size, Edge::Dead, Resources::default())?, &live);
        for format in MATRICES {
            assert_same(&read(bytes_of(&document, format)), &document);
        }
        assert_same(&read(text_of(&document, Format::Json).replace(',', ", ")), &document);
        assert_same(&read(gzip(bytes_of(&document, Format::Npy))), &document);
        let as_board = ReadOptions::new().with_edge(Some(Edge::Dead));
        assert_same(&read_with(as_board, bytes_of(&document, Format::Cells)), &document);
    }

    #[test]
    fn rle_and_macrocell_keep_everything(
        (size, live) in board(),
        edge in prop::sample::select(vec![None, Some(Edge::Dead), Some(Edge::Wrap)]),
        rule in rule(),
        (x, y) in (big(), big()),
        generation in prop_oneof![Just(0), any::<u128>()],
        comment in any::<String>(),
    ) {
        let resources = Resources::default();
        let universe = match edge {
            Some(edge) => Universe::bounded(size, edge, resources)?,
            None => Universe::unbounded(resources),
        };
        let mut document = fill(universe, &live);
        document.add_comment(&comment);
        let universe = document.universe_mut();
        universe.set_rule(rule)?;
        universe.set_generation(generation)?;
        if edge.is_none() {
            universe.translate(&x, &y)?;
        }
        for format in [Format::Rle, Format::Macrocell] {
            assert_same(&read(bytes_of(&document, format)), &document);
        }
        let rle = text_of(&document, Format::Rle);
        prop_assert!(rle.lines().filter(|line| !line.starts_with(['#', 'x'])).all(|l| l.len() <= 70));
    }

    #[test]
    fn sparse_patterns_keep_their_place(
        live in prop::collection::vec((any::<i64>(), any::<i64>(), 5..64u32), 0..40),
    ) {
        let live: Vec<_> = live.into_iter().map(|(x, y, shift)| (x >> shift, y >> shift)).collect();
        let document = fill(Universe::unbounded(Resources::default()), &live);
        for format in [Format::Rle, Format::Macrocell, Format::Life106] {
            assert_same(&read(bytes_of(&document, format)), &document);
        }
    }

    #[test]
    fn a_comment_cannot_become_data(
        pieces in prop::collection::vec(prop::sample::select(vec![
            "\n", "\r", "\r\n", "\x0b", "\x0c", "\u{85}", "\u{2028}", "\0", " ", "#", "!", "XRLE Gen=5",
            "#CXRLE Pos=1,1", "r B2/S", "#R B2/S", "G 9", "x = 1, y = 1", "9o$", "OOO", "4 1 1 1 1",
        ]), 0..12),
        padding in prop::sample::select(vec![0, 19_990]),
    ) {
        let mut document = read("bo$2bo$3o!");
        document.add_comment(&("é".repeat(padding) + &pieces.concat()));
        for format in [Format::Rle, Format::Macrocell, Format::Cells] {
            let text = text_of(&document, format);
            prop_assert!(text.lines().all(|line| line.len() < 5000));
            assert_same(&read(text), &document);
        }
    }
}

#[test]
fn the_files_that_are_written() {
    let document = read("#CXRLE Pos=10,20 Gen=7\n#N Glider\nx = 3, y = 3\nbob$2bo$3o!");
    for (format, expected) in [
        (
            Format::Rle,
            "#CXRLE Pos=10,20 Gen=7\n#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n",
        ),
        (Format::Cells, "!Name: Glider\n.O.\n..O\nOOO\n"),
        (Format::Life106, "#Life 1.06\n11 20\n12 21\n10 22\n11 22\n12 22\n"),
        (Format::Tsv, "0\t1\t0\n0\t0\t1\n1\t1\t1\n"),
    ] {
        assert_eq!(text_of(&document, format), expected);
    }
    let macrocell = text_of(&document, Format::Macrocell);
    assert!(
        macrocell
            .starts_with("[M2] (gliderun)\n#R B3/S23\n#G 7\n#N Glider\n$$$...*$....*$..***$\n")
    );
    let array = bytes_of(&document, Format::Npy);
    assert_eq!((array[127], &array[128..]), (b'\n', &[0, 1, 0, 0, 0, 1, 1, 1, 1][..]));
}

#[test]
fn an_astronomical_pattern_fits_only_macrocell() {
    let mut text = "[M2] (gliderun)\n#R B3/S23\n**$**$\n".to_owned();
    text.extend((4..=200).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3)));
    let document = ReadOptions::new().read(text.as_bytes()).unwrap();
    assert_eq!(document.universe().population(), BigInt::from(4).pow(198));
    assert_eq!(text_of(&document, Format::Macrocell), text);

    let far_apart = read("o1000000$1000000bo!");
    let everything = [Format::Rle, Format::Life106, Format::Cells, Format::Json, Format::Npy];
    for (document, formats) in [(&document, &everything[..]), (&far_apart, &MATRICES[..])] {
        for &format in formats {
            let mut bytes = Vec::new();
            let error = document.write(&mut bytes, format).unwrap_err();
            assert!(
                error.kind() == ErrorKind::Limit && error.to_string().contains(".mc"),
                "{error}"
            );
            assert!(bytes.is_empty());
        }
    }
}

#[test]
fn a_board_without_cells_is_not_turned_into_the_plane() {
    let error = read("[[]]").write(Vec::new(), Format::Rle).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Unsupported);
}
