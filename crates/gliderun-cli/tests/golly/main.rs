//! Holds gliderun to Golly. These need `bgolly` on the PATH and Golly's pattern collection, as
//! Debian's `golly` package installs them; `GOLLY_HOME` names another folder that has `Patterns`.
//!
//!     cargo test --release -p gliderun-cli --features golly-tests --test golly

#[path = "../common/mod.rs"]
mod common;

mod bgolly;
mod collection;
mod exchange;
