//! Life 1.06: the coordinates of each live cell, as signed 64-bit numbers.

use super::{Job, Region, check_population, too_large};
use crate::document::Document;
use crate::error::Result;
use crate::limits::COORDINATE;
use gliderun::{BigInt, QuadNode, Universe};

const SIGNATURE: &[u8] = b"#Life 1.06\n";

pub fn prepare(document: &Document) -> Result<Job<'_>> {
    let universe = &document.universe;
    if let Some(bounds) = universe.bounds().filter(|_| universe.size().is_none()) {
        let last = |start: &BigInt, length: &BigInt| start + length - 1;
        let (right, bottom) = (last(&bounds.x, &bounds.width), last(&bounds.y, &bounds.height));
        if [&bounds.x, &bounds.y, &right, &bottom].iter().any(|side| side.to_i64().is_none()) {
            return Err(too_large("it reaches past the signed 64-bit coordinates"));
        } else if bounds.width.max(bounds.height) > COORDINATE.into() {
            return prepare_from_tree(universe);
        }
    }
    let Region { x, y, runs, .. } = Region::of(universe)?;
    let (left, top) =
        x.to_i64().zip(y.to_i64()).ok_or_else(|| too_large("its board is too wide"))?;
    Ok(Box::new(move |out| {
        out.write_all(SIGNATURE)?;
        for run in runs {
            for x in run.x..run.x + run.length {
                writeln!(out, "{} {}", left + x as i64, top + run.y as i64)?;
            }
        }
        Ok(())
    }))
}

/// Lists a pattern that is too wide for `Universe::runs`, in the same order.
fn prepare_from_tree(universe: &Universe) -> Result<Job<'_>> {
    check_population(universe)?;
    let most = universe.resources().memory() / (2 * size_of::<(i64, i64)>() as u64);
    if universe.population() > most.into() {
        return Err(too_large("its coordinates need more than the memory limit"));
    }
    let tree = universe.to_quadtree(&0.into(), &0.into())?;
    // Corners may lie outside 64 bits, but the cells do not, so wrapping sums come out right.
    let half = |level: u32| 1_i64.checked_shl(level - 1).unwrap_or(0);
    let corner = half(tree.level()).wrapping_neg();
    let mut pending = vec![(tree.nodes().len() as u32, corner, corner)];
    let mut cells = Vec::new();
    while let Some((number, x, y)) = pending.pop() {
        match number.checked_sub(1).map(|index| tree.nodes()[index as usize]) {
            Some(QuadNode::Leaf(bits)) => {
                let live = (0..64).filter(|bit| bits >> bit & 1 == 1);
                cells.extend(live.map(|bit| (y.wrapping_add(bit / 8), x.wrapping_add(bit % 8))));
            }
            Some(QuadNode::Branch { level, children: [nw, ne, sw, se] }) => {
                let (east, south) = (x.wrapping_add(half(level)), y.wrapping_add(half(level)));
                pending.extend([(nw, x, y), (ne, east, y), (sw, x, south), (se, east, south)]);
            }
            _ => {}
        }
    }
    cells.sort_unstable();
    Ok(Box::new(move |out| {
        out.write_all(SIGNATURE)?;
        cells.into_iter().try_for_each(|(y, x)| writeln!(out, "{x} {y}"))
    }))
}
