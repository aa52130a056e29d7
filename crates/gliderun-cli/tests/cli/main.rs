//! Tests of the `gliderun` command, which they run from a Unix shell.
#![cfg(unix)]

mod evolution;
mod failures;
#[cfg(feature = "golly-tests")]
mod golly;
mod manual;
mod render;
mod settle;
mod shell;
mod stopping;
mod view;
