//! Random boards that are the same on every machine and in every release.
//!
//! The words of a soup are drawn in reading order, each row starting a new word, lowest bit
//! leftmost. The density is rounded to 32 binary places. A word takes one SplitMix64 number for
//! each of those digits, from the last 1 to the first: a 1 ORs the number in, and a 0 ANDs it.

use crate::base::error::Error;

pub struct Soup {
    state: u64,
    /// The density times 2^32.
    threshold: u64,
}

impl Soup {
    pub fn new(density: f64, seed: u64) -> Result<Self, Error> {
        if !(0.0..=1.0).contains(&density) {
            return Err(Error::Invalid { cause: "a density must be from 0 to 1" });
        }
        // Mixing the seed keeps the streams of neighbouring seeds far apart.
        Ok(Soup { state: mix(seed), threshold: (density * (1_u64 << 32) as f64).round() as u64 })
    }

    pub fn next_word(&mut self) -> u64 {
        let mut word = if self.threshold >> 32 == 1 { u64::MAX } else { 0 };
        for digit in self.threshold.trailing_zeros()..32 {
            self.state = self.state.wrapping_add(0x9E37_79B9_7F4A_7C15);
            let random = mix(self.state);
            word = if self.threshold >> digit & 1 == 1 { word | random } else { word & random };
        }
        word
    }
}

fn mix(mut z: u64) -> u64 {
    z = (z ^ z >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    z = (z ^ z >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    z ^ z >> 31
}
