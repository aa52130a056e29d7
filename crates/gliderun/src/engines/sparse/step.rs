//! Stepping the tiles that are awake.

use rayon::prelude::*;

use super::Sparse;
use super::tile::{self, BLANK, DIRECTIONS, Outcome, REACH, SIDE};
use super::tile_map::{TileId, TileMap};
use crate::base::bits;
use crate::base::error::Error;
use crate::kernel::stencil::Stencil;
use crate::kernel::{Isa, StencilJob};
use crate::platform::threads::Workers;
use crate::resources::Resources;
use crate::rule::Rule;

/// The fewest tiles worth handing to another thread.
const TILES_PER_TASK: usize = 256;
const TILES_FOR_THREADS: usize = 8 * TILES_PER_TASK;

impl Sparse {
    /// Advances up to `generations`, stopping early after about `effort` tile steps. Returns
    /// the generations done, which are more than 0.
    pub fn advance(
        &mut self,
        rule: Rule,
        generations: u64,
        effort: usize,
        resources: &Resources,
    ) -> Result<u64, Error> {
        let crowded = self.awake.len() >= TILES_FOR_THREADS && resources.threads() > 1;
        match crowded.then(|| Workers::new(resources.threads())).flatten() {
            Some(workers) => workers.run(|| self.run(rule, generations, effort, resources, true)),
            None => self.run(rule, generations, effort, resources, false),
        }
    }

    /// Whether the cells are known to repeat every [`REACH`] generations under `rule`.
    pub fn has_settled(&self, rule: Rule) -> bool {
        self.awake.is_empty() && self.last_step == Some((rule, REACH as u32))
    }

    fn run(
        &mut self,
        rule: Rule,
        generations: u64,
        effort: usize,
        resources: &Resources,
        in_parallel: bool,
    ) -> Result<u64, Error> {
        let (mut done, mut spent) = (0, 0);
        while done < generations && spent < effort {
            let length = ((generations - done - 1) % REACH as u64) as u32 + 1;
            if self.last_step.replace((rule, length)) != Some((rule, length)) {
                self.wake_all();
            }
            if self.awake.is_empty() && length == REACH as u32 {
                return Ok(generations);
            }
            let growth = self.awake.len().saturating_sub(self.outcomes.len()) * super::CELLS_BYTES;
            if let Err(error) = self.check_room(growth, resources) {
                return if done > 0 { Ok(done) } else { Err(error) };
            }
            spent += self.awake.len() + 1;
            self.compute(rule, length, resources, in_parallel);
            self.commit();
            done += u64::from(length);
        }
        Ok(done)
    }

    /// Wakes every tile within reach of a live cell.
    fn wake_all(&mut self) {
        for id in 0..self.map.tiles.len() as TileId {
            if let Some(cells) = &self.map.tiles[id as usize].cells {
                let rows = tile::rows(cells);
                let any = |rows: &[u64]| rows.iter().fold(0, |all, row| all | row);
                let bands = [any(&rows[..REACH]), any(rows), any(&rows[SIDE - REACH..])];
                self.wake(id, tile::within_reach(bands));
            }
        }
    }

    #[inline]
    fn wake(&mut self, id: TileId, directions: u16) {
        for direction in bits::ones(directions.into()) {
            let neighbour = self.map.neighbour_or_create(id, direction);
            if !core::mem::replace(&mut self.map.tiles[neighbour as usize].awake, true) {
                self.awake.push(neighbour);
            }
        }
    }

    fn compute(&mut self, rule: Rule, generations: u32, resources: &Resources, in_parallel: bool) {
        // Spare outcomes are kept, within reason, for the next busy spell.
        let count = self.awake.len();
        self.outcomes.resize_with(self.outcomes.len().clamp(count, 2 * count + 64), Outcome::blank);
        let map = &self.map;
        let task = |(ids, outcomes): (&[TileId], &mut [Outcome])| {
            resources.instructions.run_rule(rule, Compute { map, ids, outcomes, generations });
        };
        if in_parallel {
            let outcomes = self.outcomes[..count].par_chunks_mut(TILES_PER_TASK);
            self.awake.par_chunks(TILES_PER_TASK).zip(outcomes).for_each(task);
        } else {
            task((&self.awake, &mut self.outcomes));
        }
    }

    /// Gives each stepped tile its outcome, and finds the tiles for the next step.
    fn commit(&mut self) {
        let mut stepped =
            core::mem::replace(&mut self.awake, core::mem::take(&mut self.spare_list));
        for (&id, outcome) in stepped.iter().zip(&mut self.outcomes) {
            let tile = &mut self.map.tiles[id as usize];
            tile.awake = false;
            if outcome.is_empty {
                self.occupied -= usize::from(tile.cells.is_some());
                self.spare_cells.extend(tile.cells.take());
            } else if outcome.disturbed != 0 {
                let cells = tile.cells.get_or_insert_with(|| {
                    self.occupied += 1;
                    self.spare_cells.pop().unwrap_or_else(|| BLANK.into())
                });
                core::mem::swap(cells, &mut outcome.cells);
            }
        }
        for (index, &id) in stepped.iter().enumerate() {
            self.wake(id, self.outcomes[index].disturbed);
        }
        for id in stepped.drain(..) {
            let tile = &self.map.tiles[id as usize];
            if !tile.awake && tile.cells.is_none() {
                self.map.remove(id);
            }
        }
        self.spare_list = stepped;
        self.spare_cells.truncate(self.awake.len() / 4 + 16);
    }
}

struct Compute<'a> {
    map: &'a TileMap,
    ids: &'a [TileId],
    outcomes: &'a mut [Outcome],
    generations: u32,
}

impl StencilJob for Compute<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa, C: Stencil<I>>(self, isa: I, stencil: &C) {
        for (&id, outcome) in self.ids.iter().zip(self.outcomes) {
            let mut near = [&BLANK; DIRECTIONS];
            for (cells, &neighbour) in near.iter_mut().zip(&self.map.tiles[id as usize].near) {
                *cells = self.map.cells(neighbour);
            }
            tile::step(isa, stencil, near, self.generations, outcome);
        }
    }
}
