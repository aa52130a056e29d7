//! The oracle for the unbounded plane: a set of live cells.

use std::collections::{BTreeSet, HashMap};

use crate::{NEIGHBOURS, Rule};

/// The `(x, y)` of each live cell.
pub type Cells = BTreeSet<(i64, i64)>;

/// The next generation of `cells`, under a rule without B0.
pub fn step(cells: &Cells, rule: Rule) -> Cells {
    let mut neighbours: HashMap<(i64, i64), u32> = cells.iter().map(|&cell| (cell, 0)).collect();
    for (x, y) in cells {
        for (dx, dy) in NEIGHBOURS {
            *neighbours.entry((x + dx, y + dy)).or_default() += 1;
        }
    }
    neighbours
        .into_iter()
        .filter(|(cell, count)| rule.next(cells.contains(cell), *count))
        .map(|(cell, _)| cell)
        .collect()
}

/// `cells` after `generations` calls of [`step`].
pub fn run(cells: &Cells, rule: Rule, generations: u64) -> Cells {
    (0..generations).fold(cells.clone(), |cells, _| step(&cells, rule))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_glider_moves_one_cell_in_four_generations() {
        let glider = Cells::from([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]);
        let moved: Cells = glider.iter().map(|(x, y)| (x + 1, y + 1)).collect();
        assert_eq!(run(&glider, Rule::LIFE, 4), moved);
    }
}
