//! An *orbit* is the phases of a pattern that repeats when alone, in place or displaced.

use std::rc::Rc;
use std::vec;
use std::vec::Vec;

use num_integer::Integer;

use super::cells::{self, GENERATION_COST, Point};
use crate::control::{Control, Halt};
use crate::rule::Rule;

pub struct Orbit {
    /// One for each generation of the least period; none is empty.
    pub phases: Vec<Vec<Point>>,
    /// The movement in a period.
    pub shift: Point,
}

/// `shift` cells in `generations`, in lowest terms.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Velocity {
    pub shift: Point,
    pub generations: i64,
}

impl Velocity {
    pub const STILL: Velocity = Velocity { shift: Point { x: 0, y: 0 }, generations: 1 };
}

impl Orbit {
    /// The orbit of `shape`, if it comes back within `most` generations. The cells of its phases are
    /// taken from `budget`, and the search ends when that is spent.
    pub fn find(
        shape: &[Point],
        rule: Rule,
        most: u64,
        budget: &mut u64,
        control: &mut Control,
    ) -> Result<Option<Orbit>, Halt> {
        let mut phases = vec![shape.to_vec()];
        for _ in 0..most {
            control.check()?;
            let next = cells::step(&phases[phases.len() - 1], rule);
            *budget = budget.saturating_sub(next.len() as u64 + GENERATION_COST);
            if let Some(shift) = cells::shift_between(shape, &next) {
                return Ok(Some(Orbit { phases, shift }));
            } else if next.is_empty() || *budget == 0 {
                break;
            }
            phases.push(next);
        }
        Ok(None)
    }

    /// The orbit with these phases, which may cover its least period several times.
    pub fn shortened(mut phases: Vec<Vec<Point>>, shift: Point) -> Orbit {
        let repeat =
            |period: usize| Some((period, cells::shift_between(&phases[0], &phases[period])?));
        let (period, shift) = (1..phases.len()).find_map(repeat).unwrap_or((phases.len(), shift));
        phases.truncate(period);
        Orbit { phases, shift }
    }

    pub fn period(&self) -> i64 {
        self.phases.len() as i64
    }

    pub fn velocity(&self) -> Velocity {
        let common = self.period().gcd(&self.shift.x).gcd(&self.shift.y);
        let shift = Point { x: self.shift.x / common, y: self.shift.y / common };
        Velocity { shift, generations: self.period() / common }
    }

    /// The phase at `time`, which may be negative, and what to add to its cells.
    pub fn at(&self, time: i64) -> (&[Point], Point) {
        let (periods, phase) = time.div_mod_floor(&self.period());
        (
            &self.phases[phase as usize],
            Point { x: periods * self.shift.x, y: periods * self.shift.y },
        )
    }
}

/// An orbit at a place.
#[derive(Clone)]
pub struct Body {
    pub orbit: Rc<Orbit>,
    pub origin: Point,
}

impl Body {
    /// As [`Orbit::at`].
    pub fn at(&self, time: i64) -> (&[Point], Point) {
        let (phase, offset) = self.orbit.at(time);
        (phase, offset + self.origin)
    }
}
