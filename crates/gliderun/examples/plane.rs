//! The unbounded plane: what the R-pentomino becomes, and how it looks very much later.

use gliderun::{BigInt, Resources, Universe, analysis};

fn main() -> Result<(), gliderun::Error> {
    let mut universe = Universe::unbounded(Resources::default());
    for (x, y) in [(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)] {
        universe.set(x, y, true)?;
    }
    let fate = analysis::settle(&mut universe, analysis::DEFAULT_MAX)?;
    let cycle = fate.cycle.expect("the R-pentomino settles");
    println!("it settles at generation {}", cycle.start);

    universe.advance(BigInt::from(10).pow(30))?;
    assert_eq!(universe.population(), 116.into());
    println!("at generation {} it has {} cells", universe.generation(), universe.population());
    Ok(())
}
