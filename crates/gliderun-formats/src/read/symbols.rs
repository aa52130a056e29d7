//! Works out from a sample what the symbols of a text picture mean, and which lines are its rows.

use super::text::{self, has_comment_mark, valid_start};
use crate::error::{Error, Result};
use std::collections::BTreeSet;

/// The live symbols of `.cells` and Life 1.05, which one picture may mix.
pub const LETTERS: [char; 5] = ['O', '*', 'X', 'o', 'x'];
/// The symbols that are dead in a picture of two, beside the space.
const DEAD: [char; 3] = ['.', '-', '_'];
/// What may stand between every two cells of a row.
const SEPARATORS: [char; 4] = [' ', ',', ';', '\t'];
/// Follows some emoji, and takes no column.
pub const VARIATION_SELECTOR: char = '\u{fe0f}';

pub struct Symbols {
    /// The first is the one to read fastest.
    pub live: Vec<char>,
    /// `None` if every other symbol is dead.
    pub dead: Option<char>,
    pub blanks_are_dead: bool,
    /// A number before a symbol repeats it.
    pub has_counts: bool,
    pub separator: Option<char>,
    /// The indentation that the rows share, beyond which spaces are dead cells. `None` if no
    /// indentation counts.
    pub margin: Option<u64>,
    /// The sample is certainly a picture, and has no other reading.
    pub is_evident: bool,
    pub notes: Vec<String>,
    /// The symbols of the sample's rows.
    used: BTreeSet<char>,
    first_width: usize,
}

struct SampleRow {
    indent: usize,
    cells: Vec<char>,
}

impl Symbols {
    /// With `has_tags`, as in Life 1.05, no line that starts with `#` is a row.
    pub fn new(sample: &[u8], live: Option<&[char]>, has_tags: bool) -> Result<Self> {
        let lines = sample.split(|&byte| byte == b'\n').filter(|line| !text::trim(line).is_empty());
        let lines = lines.filter(|line| !(has_tags && text::trim(line).starts_with(b"#")));
        let lines = lines.filter(|line| !is_dblife_command(text::trim(line)));
        let unmarked = lines.clone().filter(|line| !has_mark(text::trim(line)));
        let mut used: BTreeSet<char> = BTreeSet::new();
        unmarked.for_each(|line| used.extend(distinct_symbols(line)));
        let has_own_live = used.iter().any(|symbol| !DEAD.contains(symbol));
        let mut known = used.clone();
        known.extend(live.unwrap_or_default());
        known.extend((live.is_some() || !has_own_live).then_some('#'));
        let rows = lines.filter(|line| !is_comment(text::trim(line), &known));
        let mut rows: Vec<SampleRow> = rows.map(SampleRow::new).collect();

        let separator = SEPARATORS.into_iter().find(|&symbol| separates(symbol, &rows));
        rows.iter_mut().for_each(|row| row.cells.retain(|&symbol| Some(symbol) != separator));
        let has_blanks =
            rows.iter().any(|row| row.indent != rows[0].indent || row.cells.contains(&' '));
        let mut symbols = Self {
            live: LETTERS.to_vec(),
            dead: Some('.'),
            blanks_are_dead: false,
            has_counts: true,
            separator,
            margin: Some(rows.iter().map(|row| row.indent as u64).min().unwrap_or(0)),
            is_evident: false,
            notes: Vec::new(),
            used: distinct(rows.iter().flat_map(|row| &row.cells).copied().filter(|&c| c != ' ')),
            first_width: rows.first().map_or(0, |row| row.cells.len()),
        };
        match live {
            Some(live) => {
                (symbols.live, symbols.dead) = (live.to_vec(), None);
                (symbols.blanks_are_dead, symbols.has_counts) = (true, false);
                symbols.used.extend(known);
            }
            None => symbols.guess_meanings(has_blanks)?,
        }
        if let Some(separator) = separator {
            symbols.notes.push(format!("read {separator:?} as a separator, not as a cell"));
        }
        if text::whole_lines(sample).len() < sample.len() {
            rows.pop();
        }
        symbols.judge_indentation(&rows);
        Ok(symbols)
    }

    fn guess_meanings(&mut self, has_blanks: bool) -> Result<()> {
        let (dead, other): (Vec<char>, Vec<char>) =
            self.used.iter().partition(|c| DEAD.contains(c));
        let letters: Vec<char> = other.iter().copied().filter(|c| LETTERS.contains(c)).collect();
        let can_be_live = |symbol: char| match symbol {
            // Other digits are counts, and 0 and 1 between blanks or separators are a table.
            '0' | '1' => !dead.is_empty() && self.separator.is_none(),
            _ => !symbol.is_ascii_digit() && !symbol.is_control(),
        };
        match (&dead[..], &other[..]) {
            (&[] | &[_], &[live]) if can_be_live(live) && (has_blanks || !dead.is_empty()) => {
                self.is_evident = true;
                self.blanks_are_dead = dead.is_empty();
                self.dead = dead.first().copied().or(self.dead);
                if letters.is_empty() || self.dead != Some('.') {
                    (self.live, self.has_counts) = (vec![live], false);
                }
                if !self.has_counts || dead.is_empty() {
                    let dead = dead.first().unwrap_or(&' ');
                    self.notes.push(format!("read {live:?} as live and {dead:?} as dead"));
                }
            }
            ([], _) if letters.len() > 1 && letters.len() == other.len() => {
                let (first, second) = (letters[0], letters[1]);
                return Err(Error::invalid(format_args!(
                    "the picture has {first:?} and {second:?} but no dead symbol: say which are \
                     live, with --live {second} or --live {first}"
                )));
            }
            _ => {
                // Rows with a comment's mark were taken in only on trial.
                self.used.retain(|symbol| !"#!/".contains(*symbol));
                if letters.len() > 1 {
                    self.notes.push(format!("read each of {letters:?} as live"));
                }
            }
        }
        if dead.is_empty() && letters.len() == 1 && other.len() == 1 {
            // Past the sample, a second letter could be the dead one.
            self.live = letters.clone();
        }
        self.live.sort_by_key(|symbol| !letters.contains(symbol));
        Ok(())
    }

