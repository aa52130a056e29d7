//! The thread that owns the universe: it steps, edits and saves on request, and reports views.

use super::camera::{Camera, Point};
use super::pace::{Pace, Speed};
use super::saving;
use crate::progress::short;
use gliderun::{BigInt, Bounds, Error, Topology, Universe};
use gliderun_formats::Document;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

const MIN_VIEW_INTERVAL: Duration = Duration::from_millis(10);
/// A long step stops this late to show its progress, and this late to show that it has made none.
const PROGRESS_DELAY: Duration = Duration::from_millis(50);
const STALL_DELAY: Duration = Duration::from_secs(1);

type ReadResult = Result<Document, gliderun_formats::Error>;

/// All but `SetCamera` and `Step` cancel the step under way.
pub enum Request {
    SetCamera(Camera),
    Play(Speed),
    Pause,
    Step(BigInt),
    Toggle(Point),
    /// Makes a cell what the last one toggled became.
    Paint(Point),
    Clear,
    Reset,
    /// Replaces the board with the pattern in a text.
    Load(String),
    Save(PathBuf),
}

pub enum Report {
    View(Box<Snapshot>),
    /// The simulation has paused, for this reason.
    Failed(String),
    Saved(Result<String, String>),
    /// A pasted pattern is the board now. This camera shows it, and this text describes it.
    Loaded(Camera, String),
}

pub struct Snapshot {
    pub camera: Camera,
    /// Of the camera's viewport.
    pub densities: Vec<f32>,
    pub summary: Summary,
    pub rate: f64,
    /// Whether a step is unfinished.
    pub is_busy: bool,
}

#[derive(Clone)]
pub struct Summary {
    pub generation: BigInt,
    pub population: BigInt,
    pub bounds: Option<Bounds>,
    pub rule: gliderun::Rule,
    pub grid: Option<Topology>,
}

pub fn start(
    document: Document,
    camera: Camera,
    read: impl Fn(&str) -> ReadResult + Send + 'static,
    report: impl Fn(Report) + Send + 'static,
) -> Sender<Request> {
    let (sender, requests) = mpsc::channel();
    let simulation = Simulation {
        document,
        start: None,
        is_start_edited: false,
        paint: true,
        camera,
        pace: None,
        remaining: 0.into(),
        summary: None,
        is_view_stale: true,
        next_view_at: Instant::now(),
        requests,
        next_request: None,
        read: Box::new(read),
        report: Box::new(report),
    };
    thread::spawn(move || simulation.run());
    sender
}

struct Simulation {
    document: Document,
    /// What `Reset` returns to; copied when the universe first changes.
    start: Option<Universe>,
    /// Edits to the first generation become part of the start, once they are run.
    is_start_edited: bool,
    paint: bool,
    camera: Camera,
    /// `None` while paused.
    pace: Option<Pace>,
    /// What is left of the step under way.
    remaining: BigInt,
    /// Kept while the cells stay the same, so that panning does not count them again.
    summary: Option<Summary>,
    is_view_stale: bool,
    /// The earliest time for the next view. Views get half of the time at most.
    next_view_at: Instant,
    requests: Receiver<Request>,
    next_request: Option<Request>,
    read: Box<dyn Fn(&str) -> ReadResult + Send>,
    report: Box<dyn Fn(Report) + Send>,
}

impl Simulation {
    fn run(mut self) {
        loop {
            let outcome = match self.next_request.take().or_else(|| self.requests.try_recv().ok()) {
                Some(request) => self.handle(request),
                None if self.is_view_stale && self.is_view_due() => self.show(),
                None if !self.remaining.is_zero() => self.advance(),
                None if self.wait() => Ok(()),
                None => return,
            };
            if let Err(error) = outcome {
                self.pause();
                (self.report)(Report::Failed(error.to_string()));
            }
        }
    }

    fn is_view_due(&self) -> bool {
        Instant::now() >= self.next_view_at || (self.pace.is_none() && self.remaining.is_zero())
    }

    /// Sleeps until there is something to do. Returns false if the viewer has gone.
    fn wait(&mut self) -> bool {
        let Some(pace) = &mut self.pace else {
            self.next_request = self.requests.recv().ok();
            return self.next_request.is_some();
        };
        if let Some(step) = pace.take_step() {
            self.remaining = step;
            return true;
        }
        let until = if self.is_view_stale { pace.due.min(self.next_view_at) } else { pace.due };
        let received = self.requests.recv_timeout(until.saturating_duration_since(Instant::now()));
        let is_connected = !matches!(received, Err(RecvTimeoutError::Disconnected));
        self.next_request = received.ok();
        is_connected
    }

