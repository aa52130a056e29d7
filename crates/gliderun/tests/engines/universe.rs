//! What a universe does besides advancing.

use gliderun::{
    BigInt, Edge, Engine, Error, QuadNode, Quadtree, QuadtreeLoader, Resources, Size, Universe,
    Viewport,
};
use gliderun_reference::plane::Cells;
use proptest::prelude::*;

use crate::plane::patches;
use crate::support::*;

/// The same cells as tiles and as a tree.
fn in_both_engines(cells: &Cells) -> [Universe; 2] {
    [Engine::Sparse, Engine::HashLife].map(|engine| {
        let mut universe = unbounded(cells, Resources::default());
        universe.set_rule("B/S012345678".parse().unwrap()).unwrap();
        universe.set_engine(engine).unwrap();
        universe.advance(1).unwrap();
        assert_eq!(universe.engine_in_use(), engine);
        universe
    })
}

fn count_densities(cells: &Cells, view: &Viewport) -> Vec<f32> {
    let mut counts = vec![0.0; (view.width * view.height) as usize];
    for &(x, y) in cells {
        let pixel = |at: i64, start: &BigInt, length: u32| {
            ((BigInt::from(at) - start) >> view.zoom)
                .to_u64()
                .filter(|&pixel| pixel < length.into())
        };
        if let Some((column, row)) =
            pixel(x, &view.x, view.width).zip(pixel(y, &view.y, view.height))
        {
            counts[(row * u64::from(view.width) + column) as usize] += 1.0;
        }
    }
    counts.iter().map(|count: &f64| (count * 0.25_f64.powi(view.zoom as i32)) as f32).collect()
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn densities_count_the_cells_of_each_pixel(
        cells in patches(), zoom in prop_oneof![0..9_u32, 9..60_u32], pixels_back in 0..9_i64,
        x in -120..120_i64, y in -120..120_i64, width in 0..40_u32, height in 0..40_u32,
    ) {
        let back = BigInt::from(pixels_back) << zoom;
        let view = Viewport { x: -&back + x, y: -back + y, zoom, width, height };
        for universe in in_both_engines(&cells) {
            prop_assert_eq!(universe.densities(&view).unwrap(), count_densities(&cells, &view));
        }
        let on_board: Cells = cells.into_iter().filter(|&(x, y)| x >= 0 && y >= 0).collect();
        let mut board = Universe::bounded(Size::new(130, 130), Edge::Dead, Resources::default()).unwrap();
        on_board.iter().for_each(|&(x, y)| board.set(x, y, true).unwrap());
        prop_assert_eq!(board.densities(&view).unwrap(), count_densities(&on_board, &view));
    }

    #[test]
    fn a_rectangle_is_copied_as_bits(
        cells in patches(), x in -120..120_i64, y in -120..120_i64, width in 0..200_i64, height in 0..150_i64,
    ) {
        let on_board: Cells = cells.iter().copied().filter(|&(x, y)| x >= 0 && y >= 0).collect();
        let mut board = Universe::bounded(Size::new(130, 130), Edge::Dead, Resources::default()).unwrap();
        on_board.iter().for_each(|&(x, y)| board.set(x, y, true).unwrap());
        let [tiles, tree] = in_both_engines(&cells);
        for (universe, cells) in [(tiles, &cells), (tree, &cells), (board, &on_board)] {
            let row_length = (width + 63) / 64;
            let mut expected = vec![0; (row_length * height) as usize];
            for (column, row) in cells.iter().map(|cell| (cell.0 - x, cell.1 - y)) {
                if (0..width).contains(&column) && (0..height).contains(&row) {
                    expected[(row * row_length + column / 64) as usize] |= 1 << (column % 64);
                }
            }
            let mut words = vec![u64::MAX; expected.len()];
            universe.copy_bits(x, y, Size::new(width as u64, height as u64), &mut words).unwrap();
            prop_assert_eq!(words, expected);
        }
    }

    #[test]
    fn a_quadtree_keeps_the_cells_around_any_centre(
        cells in patches(), x in -200..200_i64, y in -200..200_i64, scale in 0..100_u32,
    ) {
        let (x, y) = (BigInt::from(x) << scale, BigInt::from(y));
        let on_board: Cells = cells.iter().copied().filter(|&(x, y)| x >= 0 && y >= 0).collect();
        let mut board = Universe::bounded(Size::new(130, 130), Edge::Dead, Resources::default()).unwrap();
        on_board.iter().for_each(|&(x, y)| board.set(x, y, true).unwrap());
        prop_assert_eq!(board.to_quadtree(&x, &y), unbounded(&on_board, Resources::default()).to_quadtree(&x, &y));
        let [tiles, tree] = in_both_engines(&cells);
        prop_assert_eq!(tiles.to_quadtree(&x, &y), tree.to_quadtree(&x, &y));
        for universe in [tiles, tree] {
            let tree = universe.to_quadtree(&x, &y).unwrap();
            let mut copy = Universe::from_quadtree(&tree, Resources::default()).unwrap();
            let half = BigInt::from(1) << (tree.level() - 1);
            copy.translate(&(&x - &half), &(&y - &half)).unwrap();
            prop_assert_eq!(&cells_of(&copy), &cells);
        }
    }
}

