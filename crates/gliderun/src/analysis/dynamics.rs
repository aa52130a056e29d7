//! How lists of cells evolve on an infinite grid: all that the analysis knows of rule and edge.
//!
//! Under `B0` the lists hold the cells that differ from the background. Where that alternates, so
//! does the table that steps them, and a pattern repeats only after an even number of generations.

use std::vec::Vec;

use super::cells::{self, FURTHEST, Point};
use super::strip::Strip;
use crate::base::error::Error;
use crate::rule::table::{ALL, CENTRE, Form, Table};
use crate::universe::Universe;

/// Time 0 is the generation of the universe that it was made from, or an even number later.
#[derive(Clone, Copy)]
pub struct Dynamics {
    /// For a step from an even time, and from an odd one.
    tables: [Table; 2],
    /// The cells of a 3x3 block that the rule reads, and the middle one, as a mask.
    pub neighbourhood: u16,
    /// 2 if the background alternates, and else 1. It divides every period.
    pub background_period: usize,
    /// The first time at which the background is that of generation 0.
    pub first_phase: usize,
    /// `None` on the plane.
    pub strip: Option<Strip>,
}

impl Dynamics {
    pub fn of(universe: &Universe) -> Result<Self, Error> {
        let (rule, strip) = (universe.stored_rule(), universe.topology().and_then(Strip::of));
        if strip.is_some_and(|strip| strip.breadth as u64 >= FURTHEST) {
            return Err(Error::TooLarge { limit: "a strip 2^60 cells across cannot be analysed" });
        }
        Ok(Dynamics {
            tables: [rule, rule.flipped()].map(|rule| *rule.one_step().table()),
            neighbourhood: match universe.rule().form() {
                Form::General(read) => read | CENTRE,
                _ => ALL,
            },
            background_period: 1 + usize::from(rule.alternates()),
            first_phase: usize::from(rule.alternates() && rule.background()),
            strip,
        })
    }

    pub fn on_plane(&self) -> Self {
        Dynamics { strip: None, ..*self }
    }

    /// The table for the step from `time`.
    pub fn table(&self, time: i64) -> &Table {
        &self.tables[(time & 1) as usize]
    }

    /// What the `cells` of `time` become.
    pub fn step(&self, cells: &[Point], time: i64) -> Vec<Point> {
        let Some(strip) = self.strip else { return cells::step(cells, self.table(time)) };
        let mut next = cells::step(&strip.with_halo(cells), self.table(time));
        next.retain(|&cell| strip.contains(cell));
        next
    }

    /// The part of `shift` that changes nothing about a pattern: on a strip, the part along it.
    pub fn free_part(&self, shift: Point) -> Point {
        self.strip.map_or(shift, |strip| shift - strip.sideways(strip.across(shift)))
    }

    /// How far `from` has moved, if `to` shows that it repeats after so many `generations`.
    pub fn repeat(&self, from: &[Point], to: &[Point], generations: usize) -> Option<Point> {
        let is_in_phase = generations.is_multiple_of(self.background_period);
        cells::shift_between(from, to).filter(|&it| is_in_phase && it == self.free_part(it))
    }
}

/// The cell that is at `place`; `None` beyond a dead edge.
pub fn locate(strip: Option<Strip>, place: Point) -> Option<Point> {
    strip.map_or(Some(place), |strip| strip.locate(place))
}
