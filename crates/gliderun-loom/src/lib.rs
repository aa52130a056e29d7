//! HashLife's own `hash.rs`, `nodes.rs`, `table.rs` and `team.rs`, compiled on loom's atomics. Loom runs each test under
//! every order of its threads' steps, and with every stale value that the memory model allows.

#![cfg(test)]
#![allow(dead_code, reason = "the models need only a part of these files")]

#[path = "../../gliderun/src/engines/hashlife/hash.rs"]
mod hash;
mod models;
#[path = "../../gliderun/src/engines/hashlife/node.rs"]
mod node;
#[path = "../../gliderun/src/engines/hashlife/nodes.rs"]
mod nodes;
#[path = "../../gliderun/src/engines/hashlife/table.rs"]
mod table;
#[path = "../../gliderun/src/engines/hashlife/team.rs"]
mod team;

#[path = "../../gliderun/src/base"]
mod base {
    pub mod bits;
}

mod sync {
    pub use loom::hint::spin_loop;
    pub use loom::sync::atomic::{AtomicBool, AtomicU32, AtomicU64};

    pub const SPINS: u32 = 1;

    pub trait Prefetch {
        fn prefetch(&self, _: usize) {}
    }

    impl Prefetch for [AtomicU32] {}
    impl Prefetch for [AtomicU64] {}
}
