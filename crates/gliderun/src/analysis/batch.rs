//! Settling many universes on all cores.

use core::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread;
use std::time::Duration;
use std::vec::Vec;

use super::fate::Fate;
use super::settle::settle_while;
use crate::base::big_int::BigInt;
use crate::base::error::Error;
use crate::resources::Resources;
use crate::universe::Universe;

/// How far a thread may run ahead of the caller, so that one slow universe holds up no other.
const BACKLOG: usize = 4096;
const SHORTEST_SLEEP: Duration = Duration::from_micros(20);
const LONGEST_SLEEP: Duration = Duration::from_millis(4);

type Outcome = Result<Fate, Error>;

/// Settles `count` universes as [`settle`](super::settle) does, several at a time.
///
/// `make` builds the one with an index, from its share of `resources`. `receive` is called on this
/// thread, with each fate in order of index, and with `None` every few thousandths of a second
/// while it waits. It returns whether to go on, and the result says whether all were received.
///
/// # Errors
///
/// The first error in order of index, once the fates before it have been received.
pub fn settle_each(
    count: u64,
    max: impl Into<BigInt>,
    resources: Resources,
    make: impl Fn(u64, Resources) -> Result<Universe, Error> + Sync,
    mut receive: impl FnMut(Option<Fate>) -> bool,
) -> Result<bool, Error> {
    let (max, is_finished) = (max.into(), AtomicBool::new(false));
    let workers = (resources.threads() as u64).min(count).max(1);
    let share = resources
        .with_threads(resources.threads() / workers as usize)
        .with_memory(resources.memory() / workers);
    let settle_one = |index: u64| {
        let is_wanted = |_: &BigInt| !is_finished.load(Ordering::Relaxed);
        make(index, share).and_then(|mut it| settle_while(&mut it, &max, is_wanted)).transpose()
    };
    thread::scope(|scope| {
        // Workers take the indices in turn, so reading their queues in turn gives the order.
        let start_worker = |first: u64| {
            let (sender, queue) = mpsc::sync_channel(count.min(BACKLOG as u64) as usize);
            let mut outcomes = (first..count).step_by(workers as usize).map_while(&settle_one);
            let work = move || outcomes.try_for_each(|outcome| sender.send(outcome).ok());
            thread::Builder::new().spawn_scoped(scope, work).map(|_| queue)
        };
        let outcome = match (0..workers).map(start_worker).collect::<Result<Vec<_>, _>>() {
            Ok(queues) => gather(&queues, count, &mut receive),
            Err(_) => Err(Error::TooLarge { limit: "the system refused that many threads" }),
        };
        is_finished.store(true, Ordering::Relaxed);
        outcome
    })
}

fn gather(
    queues: &[Receiver<Outcome>],
    count: u64,
    receive: &mut dyn FnMut(Option<Fate>) -> bool,
) -> Result<bool, Error> {
    // Polls, because blocking on a queue would cost its worker a wake-up for every small board.
    let (mut received, mut sleep) = (0, SHORTEST_SLEEP);
    while received < count {
        let fate = match queues[(received % queues.len() as u64) as usize].try_recv() {
            Ok(outcome) => Some(outcome?),
            Err(TryRecvError::Empty) => None,
            // `make` has panicked, which the scope passes on.
            Err(TryRecvError::Disconnected) => return Ok(false),
        };
        let is_waiting = fate.is_none();
        received += u64::from(!is_waiting);
        if !receive(fate) {
            break;
        }
        if is_waiting {
            thread::sleep(sleep);
            sleep = (sleep + sleep / 4).min(LONGEST_SLEEP);
        }
    }
    Ok(received == count)
}
