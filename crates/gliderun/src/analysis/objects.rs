//! Cutting a body into objects.
//!
//! Cells that touch belong to one object, as do a cell and its parents; both go by the neighbours
//! that the rule reads. Parts that are still apart after that are joined only where one would give
//! birth to a cell without the other.

use std::vec;
use std::vec::Vec;

use hashbrown::HashMap;

use super::cells::{self, Point};
use super::dynamics::{Dynamics, locate};
use super::groups::Groups;
use super::orbit::Orbit;
use crate::control::{Control, Halt};
use crate::rule::table::Table;

/// The live cells that one place reads: the number of each, and its bit in a table's index.
type Neighbours = Vec<(usize, u16)>;

pub fn of(orbit: &Orbit, dynamics: &Dynamics, control: &mut Control) -> Result<Vec<Orbit>, Halt> {
    // Cells are numbered through all the phases.
    let total = orbit.phases.iter().map(Vec::len).sum();
    let (mut groups, mut borders, mut first) = (Groups::singletons(total), Vec::new(), 0);
    for (time, phase) in (0..).zip(&orbit.phases) {
        control.check()?;
        let (next, offset) = orbit.at(time + 1);
        let first_of_next = (first + phase.len()) % total;
        for (place, near) in neighbourhoods(phase, first, dynamics) {
            let child = next.binary_search(&(place - offset)).map(|index| first_of_next + index);
            if child.is_ok() || phase.binary_search(&place).is_ok() {
                near.iter().for_each(|&(cell, _)| groups.join(cell, child.unwrap_or(near[0].0)));
            } else if near.iter().any(|&(cell, _)| groups.root(cell) != groups.root(near[0].0)) {
                borders.push((dynamics.table(time), near));
            }
        }
        first += phase.len();
    }
    merge_unstable_groups(&mut groups, &borders);

    let mut objects: HashMap<usize, Vec<Vec<Point>>> = HashMap::new();
    let cells =
        orbit.phases.iter().enumerate().flat_map(|(t, all)| all.iter().map(move |c| (t, c)));
    for (number, (time, &cell)) in cells.enumerate() {
        let blank = || vec![Vec::new(); orbit.phases.len()];
        objects.entry(groups.root(number)).or_insert_with(blank)[time].push(cell);
    }
    Ok(objects
        .into_values()
        .map(|phases| Orbit::shortened(phases, orbit.shift, dynamics))
        .collect())
}

/// In reading order, each place that reads any of the cells, which are numbered from `first`.
fn neighbourhoods(phase: &[Point], first: usize, dynamics: &Dynamics) -> Vec<(Point, Neighbours)> {
    let mut reads = Vec::with_capacity(9 * phase.len());
    for offset in Point::default().around(1) {
        if let Some(bit) = cells::bit_of(offset).filter(|bit| dynamics.neighbourhood & bit != 0) {
            reads.extend(phase.iter().zip(first..).filter_map(|(&cell, number)| {
                Some((locate(dynamics.strip, cell - offset)?, (number, bit)))
            }));
        }
    }
    reads.sort_unstable();
    let places = reads.chunk_by(|a, b| a.0 == b.0);
    places.map(|reads| (reads[0].0, reads.iter().map(|read| read.1).collect())).collect()
}

/// Joins groups until none would give birth to an extra cell when alone. Each border is a cell that
/// stays dead: the table for its step, and its live neighbours.
fn merge_unstable_groups(groups: &mut Groups, borders: &[(&Table, Neighbours)]) {
    // Where only one partner is possible, join first: that may stabilise the other cases too.
    let mut may_choose = false;
    loop {
        let mut has_joined = false;
        for (table, border) in borders {
            let roots: Vec<usize> = border.iter().map(|&(cell, _)| groups.root(cell)).collect();
            let block_of = |group: usize| -> u16 {
                roots
                    .iter()
                    .zip(border)
                    .filter(|(root, _)| **root == group)
                    .map(|(_, it)| it.1)
                    .sum()
            };
            let neighbours_in = |group: usize| block_of(group).count_ones() as usize;
            let Some(&unstable) = roots.iter().find(|&&it| table.next(block_of(it))) else {
                continue;
            };
            let others = roots.iter().copied().filter(|&other| other != unstable);
            let partner =
                others.max_by_key(|&other| neighbours_in(other)).expect("the cell stays dead");
            if core::mem::take(&mut may_choose)
                || neighbours_in(unstable) + neighbours_in(partner) == roots.len()
            {
                groups.join(unstable, partner);
                has_joined = true;
            }
        }
        if may_choose {
            return;
        }
        may_choose = !has_joined;
    }
}
