//! The parts of `gliderun run` that serve a long run.

pub mod advice;
pub mod checkpoint;
pub mod resume;
pub mod session;
mod set_aside;
pub mod stats;
mod stats_file;
pub mod stream;