#[test]
fn what_runs_under_a_limit_is_listed_and_loaded_under_it() {
    let resources = Resources::default().with_memory(1 << 20);
    for (engine, generations) in
        [(Engine::Sparse, 1_000_000), (Engine::HashLife, 1_000_000), (Engine::Dense, 1400)]
    {
        let board = (engine == Engine::Dense).then(|| "P1500,1400".parse().unwrap());
        let mut universe = Universe::empty(board, "B234/S".parse().unwrap(), resources).unwrap();
        drawn_at("oo/o", 700, 700).iter().for_each(|&(x, y)| universe.set(x, y, true).unwrap());
        universe.set_engine(engine).unwrap();
        assert_eq!(universe.advance(generations).is_err(), board.is_none());
        assert!(matches!(
            universe.to_quadtree(&0.into(), &1.into()),
            Err(Error::OutOfMemory { .. })
        ));

        let (mut loader, mut level) = (QuadtreeLoader::new(resources).unwrap(), 0);
        let listed = universe.for_each_quad_node(&0.into(), &1.into(), |node| {
            loader.push(node).map(|number| level = loader.level_of(number).unwrap())
        });
        assert_eq!((listed, loader.is_one_tree()), (Ok(()), true), "{engine}");
        let (mut copy, half) = (loader.finish().unwrap(), BigInt::from(1) << (level - 1));
        copy.translate(&-&half, &(-half + 1)).unwrap();
        assert!(cells_of(&copy) == cells_of(&universe), "{engine}");
    }
}

#[test]
fn cells_that_tiles_cannot_hold_are_loaded_into_a_tree() {
    let blocks: Cells = (0..4000).flat_map(|index| drawn_at("oo/oo", 64 * index, 31)).collect();
    let universe = unbounded(&blocks, Resources::default().with_memory(1 << 20));
    assert_eq!((universe.engine_in_use(), cells_of(&universe)), (Engine::HashLife, blocks));
}

#[test]
fn frames_keep_their_places_when_a_run_is_resumed() {
    let mut universe = unbounded(&drawn(GLIDER), Resources::default());
    let mut seen = Vec::new();
    let mut frames = |universe: &mut Universe, stop_at: i64| {
        let keep_going = |generation: &BigInt| *generation != stop_at.into();
        universe.frames(4.into()..=30.into(), 8, keep_going, |frame| {
            seen.push((frame.generation().to_i64().unwrap(), cells_of(frame).len()));
            Ok::<(), Error>(())
        })
    };
    assert_eq!(frames(&mut universe, 12), Ok(false));
    universe.advance(1).unwrap();
    assert_eq!(frames(&mut universe, -1), Ok(true));
    assert_eq!(seen, [(4, 5), (20, 5), (28, 5), (30, 5)]);

    let fail = |_: &Universe| Err::<(), Box<dyn std::error::Error>>("no room".into());
    for (every, cause) in [(1, "no room"), (0, "at least a generation apart")] {
        let error = universe.frames(32.into()..=40.into(), every, |_| true, fail).unwrap_err();
        assert!(error.to_string().contains(cause));
        assert_eq!(*universe.generation(), 32.into());
    }
}

#[test]
fn an_engine_is_read_from_its_name() {
    Engine::ALL.iter().for_each(|&engine| assert_eq!(engine.name().parse(), Ok(engine)));
    assert_eq!("HashLife".parse(), Ok(Engine::HashLife));
    assert!("quicklife".parse::<Engine>().is_err());
}

