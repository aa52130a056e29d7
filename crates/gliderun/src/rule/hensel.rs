//! Hensel's letters for the shapes that live neighbours can form.

use super::table::{ALL, CENTRE, Symmetry, Table};

/// For 0 to 4 neighbours: the letters in alphabetical order, and one orientation of each shape, an
/// octal digit to a row.
const SHAPES: [(&str, &[u16]); 5] = [
    ("", &[0]),
    ("ce", &[0o400, 0o200]),
    ("aceikn", &[0o600, 0o500, 0o240, 0o050, 0o410, 0o104]),
    ("aceijknqry", &[0o640, 0o504, 0o250, 0o700, 0o340, 0o214, 0o540, 0o304, 0o450, 0o414]),
    (
        "aceijknqrtwyz",
        &[
            0o740, 0o505, 0o252, 0o550, 0o254, 0o614, 0o704, 0o314, 0o650, 0o454, 0o344, 0o514,
            0o154,
        ],
    ),
];

/// For a dead cell and a live one, and each number of neighbours, the shapes that make a live
/// cell: bit `n` stands for the `n`th letter. 0 and 8 have one shape, with no letter.
pub type Shapes = [[u16; 9]; 2];

pub fn letters(count: usize) -> &'static str {
    SHAPES[count.min(8 - count)].0
}

pub fn every_shape(count: usize) -> u16 {
    (1 << letters(count).len().max(1)) - 1
}

/// Each shape's bit and cells. Past 4 neighbours, a letter names the shape of the dead ones.
fn examples(live: bool, count: usize) -> impl Iterator<Item = (u16, u16)> {
    let flip = if count > 4 { ALL & !CENTRE } else { 0 } | if live { CENTRE } else { 0 };
    let shapes = SHAPES[count.min(8 - count)].1.iter().enumerate();
    shapes.map(move |(index, cells)| (1 << index, cells ^ flip))
}

/// The shapes of `count` neighbours that make a live cell under an isotropic rule.
pub fn shapes_of(table: &Table, live: bool, count: usize) -> u16 {
    examples(live, count).filter(|&(_, cells)| table.next(cells)).map(|(bit, _)| bit).sum()
}

pub fn table(shapes: &Shapes) -> Table {
    let mut is_live = [false; 512];
    for (live, half) in [false, true].into_iter().zip(shapes) {
        for (count, chosen) in half.iter().enumerate() {
            for (_, mut cells) in examples(live, count).filter(|(bit, _)| chosen & bit != 0) {
                // These two reflections in turn reach all eight orientations.
                for symmetry in [[Symmetry::FLIP_X, Symmetry::TRANSPOSE]; 4].as_flattened() {
                    cells = symmetry.apply(cells);
                    is_live[usize::from(cells)] = true;
                }
            }
        }
    }
    Table::from_fn(|cells| is_live[usize::from(cells)])
}