    fn handle(&mut self, request: Request) -> Result<(), Error> {
        (self.is_view_stale, self.next_view_at) = (true, Instant::now());
        if !matches!(request, Request::SetCamera(_) | Request::Step(_)) {
            self.pause();
        }
        match request {
            Request::SetCamera(camera) => self.camera = camera,
            Request::Play(speed) => {
                self.pace = Some(Pace::new(speed, self.document.universe().generation()));
            }
            Request::Pause => {}
            Request::Step(generations) => {
                self.remaining += generations;
                // A short step is done before the requests that follow it.
                self.advance()?;
            }
            Request::Toggle(Point { x, y }) => {
                self.paint = !self.document.universe().get(&x, &y);
                return self.handle(Request::Paint(Point { x, y }));
            }
            Request::Paint(Point { x, y }) => {
                let live = self.paint;
                self.edit().set(x, y, live)?;
            }
            Request::Clear => clear(self.edit())?,
            Request::Reset => {
                if let Some(start) = self.start.take() {
                    *self.document.universe_mut() = start;
                    (self.summary, self.is_start_edited) = (None, false);
                }
            }
            Request::Load(text) => self.load(&text),
            Request::Save(path) => {
                (self.report)(Report::Saved(saving::save(&mut self.document, &path)));
            }
        }
        Ok(())
    }

    fn load(&mut self, text: &str) {
        (self.report)(match (self.read)(text) {
            Ok(document) => {
                (self.document, self.start, self.summary) = (document, None, None);
                self.camera.open_on(self.document.universe());
                let loaded =
                    format!("pasted {} cells", short(&self.document.universe().population()));
                let notes = self.document.notes().map(|note| format!("; {note}"));
                Report::Loaded(self.camera.clone(), loaded + &notes.collect::<String>())
            }
            Err(error) => Report::Failed(format!("not pasted: {error}")),
        });
    }

    fn pause(&mut self) {
        (self.pace, self.remaining) = (None, 0.into());
    }

    fn edit(&mut self) -> &mut Universe {
        let universe = self.document.universe_mut();
        let start = self.start.get_or_insert_with(|| universe.clone());
        self.is_start_edited = start.generation() == universe.generation();
        self.summary = None;
        universe
    }

    /// Works on the step until it is done, a request comes, or a view is overdue.
    fn advance(&mut self) -> Result<(), Error> {
        let universe = self.document.universe_mut();
        if std::mem::take(&mut self.is_start_edited) || self.start.is_none() {
            self.start = Some(universe.clone());
        }
        let before = universe.generation().clone();
        let outcome = universe.advance_while(&self.remaining, |generation| {
            let has_changed = self.is_view_stale || *generation != before;
            let delay = if has_changed { PROGRESS_DELAY } else { STALL_DELAY };
            self.next_request = self.requests.try_recv().ok();
            self.next_request.is_none() && Instant::now() < self.next_view_at + delay
        });
        if *universe.generation() != before {
            self.remaining -= universe.generation() - before;
            self.summary = None;
        }
        self.is_view_stale = true;
        outcome.map(drop)
    }

    fn show(&mut self) -> Result<(), Error> {
        self.is_view_stale = false;
        let (universe, began) = (self.document.universe(), Instant::now());
        let summary = self.summary.get_or_insert_with(|| Summary {
            generation: universe.generation().clone(),
            population: universe.population(),
            bounds: universe.bounds(),
            rule: universe.rule(),
            grid: universe.topology(),
        });
        (self.report)(Report::View(Box::new(Snapshot {
            densities: universe.densities(&self.camera.viewport())?,
            camera: self.camera.clone(),
            summary: summary.clone(),
            rate: self.pace.as_mut().map_or(0.0, |pace| pace.rate(universe.generation())),
            is_busy: !self.remaining.is_zero(),
        })));
        self.next_view_at = Instant::now() + began.elapsed().max(MIN_VIEW_INTERVAL);
        Ok(())
    }
}

fn clear(universe: &mut Universe) -> Result<(), Error> {
    let mut empty = Universe::empty(universe.topology(), universe.rule(), universe.resources())?;
    empty.set_generation(universe.generation())?;
    *universe = empty;
    Ok(())
}
