//! A pattern as bodies that never affect each other, and the proof that it is one.
//!
//! The cells at the start of a window of generations are split by the envelope of that window. If
//! each piece repeats within the window, it is a body, and bodies that stand still can never meet.
//! Those that move have finitely many contacts, and each of those is run to see that it changes
//! nothing. Time 0 is the start of the window.
//!
//! If the proof fails, a longer window follows on, and the envelope keeps the earlier ones. That
//! connects a spark to the ship that left it: on its own the spark would be a piece that dies.
//!
//! Some ships lay debris that their rear clears thousands of generations later, so no window links
//! it to them. The last resort is to cut the pattern only at gaps, wider ones each time.

use std::rc::Rc;
use std::vec::Vec;

use hashbrown::HashMap;
use num_integer::Integer;

use super::cells::{self, GENERATION_COST, Point, REACH};
use super::contacts;
use super::dynamics::{Dynamics, locate};
use super::envelope::Envelope;
use super::orbit::{Body, Orbit, Velocity};
use crate::base::big_int::BigInt;
use crate::base::error::Error;
use crate::control::{Control, Halt};
use crate::universe::Universe;

/// Windows start at the period of the common ships, and grow by this factor. All are even, so each
/// starts with the same background.
const FIRST_WINDOW: u64 = 4;
const WINDOW_GROWTH: u64 = 4;
const LONGEST_WINDOW: u64 = 1 << 24;

/// The most that a cell of the envelope takes, in all the tables that hold it.
const BYTES_PER_CELL: u64 = 160;

pub struct Model {
    pub bodies: Vec<Body>,
    pub dynamics: Dynamics,
}

impl Model {
    /// The model that `universe` comes to follow, with the generations from now to its time 0, if
    /// one can be proved with at most `budget` cells in a window.
    pub fn prove(
        universe: &Universe,
        budget: u64,
        control: &mut Control,
    ) -> Result<Option<(Self, u64)>, Halt> {
        let (dynamics, limit) = (Dynamics::of(universe)?, universe.resources().memory());
        let budget = within_memory(universe, budget)?;
        let (mut cells, mut envelope) = (cells::of(universe)?, Envelope::new(0, dynamics.strip));
        let (mut elapsed, mut window, mut population) = (0, FIRST_WINDOW, cells.len() as u64);
        while window <= LONGEST_WINDOW {
            let (at_start, mut has_repeated) = (cells.clone(), false);
            for time in 0..window {
                population = population.max(cells.len() as u64);
                if window.saturating_mul(population + GENERATION_COST) > budget
                    || envelope.len() as u64 > limit / BYTES_PER_CELL
                {
                    return Ok(None);
                }
                control.check()?;
                envelope.add(&cells);
                cells = dynamics.step(&cells, time as i64);
                has_repeated |= dynamics.repeat(&at_start, &cells, time as usize + 1).is_some();
            }
            // Whatever repeats as a whole is a body, even with sparks older than the envelope.
            let split = envelope.split(&at_start, control)?;
            for pieces in
                [Some(split), has_repeated.then(|| std::vec![at_start])].into_iter().flatten()
            {
                // The window has bounded their cells already.
                if let Some(model) = Model::of_pieces(pieces, dynamics, window, u64::MAX, control)?
                    && model.holds_for_ever(control)?
                {
                    return Ok(Some((model, elapsed)));
                }
            }
            (elapsed, window) = (elapsed + window, window * WINDOW_GROWTH);
        }
        Ok(None)
    }

    /// The model that `universe` follows from now, if its bodies are the pieces between wide gaps.
    /// Each width of gap may examine `budget` cells.
    pub fn prove_by_gaps(
        universe: &Universe,
        budget: u64,
        control: &mut Control,
    ) -> Result<Option<Self>, Halt> {
        let (budget, cells) = (within_memory(universe, budget)?, cells::of(universe)?);
        let (dynamics, mut count) = (Dynamics::of(universe)?, usize::MAX);
        for zoom in 1.. {
            let mut envelope = Envelope::new(zoom, dynamics.strip);
            envelope.add(&cells);
            let pieces = envelope.split(&cells, control)?;
            if core::mem::replace(&mut count, pieces.len()) != count
                && let Some(model) = Model::of_pieces(pieces, dynamics, u64::MAX, budget, control)?
                && model.stationary_bodies_are_apart()
            {
                return Ok(model.holds_for_ever(control)?.then_some(model));
            } else if count <= 1 {
                break;
            }
        }
        Ok(None)
    }

    /// The model with these bodies, if each repeats within `window`, and all within `budget` cells.
    fn of_pieces(
        pieces: Vec<Vec<Point>>,
        dynamics: Dynamics,
        window: u64,
        mut budget: u64,
        control: &mut Control,
    ) -> Result<Option<Self>, Halt> {
        let mut orbits: HashMap<Vec<Point>, Rc<Orbit>> = HashMap::new();
        let mut bodies = Vec::new();
        for mut shape in pieces {
            let origin = dynamics.free_part(shape[0]);
            shape.iter_mut().for_each(|cell| *cell = *cell - origin);
            let orbit = match orbits.get(&shape) {
                Some(orbit) => orbit.clone(),
                None => match Orbit::find(&shape, &dynamics, window, &mut budget, control)? {
                    Some(orbit) => orbits.entry(shape).or_insert(Rc::new(orbit)).clone(),
                    None => return Ok(None),
                },
            };
            bodies.push(Body { orbit, origin });
        }
        Ok(Some(Model { bodies, dynamics }))
    }

