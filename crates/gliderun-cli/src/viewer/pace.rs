//! How fast the simulation should go, and how fast it does.

use gliderun::BigInt;
use std::collections::VecDeque;
use std::fmt;
use std::time::{Duration, Instant};

/// Up to `2^5` generations a second, each is shown. Beyond that the steps grow instead.
const STEPS_A_SECOND_LOG2: u32 = 5;
const MAX_EXPONENT: u32 = 512;
/// How much lost time is made up for, such as that spent on drawing.
const CATCH_UP: Duration = Duration::from_millis(250);
const RATE_WINDOW: Duration = Duration::from_secs(2);

/// The exponent of a power of two of generations a second.
#[derive(Clone, Copy)]
pub struct Speed(u32);

impl Speed {
    pub fn new(generations_a_second: &BigInt) -> Result<Self, String> {
        let exponent =
            (0..=MAX_EXPONENT).find(|&it| BigInt::from(1) << it == *generations_a_second);
        exponent.map(Self).ok_or(format!("expected a power of two from 1 to 2^{MAX_EXPONENT}"))
    }

    pub fn doubled(self, times: i32) -> Self {
        Self(self.0.saturating_add_signed(times).min(MAX_EXPONENT))
    }

    /// The generations of one second.
    pub fn per_second(self) -> BigInt {
        BigInt::from(1) << self.0
    }

    fn step(self) -> BigInt {
        BigInt::from(1) << self.0.saturating_sub(STEPS_A_SECOND_LOG2)
    }

    fn interval(self) -> Duration {
        Duration::from_secs(1) / (1 << self.0.min(STEPS_A_SECOND_LOG2))
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            exponent @ ..=10 => write!(f, "{}", 1 << exponent),
            exponent => write!(f, "2^{exponent}"),
        }
    }
}

/// The clock of a simulation that is playing.
pub struct Pace {
    speed: Speed,
    /// When the next step should start.
    pub due: Instant,
    /// Recent times with their generations, oldest first.
    history: VecDeque<(Instant, BigInt)>,
}

impl Pace {
    pub fn new(speed: Speed, generation: &BigInt) -> Self {
        let now = Instant::now();
        Self { speed, due: now + speed.interval(), history: [(now, generation.clone())].into() }
    }

    /// The generations of the next step, if its time has come.
    pub fn take_step(&mut self) -> Option<BigInt> {
        let now = Instant::now();
        let late = now.checked_duration_since(self.due)?;
        self.due += self.speed.interval() + late.saturating_sub(CATCH_UP);
        Some(self.speed.step())
    }

    /// Generations a second, lately.
    pub fn rate(&mut self, generation: &BigInt) -> f64 {
        let now = Instant::now();
        while self.history.get(1).is_some_and(|(time, _)| now - *time >= RATE_WINDOW) {
            self.history.pop_front();
        }
        self.history.push_back((now, generation.clone()));
        let (then, earlier) = &self.history[0];
        (generation - earlier).to_f64() / (now - *then).max(self.speed.interval()).as_secs_f64()
    }
}
