//! One bit-parallel generation; the only place that knows SIMD.
//!
//! A bit is a cell. [`stencil`] turns the bits of nine neighbouring vectors into the next
//! generation, and the other modules bring it those neighbours from one layout each.
//!
//! Everything that touches a vector is `#[inline(always)]`. Only code inlined into
//! [`InstructionSet::run`] is compiled for the chosen instruction set; a function or closure
//! left out of line still works, but calls each vector instruction as a function.
//! In an `unoptimized` build the larger ones do stay out of line, because there each inlined copy
//! has its own space on the stack.

mod any_rule;
#[cfg(feature = "std")]
pub mod batch;
pub mod cells;
mod dispatch;
pub mod line;
pub mod narrow;
pub mod row;
pub mod shift;
#[cfg(feature = "std")]
pub mod square;
pub mod stencil;
mod vector;
#[cfg(target_arch = "x86_64")]
mod x86;

#[cfg(feature = "std")]
pub use dispatch::Job;
pub use dispatch::{InstructionSet, StencilJob};
pub use vector::{Aligned, Isa};
