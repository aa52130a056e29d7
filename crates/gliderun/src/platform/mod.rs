//! What the operating system supplies, and so all that `no_std` and WebAssembly lack.

pub mod clock;
pub mod memory;
pub mod threads;
