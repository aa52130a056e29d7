//! Universes, their numbers and their analysis.

use gliderun::analysis::{self, Cycle, Fate, Tally};
use gliderun::{
    BigInt, Bounds, Edge, Engine, Error, Loader, QuadNode, Quadtree, Resources, Rule, Run, Runs,
    Size, Universe, Viewport,
};

const BOARD: Size = Size::new(8, 8);

fn glider(mut universe: Universe) -> Result<Universe, Error> {
    universe.set(1, 0_u8, true)?;
    let mut loader: Loader<'_> = universe.loader();
    loader.add_bits(0_i64, 1_i64, &[0b100_u64])?;
    loader.add_run(0_i64, 2_i64, 3_u64)?;
    loader.finish();
    Ok(universe)
}

fn square(at: i32, side: i32) -> Bounds {
    Bounds { x: at.into(), y: at.into(), width: side.into(), height: side.into() }
}

#[test]
fn the_plane_runs_on_each_engine() -> Result<(), Error> {
    for engine in [Engine::Auto, Engine::Sparse, Engine::HashLife] {
        let mut universe = glider(Universe::unbounded(Resources::default()))?;
        universe.set_engine(engine)?;
        universe.set_generation(100)?;
        universe.advance(4)?;
        assert!(universe.advance_while(BigInt::from(4), |_: &BigInt| true)?);
        universe.translate(&10.into(), &10.into())?;
        assert_eq!((universe.generation(), universe.population()), (&108.into(), 5.into()));
        assert_eq!(universe.bounds(), Some(square(12, 3)));
        assert_eq!((universe.size(), universe.edge()), (None, None));
        assert!(universe.get(13, BigInt::from(12)));
        let runs: Runs<'_> = universe.runs()?;
        assert_eq!(runs.last(), Some(Run { x: 0_u64, y: 2_u64, length: 3_u64 }));
    }
    let engines = [Engine::default(), Engine::Dense, Engine::Sparse, Engine::HashLife];
    assert_eq!(engines.map(|it| it.to_string()), ["auto", "dense", "sparse", "hashlife"]);
    assert_eq!(engines.map(|it| it as u8), [0, 1, 2, 3]);
    Ok(())
}

#[test]
fn a_bounded_board_keeps_its_settings() -> Result<(), Error> {
    let resources = Resources::default().with_threads(2_usize).with_memory(1_u64 << 20);
    let mut universe = Universe::bounded(BOARD, Edge::Wrap, resources)?;
    universe.set_rule(Rule::LIFE)?;
    universe.set_engine(Engine::Dense)?;
    universe.loader().add_soup(BOARD, 0.5_f64, 7_u64)?;
    assert_eq!((universe.rule(), universe.edge()), (Rule::LIFE, Some(Edge::Wrap)));
    assert_eq!(universe.size(), Some(Size { width: 8_u64, height: 8_u64 }));
    assert_eq!((universe.resources().threads(), universe.resources().memory()), (2, 1 << 20));
    assert_eq!(BOARD.to_string(), "8x8");
    let view = Viewport { x: 0.into(), y: 0.into(), zoom: 3_u32, width: 1_u32, height: 1_u32 };
    assert_eq!(universe.densities(&view)?, [universe.population().to_f64() as f32 / 64.0]);
    Ok(())
}

#[test]
fn a_quadtree_goes_in_and_out() -> Result<(), Error> {
    let mut tree = Quadtree::new();
    let leaf: u32 = tree.push(QuadNode::Leaf(1_u64))?;
    tree.push(QuadNode::Branch { level: 4_u32, children: [0, 0, 0, leaf] })?;
    assert_eq!((tree.level(), tree.nodes().len(), Quadtree::MAX_LEVEL), (4_u32, 2, 1024_u32));
    let universe = Universe::from_quadtree(&tree, Resources::default())?;
    assert_eq!(universe.bounds(), Some(square(8, 1)));
    let again = universe.to_quadtree(&0.into(), &0.into())?;
    assert_eq!(Universe::from_quadtree(&again, Resources::default())?.population(), 1.into());
    Ok(())
}

#[test]
fn big_integers_convert() {
    let big: BigInt = "-1180591620717411303424".parse().unwrap();
    assert_eq!(big, -BigInt::from(2).pow(70_u32));
    assert_eq!((big.to_i64(), big.to_u64(), big.to_i128()), (None, None, Some(-1 << 70)));
    assert_eq!((big.bits(), big.is_zero(), big.is_negative()), (71_u64, false, true));
    let bytes: Vec<u8> = big.to_le_bytes();
    assert_eq!(BigInt::from_le_bytes(&bytes), big);
}

#[test]
fn errors_have_their_fields() -> Result<(), Error> {
    let mut board = Universe::bounded(BOARD, Edge::Dead, Resources::default())?;
    let Err(Error::OutsideBoard { x, y, size, .. }) = board.set(8, 1, true) else { panic!() };
    assert_eq!((x, y, size), (BigInt::from(8), BigInt::from(1), BOARD));
    assert!(matches!(board.advance(-1), Err(Error::Invalid { .. })));
    let dense = Universe::unbounded(Resources::default()).set_engine(Engine::Dense);
    assert!(matches!(dense, Err(Error::WrongEngine { engine: Engine::Dense, .. })));

    // Which inputs meet these may change, as limits are lifted.
    let _fields = |error: Error| match error {
        Error::BoardTooLarge { size: BOARD, needed: 0_u128, limit: 0_u64, .. }
        | Error::OutOfMemory { limit: 0_u64, .. }
        | Error::NoRoomToSettle { needed: 0_u64, limit: 0_u64, .. }
        | Error::BirthsFromNothing { rule: Rule::LIFE, .. } => None,
        Error::TooLarge { limit: text, .. } | Error::Invalid { cause: text, .. } => {
            Some::<&'static str>(text)
        }
        _ => None,
    };
    Ok(())
}

#[test]
fn settling_gives_a_fate() -> Result<(), Error> {
    let mut universe = glider(Universe::unbounded(Resources::default()))?;
    let fate = analysis::settle(&mut universe, analysis::DEFAULT_MAX)?;
    let again = analysis::settle_while(&mut universe, 1000, |_: &BigInt| true)?;
    assert_eq!((again.as_ref(), analysis::DEFAULT_MAX), (Some(&fate), 1_000_000_u64));
    let Fate { generation, population, cycle, .. } = fate;
    let Cycle { start, period, dx, dy, census, .. } = cycle.unwrap();
    let figures = [generation, population, start, period, dx, dy];
    assert_eq!(figures, [0, 5, 0, 4, 1, 1].map(BigInt::from));
    let Tally { apgcode, name, count, .. } = Vec::pop(&mut census.unwrap()).unwrap();
    assert_eq!((apgcode, name, count), (String::from("xq4_153"), Some("glider"), 1_u64));

    let mut periods = Vec::new();
    let make = |index: u64, resources: Resources| {
        glider(Universe::bounded(Size::new(8 + index, 8 + index), Edge::Wrap, resources)?)
    };
    let receive = |fate: Option<Fate>| {
        periods.extend(fate.map(|fate| fate.cycle.unwrap().period));
        true
    };
    assert!(analysis::settle_each(2_u64, 1000, Resources::default(), make, receive)?);
    assert_eq!(periods, [32.into(), 36.into()]);
    Ok(())
}
