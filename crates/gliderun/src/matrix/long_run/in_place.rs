//! A long run whose lines lie in the matrix's own rows, behind each row's plain bits.

use core::ops::Range;

use arrayvec::ArrayVec;
use bytemuck::cast_slice_mut;

use super::plain_rows;
use crate::control::in_slices;
use crate::interleaved::halo::Line;
use crate::interleaved::layout::{Layout, Tiling};
use crate::interleaved::schedule;
use crate::interleaved::share::{Share, Slots};
use crate::kernel::Aligned;
use crate::matrix::grid::{Grid, Invalid, Measures};
use crate::matrix::plan::{KeepGoing, Plan};

/// Where the slots are: the same number in each of the first rows.
#[derive(Clone, Copy)]
pub struct Places {
    width: usize,
    /// In [`Aligned`]s: a line, and what a row has left after its lines.
    line_length: usize,
    slack: usize,
    per_row: usize,
    pub count: usize,
    pub depth: usize,
}

impl Places {
    /// `None` if the rows have no room for the lines of so many `threads`.
    pub fn new(measures: &Measures, tiling: &Tiling, threads: usize) -> Option<Places> {
        let Measures { width, height, integer_size, .. } = *measures;
        let room = (width * integer_size?).checked_sub(plain_rows::most_bytes(width) + 63)? / 64;
        let (line_length, depth) =
            (tiling.line_length(), schedule::depth(tiling, threads).min(MOST_LENT / 4));
        let (per_row, slack) = (room / line_length, room % line_length);
        let count = tiling.bands.length + 2 * depth * threads;
        (per_row.saturating_mul(height) >= count).then_some(Places {
            width,
            line_length,
            slack,
            per_row,
            count,
            depth,
        })
    }

    /// The plain bits of row `y`, and its slots.
    pub fn split<'a>(
        &self,
        y: usize,
        row: &'a mut [u8],
    ) -> (&'a mut [u64], impl Iterator<Item = Line<'a>> + use<'a>) {
        let (bits, rest) = plain_rows::split(row, self.width);
        // Rows a power of two apart would all keep their lines in the same few cache sets.
        let start =
            rest.as_ptr().addr().wrapping_neg() % 64 + 64 * (y.wrapping_mul(17) % (self.slack + 1));
        let count = self.count.saturating_sub(y.saturating_mul(self.per_row)).min(self.per_row);
        let lines: &mut [Aligned] =
            cast_slice_mut(&mut rest[start..][..64 * self.line_length * count]);
        (bits, lines.chunks_exact_mut(self.line_length))
    }
}

/// The references to this many lines fit on the stack.
const MOST_LENT: usize = 2048;

struct RowSlots<'a, 'g> {
    grid: &'a mut Grid<'g>,
    places: Places,
    /// The number of the slot in the first place.
    turn: usize,
}

impl Slots for RowSlots<'_, '_> {
    const MOST_LENT: usize = MOST_LENT;

    fn count(&self) -> usize {
        self.places.count
    }

    fn lend(
        &mut self,
        [first, second]: [Range<usize>; 2],
        work: &mut dyn FnMut(&mut [Line], &mut [Line]),
    ) {
        let (Places { count, per_row, .. }, turn) = (self.places, self.turn);
        // The first place at or after `place` that holds a wanted slot.
        let next_place = |place: usize| -> Option<usize> {
            let starts = [&first, &second].into_iter().filter(|slots| !slots.is_empty());
            let starts =
                starts.flat_map(|slots| [slots.clone(), slots.start + count..slots.end + count]);
            let found = starts
                .filter(|slots| slots.end > place + turn)
                .map(|slots| slots.start.max(place + turn));
            found.min().map(|slot| slot - turn).filter(|&place| place < count)
        };
        let mut lines = ArrayVec::<Line, MOST_LENT>::new_const();
        lines.extend(core::iter::repeat_with(Line::default).take(first.len() + second.len()));
        let (first_lines, second_lines) = lines.split_at_mut(first.len());
        let mut y = next_place(0).expect("some slots are wanted") / per_row;
        self.grid.rows.lend(y, &mut |row| {
            for (place, line) in (y * per_row..).zip(self.places.split(y, row).1) {
                match (place + turn) % count {
                    slot if first.contains(&slot) => first_lines[slot - first.start] = line,
                    slot if second.contains(&slot) => second_lines[slot - second.start] = line,
                    _ => {}
                }
            }
            y = next_place((y + 1) * per_row)? / per_row;
            Some(y)
        });
        work(first_lines, second_lines);
    }

    fn rotate(&mut self, count: usize) {
        self.turn = (self.turn + count) % self.places.count;
    }
}

impl RowSlots<'_, '_> {
    /// Lends `work` each row's plain bits, with its band and its line.
    fn for_each_row(&mut self, layout: &Layout, work: impl Fn(&mut [u64], usize, Line)) {
        let places = self.places;
        for number in 0..layout.tiling.bands.length {
            let place = (places.depth + number + places.count - self.turn) % places.count;
            let holder = place / places.per_row;
            for (band, own) in layout.rows_of_line(number) {
                let (mut y, mut bits, mut line) = (own.min(holder), None, None);
                self.grid.rows.lend(y, &mut |row| {
                    let (row_bits, mut lines) = places.split(y, row);
                    bits = bits.take().or((y == own).then_some(row_bits));
                    line = line
                        .take()
                        .or_else(|| lines.nth(place % places.per_row).filter(|_| y == holder));
                    Some(own.max(holder)).filter(|&later| core::mem::replace(&mut y, later) < later)
                });
                work(bits.expect("the row was lent"), band, line.expect("the line was lent"));
            }
        }
    }
}

pub fn run(
    grid: &mut Grid<'_>,
    plan: &Plan,
    layout: &Layout,
    keep_going: KeepGoing<'_>,
) -> Result<u64, Invalid> {
    let places = Places::new(grid, &layout.tiling, 1).expect("the tiling was chosen to fit");
    let (rule, depth) = (plan.rule, places.depth);
    plain_rows::pack(grid)?;
    let mut slots = RowSlots { grid, places, turn: 0 };
    slots.for_each_row(layout, |bits, band, line| {
        if band == 0 {
            line.fill(Aligned::ZERO);
        }
        layout.merge_row(line, band, bits);
    });
    // The rows become cells again even if `keep_going` panics.
    let mut share =
        scopeguard::guard(Share { layout, rule, slots, depth, first: 0 }, |mut share| {
            share.slots.for_each_row(layout, |bits, band, line| {
                bits.fill(0);
                layout.read_row(line, band, bits);
            });
            plain_rows::unpack(share.slots.grid);
        });
    share.refresh();
    Ok(in_slices(plan.generations, schedule::slice(&layout.tiling, depth), keep_going, |count| {
        if places.count > MOST_LENT {
            return share.advance_alone(count);
        }
        share.slots.lend([0..places.count, 0..0], &mut |slots, _| {
            Share { layout, rule, slots, depth, first: 0 }.advance_alone(count);
        });
        share.slots.rotate((count % places.count as u64) as usize);
    }))
}
