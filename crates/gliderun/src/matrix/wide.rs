//! Matrices wider than 64 cells, on the calling thread.

use super::plan::{KeepGoing, Plan};
use super::rows::Grid;
use super::strips::{self, Beyond};
use super::{MatrixError, packed};

pub fn run(mut grid: Grid<'_>, plan: &Plan, keep_going: KeepGoing<'_>) -> Result<u64, MatrixError> {
    packed::pack(&mut grid, plan)?;
    let mut guard = Packed { grid, plan, plane: 0 };
    let beyond = [if plan.wraps() { Beyond::Wrap } else { Beyond::Dead }; 2];
    let depth = strips::depth(plan, guard.grid.height);
    let cells = guard.grid.width.max(512).saturating_mul(guard.grid.height);
    Ok(plan.in_slices(cells, depth as u64, keep_going, |count| {
        for done in (0..count).step_by(depth) {
            let depth = depth.min((count - done) as usize);
            strips::pass(&mut guard.grid, plan, beyond, guard.plane, depth);
            guard.plane ^= 1;
        }
    }))
}

/// Packed rows, which become cells again even if the caller's `keep_going` panics.
pub struct Packed<'a, 'g> {
    pub grid: Grid<'g>,
    pub plan: &'a Plan,
    /// The plane that holds the latest generation.
    pub plane: usize,
}

impl Drop for Packed<'_, '_> {
    fn drop(&mut self) {
        packed::unpack(&mut self.grid, self.plan, self.plane);
    }
}
