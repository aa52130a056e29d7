//! Random rules of each family, on each grid, run as in Golly and are spelt as in Golly.

use super::bgolly;
use crate::shell::{Shell, figure};
use gliderun_reference::random;

const SIDE: usize = 16;
const GENERATIONS: i128 = 8;
const OPEN_GRIDS: [&str; 6] = ["", ":T0,17", ":T18,0", ":P0,18", ":P17,0", ":P18,17"];
const CLOSED_GRIDS: [&str; 9] = [
    ":T18,17",
    ":T17+5,18",
    ":T18,17-3",
    ":K17*,18",
    ":K18*+1,17",
    ":K18,17*",
    ":K17,18*+1",
    ":C18,17",
    ":S17",
];

/// What the empty plane does.
#[derive(Clone, Copy, PartialEq)]
enum Background {
    Dead,
    Live,
    Alternating,
}

/// Seeded coin tosses.
struct Coins(u64);

impl Coins {
    fn toss(&mut self, count: usize) -> Vec<bool> {
        self.0 += 0x9e37_79b9;
        random::board(count, 1, 0.5, self.0)[0].iter().map(|&cell| cell == 1).collect()
    }

    fn pick(&mut self, symbols: &str) -> String {
        symbols.chars().zip(self.toss(symbols.len())).filter(|it| it.1).map(|it| it.0).collect()
    }
}

fn counts(coins: &mut Coins, digits: &str, letter: &str, background: Background) -> String {
    const LETTERS: [&str; 5] = ["", "ce", "cekain", "cekainyqjr", "cekainyqjrtwz"];
    let (lower, most) = digits.split_at(digits.len() - 1);
    let mut half = |digits: &str| -> String {
        let with_shapes = digits.chars().map(|digit| {
            let count = digit.to_digit(10).unwrap() as usize;
            format!("{digit}{}{}", coins.pick("-"), coins.pick(LETTERS[count.min(8 - count)]))
        });
        if letter == "letters" { with_shapes.collect() } else { coins.pick(digits) }
    };
    let (birth, survival) = (half(&digits[1..]), half(lower));
    let zero = if background == Background::Dead { "" } else { "0" };
    let full = if background == Background::Alternating { "" } else { most };
    format!("S{survival}{full}/B{zero}{birth}{}", letter.trim_start_matches("letters"))
}

fn map(coins: &mut Coins, cells: u32, background: Background) -> String {
    let alphabet: Vec<char> =
        ('A'..='Z').chain('a'..='z').chain('0'..='9').chain(['+', '/']).collect();
    let mut bits = coins.toss(1 << cells);
    // Golly 3 and 5 print the spare bits alike only if they are 0.
    bits.extend([false; 4]);
    bits[0] = background != Background::Dead;
    bits[(1 << cells) - 1] = background != Background::Alternating;
    let digit = |bits: &[bool]| bits.iter().fold(0, |digit, &bit| 2 * digit + usize::from(bit));
    format!("MAP{}", bits.chunks(6).map(|bits| alphabet[digit(bits)]).collect::<String>())
}

fn one_of_each_family(coins: &mut Coins, background: Background) -> Vec<String> {
    let notations = [("012345678", ""), ("012345678", "letters"), ("0123456", "H"), ("01234", "V")];
    let mut rules =
        notations.map(|(digits, letter)| counts(coins, digits, letter, background)).to_vec();
    rules.extend([9, 7, 5].map(|cells| map(coins, cells, background)));
    if background == Background::Dead {
        let number = coins.toss(7).iter().fold(0, |number, &bit| 2 * number + u8::from(bit));
        rules.push(format!("W{}", 2 * number));
    }
    rules
}

fn compare(grids: &[&str], background: Background, seed: u64) {
    let (shell, mut coins) = (Shell::new(), Coins(seed));
    let mut with_cells = 0;
    for grid in grids {
        for rule in one_of_each_family(&mut coins, background) {
            let row =
                |_| coins.toss(SIDE).iter().map(|&live| if live { 'o' } else { 'b' }).collect();
            let rows = (0..SIDE).map(row).collect::<Vec<String>>().join("$\n");
            shell
                .write("a.rle", &format!("x = {SIDE}, y = {SIDE}, rule = {rule}{grid}\n{rows}!\n"));
            let (theirs, name) = bgolly::quick_life(&shell, &shell.path("a.rle"), 0, GENERATIONS);
            let ours = shell.ok(&format!("gliderun run a.rle -n {GENERATIONS} --to life106"));
            assert_eq!(bgolly::cells_of_life106(&ours), theirs, "{rule}{grid}");
            with_cells += usize::from(!theirs.is_empty());

            // An odd generation tests that the background is saved, except where B0 is literal.
            let is_literal = background != Background::Dead && CLOSED_GRIDS.contains(grid);
            let summary = shell
                .ok(&format!("gliderun run a.rle -n {} -o b.rle --json", 3 + u8::from(is_literal)));
            assert!(
                shell.read("b.rle").contains(&format!("rule = {name}\n")),
                "{rule}{grid} is {name}"
            );
            let from = figure(&summary, "generation");
            let (resumed, _) =
                bgolly::quick_life(&shell, &shell.path("b.rle"), from, GENERATIONS - from);
            assert_eq!(resumed, theirs, "{rule}{grid}, from our file");
        }
    }
    assert!(with_cells >= 6 * grids.len(), "only {with_cells} runs left any cell to compare");
}

#[test]
fn on_the_plane_on_strips_and_with_dead_edges() {
    compare(&OPEN_GRIDS, Background::Dead, 1);
}

#[test]
fn on_closed_grids() {
    compare(&CLOSED_GRIDS, Background::Dead, 2);
}

#[test]
fn with_b0_on_the_plane_and_on_strips() {
    compare(&OPEN_GRIDS[..5], Background::Live, 3);
    compare(&OPEN_GRIDS[..5], Background::Alternating, 4);
}

/// With no edge, Golly's emulation holds the literal cells whenever its background is dead.
#[test]
fn with_b0_on_closed_grids_at_even_generations() {
    compare(&CLOSED_GRIDS, Background::Alternating, 5);
}