#[test]
fn a_lone_cell_shows_at_any_zoom() {
    for zoom in [64, 65, 500, 1024] {
        let start = -(BigInt::from(1) << zoom);
        let view = Viewport { x: &start + 1, y: start, zoom, width: 3, height: 2 };
        for universe in in_both_engines(&Cells::from([(0, 0), (1, -1)])) {
            let lit: Vec<bool> =
                universe.densities(&view).unwrap().iter().map(|&d| d > 0.0).collect();
            assert_eq!(lit, [false, true, false, true, false, false], "{zoom}");
        }
    }
}

#[test]
fn an_astronomical_tree_is_never_expanded() {
    let mut tree = Quadtree::new();
    let block = tree.push(QuadNode::Leaf(0x06_0600)).unwrap();
    (4..=300).fold(block, |child, level| {
        tree.push(QuadNode::Branch { level, children: [child; 4] }).unwrap()
    });
    let mut universe = Universe::from_quadtree(&tree, Resources::default()).unwrap();
    universe.advance(1000).unwrap();
    assert_eq!(universe.population(), BigInt::from(4).pow(298));
    assert!(matches!(universe.runs(), Err(Error::TooLarge { .. })));
    assert!(universe.to_quadtree(&3.into(), &5.into()).unwrap().nodes().len() < 10_000);
    universe.set_engine(Engine::Sparse).unwrap();
    assert!(matches!(universe.advance(1), Err(Error::OutOfMemory { .. })));
}

#[test]
fn a_seed_gives_the_same_soup_for_good() {
    for (density, expected) in [
        (0.5, [4564, 712, 184010]),
        (0.3, [2689, 3559, -58983]),
        (0.0, [0, 0, 0]),
        (1.0, [9100, 0, 0]),
    ] {
        let mut universe = Universe::unbounded(Resources::default());
        universe.loader().add_soup(Size::new(130, 70), density, 42).unwrap();
        let cells = cells_of(&universe);
        let signed = |(x, y): &(i64, i64)| [1, 2 * x - 129, (2 * x - 129) * (2 * y - 69)];
        let moments =
            [0, 1, 2].map(|index| cells.iter().map(|cell| signed(cell)[index]).sum::<i64>());
        assert_eq!(moments, expected);
    }
}

#[test]
fn refusals_name_their_cause() {
    let resources = Resources::default().with_memory(1 << 30);
    let mut board = Universe::bounded(Size::new(5, 4), Edge::Dead, resources).unwrap();
    let mut plane = Universe::unbounded(resources);
    let mut tree = Quadtree::new();
    let mut refusals = vec![
        (board.set(5, 0, true), "the cell at (5, 0) is outside the 5x4 board"),
        (board.set_engine(Engine::HashLife), "the hashlife engine runs the unbounded plane only"),
        (board.translate(&1.into(), &1.into()), "only a pattern on the unbounded plane"),
        (board.advance(-1), "backwards"),
        (board.set_generation(-1), "negative"),
        (plane.set_engine(Engine::Dense), "the dense engine runs bounded boards only"),
        (plane.set(BigInt::from(1) << 2000, 0, true), "the plane ends"),
        (
            Universe::bounded(Size::new(1 << 20, 1 << 20), Edge::Wrap, resources)
                .and_then(|mut board| board.set_engine(Engine::Dense)),
            "needs 128.0 GiB",
        ),
        (Universe::bounded(Size::new(1, (1 << 62) + 1), Edge::Wrap, resources).map(drop), "2^62"),
        (
            tree.push(QuadNode::Branch { level: 4, children: [1, 0, 0, 0] }).map(drop),
            "not yet defined",
        ),
    ];
    let (mut on_board, mut on_plane) = (board.loader(), plane.loader());
    refusals.extend([
        (on_board.add_run(3, 1, 3), "(5, 1) is outside"),
        (on_board.add_run(0, -1, 1), "(0, -1) is outside"),
        (on_board.add_run(0, 0, u64::MAX), "is outside"),
        (on_board.add_soup(Size::new(2, 2), f64::NAN, 0), "from 0 to 1"),
        (on_plane.add_run(0, 0, 1 << 50), "memory limit"),
        (on_plane.add_run(i64::MAX, 0, 100), "2^62"),
        (on_plane.add_bits(i64::MIN, 0, &[1]), "2^62"),
    ]);
    for (result, cause) in refusals {
        let message = result.unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
