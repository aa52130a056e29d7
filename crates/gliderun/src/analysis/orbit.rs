//! A pattern that repeats when left alone, in place or further on.

use std::vec;
use std::vec::Vec;

use num_integer::Integer;

use super::cells::{self, Cell};
use crate::control::{Control, Halt};
use crate::resources::Resources;
use crate::rule::Rule;

pub struct Orbit {
    /// One for each generation of the least period; none is empty.
    pub phases: Vec<Vec<Cell>>,
    /// The movement in a period.
    pub shift: Cell,
}

/// `shift` cells in `generations`, in lowest terms.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Velocity {
    pub shift: Cell,
    pub generations: i64,
}

impl Velocity {
    pub const STILL: Velocity = Velocity { shift: Cell { x: 0, y: 0 }, generations: 1 };
}

impl Orbit {
    /// The orbit of `shape`, if it comes back within `most` generations.
    pub fn find(
        shape: &[Cell],
        rule: Rule,
        resources: Resources,
        most: u64,
        control: &mut Control,
    ) -> Result<Option<Orbit>, Halt> {
        let mut universe = cells::to_universe(shape, rule, resources)?;
        let mut phases = vec![shape.to_vec()];
        for _ in 0..most {
            universe.advance_under(1, control)?;
            let next = cells::of(&universe)?;
            if let Some(shift) = cells::shift_between(shape, &next) {
                return Ok(Some(Orbit { phases, shift }));
            } else if next.is_empty() {
                break;
            }
            phases.push(next);
        }
        Ok(None)
    }

    /// The orbit with these phases, which may go around it several times.
    pub fn shortened(mut phases: Vec<Vec<Cell>>, shift: Cell) -> Orbit {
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
        let shift = Cell { x: self.shift.x / common, y: self.shift.y / common };
        Velocity { shift, generations: self.period() / common }
    }

    /// The phase at `time`, which may be negative, and what to add to its cells.
    pub fn at(&self, time: i64) -> (&[Cell], Cell) {
        let (laps, phase) = time.div_mod_floor(&self.period());
        (&self.phases[phase as usize], Cell { x: laps * self.shift.x, y: laps * self.shift.y })
    }
}

/// An orbit at a place.
#[derive(Clone)]
pub struct Body {
    pub orbit: std::rc::Rc<Orbit>,
    pub origin: Cell,
}

impl Body {
    /// As [`Orbit::at`].
    pub fn at(&self, time: i64) -> (&[Cell], Cell) {
        let (phase, offset) = self.orbit.at(time);
        (phase, offset + self.origin)
    }
}
