//! The tests of the readers and writers, in one binary.

mod common;
mod coordinates;
mod grids;
mod headers;
mod ordinary_files;
mod pictures;
mod placement;
mod refusals;
mod round_trip;
mod saving;
mod stream;
