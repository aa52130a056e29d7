//! Stepping the tiles that are awake.

use std::vec::Vec;

use rayon::prelude::*;

use super::Sparse;
use super::border::{Border, Window};
use super::tile::{self, BLANK, Outcome, REACH, SIDE};
use super::tile_map::{TileId, TileMap};
use crate::base::bits;
use crate::base::error::Error;
use crate::kernel::stencil::{Stencil, Triples};
use crate::kernel::{Isa, Job, StencilJob, square, stack};
use crate::platform::threads::{self, Workers};
use crate::resources::Resources;
use crate::rule::stored::StoredRule;

/// The fewest tiles worth handing to another thread.
const TILES_PER_TASK: usize = 32;
const TILES_FOR_THREADS: usize = 4 * TILES_PER_TASK;
/// Entering a pool and leaving it takes as long as a few hundred tile steps.
const TILE_STEPS_FOR_THREADS: u64 = 2048;

/// A window on the border takes about as long as this many other tiles.
const BORDER_COST: usize = 4;

/// What a call has done. A tile step is one tile taken through one step.
pub struct Progress {
    pub generations: u64,
    pub tile_steps: usize,
}

impl Sparse {
    /// Advances up to `generations`, and at least one, stopping early after about `effort` tile
    /// steps, or twice that on several threads.
    pub fn advance(
        &mut self,
        rule: StoredRule,
        generations: u64,
        effort: usize,
        resources: &Resources,
    ) -> Result<Progress, Error> {
        // After an edit, or a step of another length, every tile wakes.
        let tiles = if self.is_in_stride(rule) { self.awake.len() } else { self.occupied };
        let work = generations.div_ceil(REACH as u64).saturating_mul(tiles as u64);
        let has_work = tiles >= TILES_FOR_THREADS && work >= TILE_STEPS_FOR_THREADS;
        let threads = if has_work { threads::with_heaps(resources.threads()) } else { 1 };
        match (threads > 1).then(|| Workers::new(threads)).flatten() {
            // Within the pool, its threads are still awake when the next step begins. Entering
            // it costs the same each time, so the slice is longer.
            Some(workers) => {
                workers.run(|| self.steps(rule, generations, 2 * effort, true, resources))
            }
            None => self.steps(rule, generations, effort, false, resources),
        }
    }

    fn steps(
        &mut self,
        mut rule: StoredRule,
        generations: u64,
        effort: usize,
        is_in_pool: bool,
        resources: &Resources,
    ) -> Result<Progress, Error> {
        let (mut done, mut tile_steps) = (0, 0);
        while done < generations && tile_steps < effort {
            let length = ((generations - done - 1) % REACH as u64) as u32 + 1;
            if self.last_step != Some((rule, length)) {
                match self.wake_all(resources) {
                    Err(_) if done > 0 => break,
                    outcome => outcome?,
                }
                self.last_step = Some((rule, length));
            }
            if self.awake.is_empty() && length == REACH as u32 {
                done = generations;
                break;
            }
            match self.make_room(self.growth(), resources) {
                Err(_) if done > 0 => break,
                outcome => outcome?,
            }
            tile_steps += self.load();
            self.compute(rule, length, is_in_pool, resources);
            self.novelty.record(&self.map, &self.awake, &self.outcomes);
            self.commit();
            done += u64::from(length);
            rule = if length % 2 == 1 { rule.flipped() } else { rule };
        }
        Ok(Progress { generations: done, tile_steps })
    }

    /// Whether the cells are known to repeat every [`REACH`] generations under `rule`.
    pub fn has_settled(&self, rule: StoredRule) -> bool {
        self.awake.is_empty() && self.is_in_stride(rule)
    }

    /// Whether the last step was a full one, so that [`load`](Self::load) tells of those to come.
    pub fn is_in_stride(&self, rule: StoredRule) -> bool {
        self.last_step == Some((rule, REACH as u32))
    }

    /// The tile steps in a step like the last.
    pub fn load(&self) -> usize {
        self.awake.len() + BORDER_COST * self.border_load + 1
    }

    /// The bytes that the next step may add: an outcome for each awake tile, and cells for half of
    /// those that have none.
    fn growth(&self) -> usize {
        let empty = self.awake.len().min(self.map.len() - self.occupied);
        let boxes = self.awake.len().saturating_sub(self.outcomes.len())
            + (empty / 2).saturating_sub(self.spare_cells.len());
        boxes * super::CELLS_BYTES
    }

