//! Uses every public item of the released library crates. See compat/README.md before editing.

mod formats;
mod matrix;
mod traits;
mod universe;