    /// Uneven indentation is dead cells, unless a picture with a dead symbol of its own shows that
    /// it was only pasted untidily.
    fn judge_indentation(&mut self, rows: &[SampleRow]) {
        let is_even = |rows: &[SampleRow], measure: fn(&SampleRow) -> usize| {
            rows.iter().all(|row| measure(row) == measure(&rows[0]))
        };
        let is_dead = |symbol: &char| DEAD.contains(symbol) && !self.live.contains(symbol);
        if is_even(rows, |row| row.indent) || !self.used.iter().any(is_dead) {
            return;
        }
        let rest = &rows[1..];
        let only_first_is_stripped = rows[0].indent == 0
            && rest.len() > 1
            && rest[0].indent > 1
            && is_even(rest, |row| row.indent)
            && rest.iter().any(|row| row.cells.first().is_some_and(is_dead))
            && !is_even(rows, |row| row.indent + row.cells.len());
        if only_first_is_stripped || is_even(rows, |row| row.cells.len()) {
            self.margin = None;
            self.notes.push("skipped the rows' uneven indentation".to_owned());
        } else {
            self.notes.push("read spaces at the start of a row as dead cells".to_owned());
        }
    }

    /// Whether a trimmed line is a comment. One that could be a row is not, though it may be a bad one.
    pub fn is_comment(&self, line: &[u8]) -> bool {
        let is_drawn = |symbol: char| {
            symbol == '#' || self.used.contains(&symbol) || self.dead.is_none() && symbol != ' '
        };
        let could_be_row = line.len() > 1
            && line[0] == b'#'
            && (line.iter().all(|byte| b"#.".contains(byte))
                || line.len() == self.first_width
                    && line.iter().all(|&byte| is_drawn(byte.into())));
        !could_be_row && is_comment(line, &self.used)
    }

    /// Whether `symbol` is a live cell or a dead one, if it is a cell.
    #[inline]
    pub fn cell(&self, symbol: char) -> Option<bool> {
        match self.dead {
            Some(dead) if symbol == dead => Some(false),
            _ if self.live.contains(&symbol) => Some(true),
            None if !symbol.is_control() && !symbol.is_whitespace() => Some(false),
            _ => None,
        }
    }
}

impl SampleRow {
    fn new(line: &[u8]) -> Self {
        let symbols = valid_start(line).trim_end().chars().filter(|&c| c != VARIATION_SELECTOR);
        let mut cells: Vec<char> = symbols.map(|c| if c == '\u{a0}' { ' ' } else { c }).collect();
        let indent = cells.iter().take_while(|symbol| symbol.is_whitespace()).count();
        cells.drain(..indent);
        Self { indent, cells }
    }
}

/// Whether `line` starts as a comment in a picture does.
pub fn has_mark(line: &[u8]) -> bool {
    has_comment_mark(line) || line.starts_with(b"!")
}

/// A marked line is a comment, unless its mark is one of the `known` symbols and it has no text:
/// at most one symbol that is new.
fn is_comment(line: &[u8], known: &BTreeSet<char>) -> bool {
    let is_new = |symbol: &char| !known.contains(symbol) && !DEAD.contains(symbol);
    has_mark(line)
        && (!known.contains(&line[0].into()) || distinct_symbols(line).filter(is_new).count() > 1)
}

/// Whether this is a line such as `5k10h@!`, with which dblife moves its cursor.
pub fn is_dblife_command(line: &[u8]) -> bool {
    let moves = line.strip_suffix(b"!").unwrap_or(line).strip_suffix(b"@");
    let moves =
        moves.filter(|moves| moves.iter().any(u8::is_ascii_lowercase) || line.ends_with(b"!"));
    moves.is_some_and(|moves| moves.iter().all(|byte| b"0123456789-hjkl ".contains(byte)))
}

/// Whether `symbol` is every second one in each row, between at least two others.
fn separates(symbol: char, rows: &[SampleRow]) -> bool {
    let alternates = |row: &SampleRow| {
        let mut places = row.cells.iter().enumerate();
        row.indent == rows[0].indent && places.all(|(x, &cell)| (cell == symbol) == (x % 2 == 1))
    };
    rows.iter().all(alternates)
        && rows.iter().any(|row| row.cells.len() > 2)
        && distinct(rows.iter().flat_map(|row| &row.cells).copied()).len() > 2
}

fn distinct_symbols(line: &[u8]) -> impl Iterator<Item = char> {
    let is_symbol = |&symbol: &char| !symbol.is_whitespace() && symbol != VARIATION_SELECTOR;
    distinct(valid_start(line).chars().filter(is_symbol)).into_iter()
}

/// Inserts one by one, since `collect` would first sort them all.
fn distinct(symbols: impl Iterator<Item = char>) -> BTreeSet<char> {
    let mut set = BTreeSet::new();
    set.extend(symbols);
    set
}
