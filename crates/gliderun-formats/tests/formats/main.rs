//! The tests of the readers and writers, in one binary.

mod common;
mod ordinary_files;
mod placement;
mod refusals;
mod round_trip;
mod saving;
