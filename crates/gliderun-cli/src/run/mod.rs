//! The parts of `gliderun run` that serve a long run.

pub mod checkpoint;
pub mod session;
pub mod stats;
