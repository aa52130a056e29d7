//! Any two-state rule on the 3x3 block.

use crate::Rule;

/// The next state for each block, whose cells in reading order are the binary digits of the index.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Table(pub [bool; 512]);

impl Table {
    /// The next state of the cell at offset `(0, 0)`, given which offsets `(dx, dy)` are live.
    pub fn next(&self, is_live: impl Fn(i64, i64) -> bool) -> bool {
        let mut index = 0;
        for dy in [-1, 0, 1] {
            for dx in [-1, 0, 1] {
                index = 2 * index + usize::from(is_live(dx, dy));
            }
        }
        self.0[index]
    }

    /// The rule that shows this one each block with every offset moved by `map`.
    pub fn seen_through(&self, map: impl Fn(i64, i64) -> (i64, i64)) -> Table {
        let cell = |index: usize, (dx, dy): (i64, i64)| index >> (4 - 3 * dy - dx) & 1 == 1;
        Table(std::array::from_fn(|index| self.next(|dx, dy| cell(index, map(dx, dy)))))
    }

    /// An isotropic rule: each block does what the first of its eight images does in this one.
    pub fn isotropic(&self) -> Table {
        Table(std::array::from_fn(|index| {
            let image = |turn: usize| -> usize {
                let offsets = (0..9).map(|cell| (cell % 3 - 1, cell / 3 - 1));
                let offsets = offsets.map(|(x, y)| if turn & 1 == 1 { (y, x) } else { (x, y) });
                let offsets = offsets.map(|(x, y)| if turn & 2 == 2 { (-x, y) } else { (x, y) });
                let offsets = offsets.map(|(x, y)| if turn & 4 == 4 { (x, -y) } else { (x, y) });
                offsets
                    .fold(0, |image, (x, y): (i64, i64)| 2 * image + (index >> (4 - 3 * y - x) & 1))
            };
            self.0[(0..8).map(image).min().expect("there are eight")]
        }))
    }
}

impl From<Rule> for Table {
    fn from(rule: Rule) -> Table {
        const CENTRE: usize = 16;
        Table(std::array::from_fn(|index| {
            rule.next(index & CENTRE != 0, (index & !CENTRE).count_ones())
        }))
    }
}

/// As Golly's MAP string.
impl std::fmt::Display for Table {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let alphabet: Vec<char> =
            ('A'..='Z').chain('a'..='z').chain('0'..='9').chain(['+', '/']).collect();
        let digit = |bits: &[bool]| {
            (0..).zip(bits).map(|(n, &bit)| usize::from(bit) * (32 >> n)).sum::<usize>()
        };
        write!(f, "MAP{}", self.0.chunks(6).map(|bits| alphabet[digit(bits)]).collect::<String>())
    }
}

impl std::fmt::Debug for Table {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{self}")
    }
}
