//! Telling chaos from machinery, by whether the changes in a sample of tiles have been seen before.

use std::vec::Vec;

use super::tile::{self, Outcome, TileRows};
use super::tile_map::{TileId, TileMap};

/// With fewer tiles awake, the sample is too small to say anything.
const FEWEST_TILES: usize = 128;
/// One tile in at least this many is sampled, so that sampling costs little beside a step.
const STRIDE: usize = 32;
const MOST_IN_A_STEP: usize = 16;
/// The changes that are remembered, and those that count towards the verdict.
const REMEMBERED: usize = 4096;
const RECENT: u32 = 64;

#[derive(Clone, Default)]
pub struct Novelty {
    /// Part of each change's hash, at a place that another part gives.
    seen: Vec<u16>,
    samples: u32,
    novel: u32,
}

impl Novelty {
    /// The share of the latest changes that were new; 0 for a small pattern.
    pub fn share(&self) -> f64 {
        f64::from(self.novel) / f64::from(self.samples.max(1))
    }

    /// Samples a step of the tiles `ids`, which do not have their `outcomes` yet.
    pub fn record(&mut self, map: &TileMap, ids: &[TileId], outcomes: &[Outcome]) {
        if ids.len() < FEWEST_TILES {
            (self.samples, self.novel) = (0, 0);
            return;
        }
        self.seen.resize(REMEMBERED, 0);
        // The same tiles each time, so that an oscillator's changes come round.
        let mask = (ids.len() / MOST_IN_A_STEP).max(STRIDE).next_power_of_two() as TileId - 1;
        for (&id, outcome) in ids.iter().zip(outcomes).filter(|&(id, _)| id & mask == 1) {
            if outcome.disturbed != 0 {
                let hash = hash_of_change(map.cells(id), &outcome.cells);
                let (slot, tag) = ((hash >> 32) as usize % REMEMBERED, (hash >> 48) as u16);
                self.novel += u32::from(core::mem::replace(&mut self.seen[slot], tag) != tag);
                self.samples += 1;
            }
        }
        if self.samples > RECENT {
            (self.samples, self.novel) = (self.samples / 2, self.novel / 2);
        }
    }
}

/// It is the same anywhere in a tile, so that all gliders of one kind count as one.
fn hash_of_change(old: &TileRows, new: &TileRows) -> u64 {
    let changes = tile::rows(old).iter().zip(tile::rows(new)).map(|(old, new)| old ^ new);
    let left = changes.clone().fold(0, |all, row| all | row).trailing_zeros();
    let mix = |hash: u64, row: u64| {
        (hash.rotate_left(23) ^ row >> left).wrapping_mul(0x9E37_79B9_7F4A_7C15)
    };
    changes.filter(|&row| row != 0).fold(0, mix)
}
