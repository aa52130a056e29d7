//! Cutting bodies into objects, and counting those.
//!
//! Cells that touch belong to one object, as do a cell and its parents. Parts that are still
//! apart after that are joined only where one would give birth to a cell without the other.

use std::rc::Rc;
use std::string::String;
use std::vec;
use std::vec::Vec;

use hashbrown::HashMap;

use super::cells::Point;
use super::fate::Tally;
use super::groups::Groups;
use super::orbit::{Body, Orbit};
use super::{apgcode, names};
use crate::control::{Control, Halt};
use crate::rule::Rule;

pub fn take(bodies: &[Body], rule: Rule, control: &mut Control) -> Result<Vec<Tally>, Halt> {
    let mut kinds: HashMap<*const Orbit, (&Orbit, u64)> = HashMap::new();
    for body in bodies {
        kinds.entry(Rc::as_ptr(&body.orbit)).or_insert((&body.orbit, 0)).1 += 1;
    }
    let mut counts: HashMap<String, u64> = HashMap::new();
    for (orbit, count) in kinds.into_values() {
        for object in objects(orbit, rule, control)? {
            *counts.entry(apgcode::of(&object, control)?).or_default() += count;
        }
    }
    let tally = |(apgcode, count): (String, u64)| Tally {
        name: names::of(&apgcode).filter(|_| rule == Rule::LIFE),
        apgcode,
        count,
    };
    let mut census: Vec<Tally> = counts.into_iter().map(tally).collect();
    census.sort_unstable_by(|a, b| b.count.cmp(&a.count).then_with(|| a.apgcode.cmp(&b.apgcode)));
    Ok(census)
}

fn objects(orbit: &Orbit, rule: Rule, control: &mut Control) -> Result<Vec<Orbit>, Halt> {
    // Cells are numbered through all the phases.
    let total = orbit.phases.iter().map(Vec::len).sum();
    let (mut groups, mut borders, mut first) = (Groups::singletons(total), Vec::new(), 0);
    for (time, phase) in (0..).zip(&orbit.phases) {
        control.check()?;
        let (next, offset) = orbit.at(time + 1);
        let first_of_next = (first + phase.len()) % total;
        for (place, near) in neighbourhoods(phase, first) {
            let child = next.binary_search(&(place - offset)).map(|index| first_of_next + index);
            if child.is_ok() || phase.binary_search(&place).is_ok() {
                near.iter().for_each(|&cell| groups.join(cell, child.unwrap_or(near[0])));
            } else if near.iter().any(|&cell| groups.root(cell) != groups.root(near[0])) {
                borders.push(near);
            }
        }
        first += phase.len();
    }
    merge_unstable_groups(&mut groups, &borders, rule);

    let mut objects: HashMap<usize, Vec<Vec<Point>>> = HashMap::new();
    let cells =
        orbit.phases.iter().enumerate().flat_map(|(t, all)| all.iter().map(move |c| (t, c)));
    for (number, (time, &cell)) in cells.enumerate() {
        let blank = || vec![Vec::new(); orbit.phases.len()];
        objects.entry(groups.root(number)).or_insert_with(blank)[time].push(cell);
    }
    Ok(objects.into_values().map(|phases| Orbit::shortened(phases, orbit.shift)).collect())
}

/// In reading order, each place with the numbers of the cells on and around it, if there are any.
fn neighbourhoods(phase: &[Point], first: usize) -> Vec<(Point, Vec<usize>)> {
    let cells = phase.iter().zip(first..);
    let mut pairs: Vec<(Point, usize)> =
        cells.flat_map(|(cell, number)| cell.around(1).map(move |place| (place, number))).collect();
    pairs.sort_unstable();
    let places = pairs.chunk_by(|a, b| a.0 == b.0);
    places.map(|pairs| (pairs[0].0, pairs.iter().map(|pair| pair.1).collect())).collect()
}

/// Joins groups until none would give birth to an extra cell when alone. Each border lists the
/// live neighbours of one cell that stays dead.
fn merge_unstable_groups(groups: &mut Groups, borders: &[Vec<usize>], rule: Rule) {
    // Where only one partner is possible, join first: that may stabilise the other cases too.
    let mut may_choose = false;
    loop {
        let mut has_joined = false;
        for border in borders {
            let roots: Vec<usize> = border.iter().map(|&cell| groups.root(cell)).collect();
            let neighbours_in = |group: usize| roots.iter().filter(|&&it| it == group).count();
            let Some(&unstable) = roots.iter().find(|&&it| {
                rule.birth_counts()
                    .into_iter()
                    .flatten()
                    .any(|count| usize::from(count) == neighbours_in(it))
            }) else {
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
