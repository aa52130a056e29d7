//! One generation of a vector of cells; the only place that knows SIMD.
//!
//! A bit is a cell. A [`stencil`] turns the bits of nine neighbouring vectors into the next
//! generation. [`line`], [`rows`], `square`, `stack`, `column` and `batch` bring it those vectors
//! from one layout each.
//!
//! Everything that touches a vector is `#[inline(always)]`. Only code inlined into
//! [`InstructionSet::run`] is compiled for the chosen instruction set; a function or closure
//! left out of line still works, but calls each vector instruction as a function.
//! In an `unoptimized` build the larger ones do stay out of line, because there each inlined copy
//! has its own space on the stack.

#[cfg(feature = "std")]
pub mod batch;
#[cfg(feature = "std")]
pub mod bytes;
pub mod circuits;
#[cfg(feature = "std")]
pub mod column;
mod corrections;
pub mod count;
mod dispatch;
mod general;
pub mod integers;
pub mod line;
mod lookup;
pub mod packer;
pub mod rows;
pub mod shift;
#[cfg(feature = "std")]
pub mod square;
#[cfg(feature = "std")]
pub mod stack;
pub mod stencil;
mod totalistic;
mod vector;
#[cfg(avx)]
mod x86;

pub use dispatch::{InstructionSet, Job, StencilJob};
#[cfg(feature = "std")]
pub use totalistic::{TERMS, polynomial};
pub use vector::{Aligned, Isa};
