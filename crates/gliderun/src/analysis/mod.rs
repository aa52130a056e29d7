//! What a pattern becomes: its cycle, its lifespan and the census of what remains.
//!
//! ```
//! use gliderun::{Resources, Universe, analysis};
//!
//! let mut universe = Universe::unbounded(Resources::default());
//! for (x, y) in [(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)] {
//!     universe.set(x, y, true)?;
//! }
//! let fate = analysis::settle(&mut universe, analysis::DEFAULT_MAX)?;
//! assert_eq!(fate.population, 116.into());
//!
//! let cycle = fate.cycle.expect("the R-pentomino settles");
//! assert_eq!((cycle.start, cycle.period), (1103.into(), 2.into()));
//! let commonest = &cycle.census.expect("the plane has a census")[0];
//! assert_eq!((commonest.name, commonest.count), (Some("block"), 8));
//! # Ok::<(), gliderun::Error>(())
//! ```

mod apgcode;
mod batch;
mod bounded;
mod cells;
mod census;
mod contacts;
mod dynamics;
mod envelope;
mod fate;
mod groups;
mod model;
mod names;
mod objects;
mod orbit;
mod plane;
mod settle;
mod strip;
mod symmetry;

pub use batch::settle_each;
pub use fate::{Cycle, Fate, Tally};
pub use settle::{DEFAULT_MAX, settle, settle_while};