    /// Wakes every tile within reach of a live cell.
    fn wake_all(&mut self, resources: &Resources) -> Result<(), Error> {
        for id in 0..self.map.tiles.len() as TileId {
            if id % 256 == 255 {
                self.make_room(0, resources)?;
            }
            if let Some(cells) = &self.map.tiles[id as usize].cells {
                let rows = tile::rows(cells);
                let any = |rows: &[u64]| rows.iter().fold(0, |all, row| all | row);
                let bands = [any(&rows[..REACH]), any(rows), any(&rows[SIDE - REACH..])];
                self.wake(id, tile::within_reach(bands));
            }
        }
        Ok(())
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

    fn compute(
        &mut self,
        rule: StoredRule,
        generations: u32,
        is_in_pool: bool,
        resources: &Resources,
    ) {
        let inner = self.advance_border(rule, generations, resources);
        // Spare outcomes are kept, within reason, for the next busy spell.
        let count = self.awake.len();
        self.outcomes.resize_with(self.outcomes.len().clamp(count, 2 * count + 64), Outcome::blank);
        let (map, ids, outcomes) = (&self.map, &self.awake[..inner], &mut self.outcomes[..inner]);
        let task = |(ids, outcomes): (&[TileId], &mut [Outcome])| {
            let job = Compute { map, ids, outcomes, rule, generations };
            resources.instructions.run_rule(rule.for_kernel(), job);
        };
        if is_in_pool {
            let outcomes = outcomes.par_chunks_mut(TILES_PER_TASK);
            ids.par_chunks(TILES_PER_TASK).zip(outcomes).for_each(task);
        } else {
            task((ids, outcomes));
        }
        if let Some(border) = self.border.as_ref().filter(|_| inner < count) {
            let (ids, outcomes) = (&self.awake[inner..], &mut self.outcomes[inner..]);
            resources.instructions.run(ConcludeBorder { map, border, ids, outcomes });
        }
    }

    /// Steps the border's windows if any of their tiles is awake, and puts those tiles last in
    /// the list. Returns how many come before them.
    fn advance_border(
        &mut self,
        rule: StoredRule,
        generations: u32,
        resources: &Resources,
    ) -> usize {
        let Some(border) = &mut self.border else { return self.awake.len() };
        let (map, awake, mut inner) = (&mut self.map, &mut self.awake, 0);
        for index in 0..awake.len() {
            if !border.includes(map.tiles[awake[index] as usize].place) {
                awake.swap(inner, index);
                inner += 1;
            }
        }
        self.border_load = 0;
        if inner < awake.len() {
            wake_windows(border, map, awake);
            let job = AdvanceBorder { map, border, ids: &awake[inner..], rule, generations };
            resources.instructions.run_rule(rule.for_kernel(), job);
            // Cells may have crossed a seam into other windows.
            wake_windows(border, map, awake);
            self.border_load = border.windows.len();
        }
        inner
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
    rule: StoredRule,
    generations: u32,
}

impl StencilJob for Compute<'_> {
    const TRIPLES: Triples = square::TRIPLES;
    type Output = ();

    #[inline(always)]
    fn run<I: Isa, C: Stencil<I>>(self, isa: I, stencil: &C) {
        let stacked = stack::share::<I, C>(self.ids.len());
        let (together, alone) = self.outcomes.split_at_mut(stacked);
        let mut near = [[&BLANK; tile::DIRECTIONS]; 8];
        for (outcomes, ids) in together.chunks_exact_mut(I::LANES).zip(self.ids.chunks(I::LANES)) {
            for (near, &id) in near.iter_mut().zip(ids) {
                *near = self.map.cells_near(id);
            }
            tile::step_together(isa, stencil, &self.rule, &near, self.generations, outcomes);
        }
        for (&id, outcome) in self.ids[stacked..].iter().zip(alone) {
            let near = self.map.cells_near(id);
            tile::step(isa, stencil, &self.rule, near, self.generations, outcome);
        }
    }
}

fn wake_windows(border: &Border, map: &mut TileMap, awake: &mut Vec<TileId>) {
    for window in &border.windows {
        let id = map.find_or_create(window.place);
        if !core::mem::replace(&mut map.tiles[id as usize].awake, true) {
            awake.push(id);
        }
    }
}

struct AdvanceBorder<'a> {
    map: &'a TileMap,
    border: &'a mut Border,
    ids: &'a [TileId],
    rule: StoredRule,
    generations: u32,
}

impl StencilJob for AdvanceBorder<'_> {
    const TRIPLES: Triples = square::TRIPLES;
    type Output = ();

    #[inline(always)]
    fn run<I: Isa, C: Stencil<I>>(self, isa: I, stencil: &C) {
        self.border.clear();
        for &id in self.ids {
            let mut rows = [0; 64];
            square::store(isa, &tile::window(isa, self.map.cells_near(id)), &mut rows);
            self.border.add(Window { place: self.map.tiles[id as usize].place, rows });
        }
        self.border.advance(isa, stencil, self.rule, self.generations);
    }
}

struct ConcludeBorder<'a> {
    map: &'a TileMap,
    border: &'a Border,
    ids: &'a [TileId],
    outcomes: &'a mut [Outcome],
}

impl Job for ConcludeBorder<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa>(self, isa: I) {
        for (&id, outcome) in self.ids.iter().zip(self.outcomes) {
            let window = square::load(isa, self.border.rows(self.map.tiles[id as usize].place));
            tile::conclude(isa, &window, self.map.cells(id), outcome);
        }
    }
}
