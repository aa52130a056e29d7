//! The oracle for the unbounded plane and for strips: a set of live cells.

use std::collections::{BTreeSet, HashMap};

use crate::Table;

/// The `(x, y)` of each live cell.
pub type Cells = BTreeSet<(i64, i64)>;

/// The next generation of `cells`, under a rule without B0.
pub fn step(cells: &Cells, rule: impl Into<Table>) -> Cells {
    step_on(cells, false, rule.into(), None)
}

/// `cells` after `generations` calls of [`step`].
pub fn run(cells: &Cells, rule: impl Into<Table>, generations: u64) -> Cells {
    run_from(0, cells, rule, None, generations)
}

/// Whether the cells far from any pattern are live at `generation`, by Golly's convention.
pub fn background(rule: impl Into<Table>, generation: u64) -> bool {
    let table = rule.into();
    table.next(|_, _| false) && (table.next(|_, _| true) || generation % 2 == 1)
}

/// A grid that is infinite one way. Its other axis starts at `-(breadth / 2)`.
#[derive(Clone, Copy, Debug)]
pub struct Strip {
    /// Whether x is the infinite axis.
    pub is_horizontal: bool,
    /// The cells across it.
    pub breadth: i64,
    /// Whether its two edges are joined. If not, beyond them lies background.
    pub wraps: bool,
}

impl Strip {
    /// The cell that stands for any place, if one does.
    pub fn cell(self, (x, y): (i64, i64)) -> Option<(i64, i64)> {
        let across = if self.is_horizontal { y } else { x };
        let wrapped = (across + self.breadth / 2).rem_euclid(self.breadth) - self.breadth / 2;
        let cell = if self.is_horizontal { (x, wrapped) } else { (wrapped, y) };
        (self.wraps || wrapped == across).then_some(cell)
    }

    /// Golly's suffix, without the colon.
    pub fn suffix(self) -> String {
        let (width, height) =
            if self.is_horizontal { (0, self.breadth) } else { (self.breadth, 0) };
        format!("{}{width},{height}", if self.wraps { 'T' } else { 'P' })
    }
}

/// Runs any rule from generation `first`, on the plane or on a strip. The cells, before and after,
/// are those that differ from the [`background`].
pub fn run_from(
    first: u64,
    cells: &Cells,
    rule: impl Into<Table>,
    strip: Option<Strip>,
    generations: u64,
) -> Cells {
    let table = rule.into();
    (first..first + generations)
        .fold(cells.clone(), |cells, now| step_on(&cells, background(table, now), table, strip))
}

fn step_on(cells: &Cells, background: bool, table: Table, strip: Option<Strip>) -> Cells {
    let mut blocks: HashMap<(i64, i64), [[bool; 3]; 3]> = HashMap::new();
    for (x, y) in cells {
        for (dx, dy) in (0..9).map(|cell| (cell % 3 - 1, cell / 3 - 1)) {
            let place = (x - dx, y - dy);
            if let Some(reader) = strip.map_or(Some(place), |strip| strip.cell(place)) {
                let block = blocks.entry(reader).or_insert([[background; 3]; 3]);
                block[(1 + dy) as usize][(1 + dx) as usize] = !background;
            }
        }
    }
    let next =
        |block: [[bool; 3]; 3]| table.next(|dx, dy| block[(1 + dy) as usize][(1 + dx) as usize]);
    let background = next([[background; 3]; 3]);
    blocks
        .into_iter()
        .filter(|&(_, block)| next(block) != background)
        .map(|(cell, _)| cell)
        .collect()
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