    /// Whether no body that stands still ever has a cell within reach of where another ever has one.
    /// A cut at the gaps of one generation does not show that, as the envelope of a window does.
    fn stationary_bodies_are_apart(&self) -> bool {
        let mut owners: HashMap<Point, usize> = HashMap::new();
        let stationary = self.bodies.iter().filter(|it| it.orbit.velocity() == Velocity::STILL);
        for (owner, body) in stationary.enumerate() {
            for cell in (0..body.orbit.period()).flat_map(|time| body.cells_at(time)) {
                let near = cell.around(REACH).filter_map(|it| locate(self.dynamics.strip, it));
                if owners.get(&cell) != Some(&owner)
                    && near.filter_map(|near| owners.get(&near)).any(|&other| other != owner)
                {
                    return false;
                }
                owners.insert(cell, owner);
            }
        }
        true
    }

    fn holds_for_ever(&self, control: &mut Control) -> Result<bool, Halt> {
        let Some(times) =
            contacts::find(&self.bodies, self.dynamics.strip, 0..=i128::MAX, control)?
        else {
            return Ok(false);
        };
        Ok(self.first_disturbance(times.into_iter(), control)?.is_none())
    }

    /// The earliest time, from `from` on, after which the bodies never disturb each other.
    pub fn undisturbed_since(&self, from: i64, control: &mut Control) -> Result<i64, Halt> {
        let times = contacts::find(&self.bodies, self.dynamics.strip, from.into()..=-1, control)?;
        let times = times.expect("endless contacts would lie in the future too");
        Ok(self.first_disturbance(times.into_iter().rev(), control)?.map_or(from, |time| time + 1))
    }

    /// The first of `times` at which the bodies together do not do what each does alone.
    fn first_disturbance(
        &self,
        times: impl Iterator<Item = i64>,
        control: &mut Control,
    ) -> Result<Option<i64>, Halt> {
        for time in times {
            control.check()?;
            let cells = self.cells_at(time);
            let overlaps = cells.windows(2).any(|pair| pair[0] == pair[1]);
            if overlaps || self.dynamics.step(&cells, time) != self.cells_at(time + 1) {
                return Ok(Some(time));
            }
        }
        Ok(None)
    }

    fn cells_at(&self, time: i64) -> Vec<Point> {
        let mut cells: Vec<Point> =
            self.bodies.iter().flat_map(|body| body.cells_at(time)).collect();
        cells.sort_unstable();
        cells
    }

    pub fn population_at(&self, time: i64) -> BigInt {
        self.bodies.iter().map(|body| body.at(time).0.len()).sum::<usize>().into()
    }

    /// Whether `universe` is just what the model gives for `time`.
    pub fn matches(&self, universe: &Universe, time: i64) -> Result<bool, Error> {
        if universe.population() != self.population_at(time) {
            return Ok(false);
        }
        match cells::of(universe) {
            Err(Error::TooLarge { .. }) => Ok(false),
            cells => Ok(cells? == self.cells_at(time)),
        }
    }

    /// The period with its dx and dy: of the whole if it has one velocity, and else of the ash.
    pub fn period_and_shift(&self) -> [BigInt; 3] {
        let velocities = || self.bodies.iter().map(|body| body.orbit.velocity());
        let shared = velocities().next().filter(|&first| velocities().all(|it| it == first));
        let velocity = shared.unwrap_or(Velocity::STILL);
        let mut period = BigInt::from(self.dynamics.background_period);
        for body in self.bodies.iter().filter(|body| body.orbit.velocity() == velocity) {
            let own = body.orbit.period();
            let remainder = (&period % own).to_i64().expect("it is less than a period");
            period = period * (own / own.gcd(&remainder));
        }
        let multiple = &period / velocity.generations;
        [period, &multiple * velocity.shift.x, multiple * velocity.shift.y]
    }
}

/// As much of `budget` as the memory limit allows: an orbit keeps every cell that was examined.
fn within_memory(universe: &Universe, budget: u64) -> Result<u64, Error> {
    let limit = universe.resources().memory();
    if universe.population() * BYTES_PER_CELL > limit.into() {
        return Err(Error::OutOfMemory { limit });
    }
    Ok(budget.min(limit / (2 * size_of::<Point>() as u64)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::clock;

    #[test]
    fn oscillators_that_will_grow_into_each_other_are_no_model() {
        let (mut generation, mut keep_going) = (0.into(), |_: &_| true);
        let control = &mut Control::new(&mut generation, clock::system, &mut keep_going);
        // A pentadecathlon is 10 cells long in this phase, and 16 in another.
        for (distance, bodies) in [(16, None), (20, Some(2))] {
            let mut universe = Universe::unbounded(Default::default());
            for (y, row) in (0..).zip(["..o....o..", "oo.oooo.oo", "..o....o.."]) {
                for x in row.match_indices('o').flat_map(|(x, _)| [x, x + distance]) {
                    universe.set(x, y, true).unwrap();
                }
            }
            let model = Model::prove_by_gaps(&universe, 100_000, control).ok().unwrap();
            assert_eq!(model.map(|model| model.bodies.len()), bodies);
        }
    }
}
