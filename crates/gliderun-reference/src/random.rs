//! Seeded random boards for tests and benchmarks.

use crate::bounded::Board;

/// A board on which each cell is live with probability `density`.
pub fn board(width: usize, height: usize, density: f64, seed: u64) -> Board {
    let mut state = seed;
    let mut cell = || -> u8 {
        // Knuth's MMIX generator; only its high bits are any good.
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        u8::from(((state >> 40) as f64) < density * f64::from(1 << 24))
    };
    (0..height).map(|_| (0..width).map(|_| cell()).collect()).collect()
}
