//! The engines that hold their own cells. None imports another.

pub mod dense;
pub mod hashlife;
pub mod sparse;
