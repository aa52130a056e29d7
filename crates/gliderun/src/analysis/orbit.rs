//! An *orbit* is the phases of a pattern that repeats when alone, in place or displaced.

use std::rc::Rc;
use std::vec;
use std::vec::Vec;

use num_integer::Integer;

use super::cells::{GENERATION_COST, Point};
use super::dynamics::Dynamics;
use crate::control::{Control, Halt};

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
    /// The orbit that is `shape` at time 0, if it comes back within `most` generations. The cells of
    /// its phases are taken from `budget`, and the search ends when that is spent.
    pub fn find(
        shape: &[Point],
        dynamics: &Dynamics,
        most: u64,
        budget: &mut u64,
        control: &mut Control,
    ) -> Result<Option<Orbit>, Halt> {
        let mut phases = vec![shape.to_vec()];
        for time in 0..most {
            control.check()?;
            let next = dynamics.step(&phases[phases.len() - 1], time as i64);
            *budget = budget.saturating_sub(next.len() as u64 + GENERATION_COST);
            if let Some(shift) = dynamics.repeat(shape, &next, phases.len()) {
                return Ok(Some(Orbit { phases, shift }));
            } else if next.is_empty() || *budget == 0 {
                break;
            }
            phases.push(next);
        }
        Ok(None)
    }

    /// The orbit with these phases, which may cover its least period several times.
    pub fn shortened(mut phases: Vec<Vec<Point>>, shift: Point, dynamics: &Dynamics) -> Orbit {
        let repeat =
            |period: usize| Some((period, dynamics.repeat(&phases[0], &phases[period], period)?));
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

    pub fn cells_at(&self, time: i64) -> impl Iterator<Item = Point> {
        let (phase, offset) = self.at(time);
        phase.iter().map(move |&cell| cell + offset)
    }
}
