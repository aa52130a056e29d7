//! Matrices wider than 64 cells: packed, stepped pass by pass, and unpacked.

use core::ops::Range;

use super::packed::Planes;
use super::plan::{KeepGoing, Plan};
use super::rows::Grid;
use super::strips::{self, Beyond};
use super::{MatrixError, packed, rolling};

/// Steps the whole matrix on the calling thread.
pub fn run(grid: Grid<'_>, plan: &Plan, keep_going: KeepGoing<'_>) -> Result<u64, MatrixError> {
    let beyond = [if plan.wraps() { Beyond::Wrap } else { Beyond::Dead }; 2];
    let depth = strips::depth(grid.height);
    let cells = grid.width.max(512).saturating_mul(grid.height);
    let mut packed = Packed::new(grid, plan, depth)?;
    Ok(plan.in_slices(cells, depth as u64, keep_going, |count| {
        for done in (0..count).step_by(depth) {
            packed.pass(beyond, (count - done).min(depth as u64) as usize);
        }
    }))
}

/// Packed rows, which become cells again even if the caller's `keep_going` panics.
pub struct Packed<'a, 'g> {
    pub grid: Grid<'g>,
    plan: &'a Plan,
    /// The plane that holds the latest generation.
    pub plane: usize,
    /// The rows that were stepped as they were packed, and are cells again right of the planes.
    finished: Range<usize>,
}

impl<'a, 'g> Packed<'a, 'g> {
    /// Packs `grid` for passes of up to `depth` generations.
    ///
    /// A short run costs little but its trips through memory, so it makes just one: each block of
    /// rows is packed, stepped and unpacked while it is in the cache. Only the cells under the
    /// planes wait, since the first plane is what undoes it all if a later cell is bad.
    pub fn new(mut grid: Grid<'g>, plan: &'a Plan, depth: usize) -> Result<Self, MatrixError> {
        const BLOCK_BYTES: usize = 256 << 10;
        let Grid { width, height, cell_size, .. } = grid;
        if rolling::suits(&grid, plan) {
            rolling::run(&mut grid, plan)?;
            return Ok(Packed { grid, plan, plane: 0, finished: 1..height - 1 });
        }
        let generations = plan.generations.min(depth as u64) as usize;
        let block = (32 * generations).max(BLOCK_BYTES / (width * cell_size) / 8 * 8);
        if !plan.is_short()
            || !(1..=depth as u64).contains(&plan.generations)
            || height <= 2 * block
        {
            packed::pack(&mut grid, plan, 0..height)?;
            return Ok(Packed { grid, plan, plane: 0, finished: 0..0 });
        }
        let free_columns = Planes::new(&grid, plan).first_free_column(cell_size)..width;
        let mut finished = generations..generations;
        for start in (0..height).step_by(block) {
            let end = height.min(start + block);
            packed::pack(&mut grid, plan, start..end)?;
            let rows = finished.end..end - generations;
            finished.end = rows.end;
            strips::pass(&mut grid, plan, rows.clone(), [Beyond::Dead; 2], 0, generations);
            packed::unpack(&mut grid, plan, 1, rows, free_columns.clone());
        }
        Ok(Packed { grid, plan, plane: 0, finished })
    }

    fn unfinished(&self) -> impl Iterator<Item = Range<usize>> + use<> {
        let around = [0..self.finished.start, self.finished.end..self.grid.height];
        around.into_iter().filter(|rows| !rows.is_empty())
    }

    pub fn pass(&mut self, beyond: [Beyond<'_>; 2], depth: usize) {
        for rows in self.unfinished() {
            strips::pass(&mut self.grid, self.plan, rows, beyond, self.plane, depth);
        }
        self.plane ^= 1;
    }
}

impl Drop for Packed<'_, '_> {
    fn drop(&mut self) {
        let Grid { width, cell_size, .. } = self.grid;
        for rows in self.unfinished() {
            packed::unpack(&mut self.grid, self.plan, self.plane, rows, 0..width);
        }
        if !self.finished.is_empty() {
            // Before their pass, which means another band had a bad cell, these rows are undone.
            let covered = Planes::new(&self.grid, self.plan).first_free_column(cell_size);
            let columns = 0..if self.plane == 0 { width } else { covered };
            packed::unpack(&mut self.grid, self.plan, self.plane, self.finished.clone(), columns);
        }
    }
}
