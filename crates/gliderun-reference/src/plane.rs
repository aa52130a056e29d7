//! The oracle for the unbounded plane: a set of live cells.

use std::collections::{BTreeSet, HashMap};

use crate::Table;

/// The `(x, y)` of each live cell.
pub type Cells = BTreeSet<(i64, i64)>;

/// The next generation of `cells`, under a rule without B0.
pub fn step(cells: &Cells, rule: impl Into<Table>) -> Cells {
    let table = rule.into();
    let mut blocks: HashMap<(i64, i64), [[bool; 3]; 3]> = HashMap::new();
    for (x, y) in cells {
        for (dx, dy) in (0..9).map(|cell| (cell % 3 - 1, cell / 3 - 1)) {
            blocks.entry((x - dx, y - dy)).or_default()[(1 + dy) as usize][(1 + dx) as usize] =
                true;
        }
    }
    let is_live =
        |block: [[bool; 3]; 3]| table.next(|dx, dy| block[(1 + dy) as usize][(1 + dx) as usize]);
    blocks.into_iter().filter(|&(_, block)| is_live(block)).map(|(cell, _)| cell).collect()
}

/// `cells` after `generations` calls of [`step`].
pub fn run(cells: &Cells, rule: impl Into<Table>, generations: u64) -> Cells {
    let table = rule.into();
    (0..generations).fold(cells.clone(), |cells, _| step(&cells, table))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rule;

    #[test]
    fn a_glider_moves_one_cell_in_four_generations() {
        let glider = Cells::from([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]);
        let moved: Cells = glider.iter().map(|(x, y)| (x + 1, y + 1)).collect();
        assert_eq!(run(&glider, Rule::LIFE, 4), moved);
    }
}
