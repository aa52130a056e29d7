//! Every engine against the naive reference, on every instruction set that this processor has.

mod cycles;
mod dense;
mod lifespans;
mod matrix;
mod plane;
mod support;
mod universe;
