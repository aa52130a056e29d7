//! Every engine against the naive reference, on every instruction set that this processor has.

mod dense;
mod matrix;
mod plane;
mod support;
mod universe;
