//! Conway's Game of Life, stepped in place at vector speed.

#![no_std]

#[cfg(any(feature = "std", test))]
extern crate std;

#[cfg(feature = "std")]
pub mod analysis;
#[cfg(feature = "std")]
mod big_int;
mod bits;
#[cfg(feature = "std")]
mod dense;
mod edge;
#[cfg(feature = "std")]
mod engine;
#[cfg(feature = "std")]
mod error;
#[cfg(feature = "std")]
mod geometry;
#[cfg(feature = "std")]
mod hashlife;
#[cfg(feature = "unstable-internals")]
#[doc(hidden)]
pub mod internals;
mod kernel;
mod matrix;
#[cfg(feature = "std")]
mod quadtree;
#[cfg(feature = "std")]
mod resources;
mod rule;
#[cfg(feature = "std")]
mod soup;
#[cfg(feature = "std")]
mod sparse;
#[cfg(feature = "std")]
mod universe;
#[cfg(feature = "std")]
mod viewport;
#[cfg(feature = "std")]
mod workers;

pub use edge::Edge;
pub use matrix::{Cell, Flat, Matrix, MatrixError, Row, Stepper, step};
pub use rule::{Rule, RuleError};
#[cfg(feature = "std")]
pub use {
    big_int::{BigInt, ParseBigIntError},
    engine::Engine,
    error::Error,
    geometry::{Bounds, Size},
    quadtree::{QuadNode, Quadtree},
    resources::Resources,
    universe::{Loader, Run, Runs, Universe},
    viewport::Viewport,
};
