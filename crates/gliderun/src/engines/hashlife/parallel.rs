//! Running the recursion on the caller's thread, and on helpers once it has lasted a while.

use core::sync::atomic::AtomicU64;
use core::sync::atomic::Ordering::Relaxed;
use std::boxed::Box;
use std::sync::Mutex;
use std::time::Duration;
use std::vec::Vec;

use super::attempt::Attempt;
use super::leap::{BaseCase, Interrupt, Leap};
use super::node::Id;
use super::preparer::{Preparer, Step};
use super::store::{Poll, Store};
use super::team::Team;
use super::thread_selector::ThreadSelector;
use super::work::WorkCounter;
use crate::base::leaf::Leaf;
use crate::platform::clock::Clock;
use crate::platform::threads::Helpers;

/// A smaller store has seen too little work to repay starting threads. It is half the first table.
const SQUARES_FOR_HELPERS: usize = 2000;
/// A shorter attempt fills too little memory to repay waking a thread that only prepares it.
const RESULTS_FOR_PREPARER: u64 = 1 << 13;
/// One thread takes several times as long to fill what has been touched.
const PREPARER_REST: Duration = Duration::from_millis(1);

/// Makes a base case for one thread.
pub type NewBase<'a, L> = &'a (dyn Fn() -> Box<dyn BaseCase<L>> + Sync);

/// What every attempt at one leap is given.
pub struct Plan<'a, L> {
    pub base: Box<dyn BaseCase<L>>,
    pub new_base: NewBase<'a, L>,
    /// The leap is `2^exponent` generations.
    pub exponent: u32,
    pub threads: usize,
    pub clock: Clock,
    pub poll: Poll<'a>,
    /// After an attempt that ran out of room, the nodes whose results it had or wanted.
    pub unfinished: Vec<Id>,
}

/// The result of `root`, a node of `level`. Every helper has ended when this returns.
pub fn result<L: Leaf>(
    store: &mut Store<L>,
    work: &mut WorkCounter,
    selector: &mut ThreadSelector,
    plan: &mut Plan<'_, L>,
    root: Id,
    level: u32,
) -> Result<Id, Interrupt> {
    let Plan { base, new_base, exponent, threads, clock, poll, unfinished } = plan;
    let (new_base, threads, start) = (*new_base, *threads, *work);
    let attempt = &Attempt {
        exponent: *exponent,
        // Every level's unfinished batch must fit in a small part of the store.
        batch: ((store.max_arena() >> 18) / threads).clamp(1, 1024),
        computed: AtomicU64::new(start.reported),
        ..Attempt::default()
    };
    let is_large = store.arena.nodes + store.arena.leaves >= SQUARES_FOR_HELPERS;
    let helpers = (threads > 1 && is_large).then(|| Helpers::new(threads - 1)).flatten();
    let lists = Mutex::new(Vec::new());
    let outcome = store.lend(|table, preparer| {
        let for_helpers = table.shared();
        let mut lead = |poll: Poll<'_>| {
            let mut leap = Leap::new(table, attempt, 0, start, &mut **base, poll);
            let mut ids = [root];
            let outcome = leap.results(&mut ids, level);
            (*work, *unfinished) = leap.finish();
            outcome.map(|()| ids[0])
        };
        let Some(helpers) = helpers else { return lead(poll) };
        let run_helper = &|number: usize, preparer: Option<Preparer<'_, L>>| {
            // However a thread ends, the others must not wait for its claims.
            scopeguard::defer!(attempt.end());
            let team = attempt.team.get().expect("it is made before any helper starts");
            let (mut table, mut base) = (for_helpers.shared(), new_base());
            let poll = &mut || team.wants_helpers();
            let start = WorkCounter { unreported: 0, ..start };
            let mut leap = Leap::new(&mut table, attempt, number, start, &mut *base, poll);
            help(&mut leap, attempt, team, number, level, preparer);
            let (work, unfinished) = leap.finish();
            attempt.computed.fetch_add(work.unreported, Relaxed);
            lists.lock().expect("no thread panics with the lock").extend(unfinished);
        };

        let mut last = (clock(), start.reported);
        let mut wants_threads = || {
            let now = (clock(), attempt.computed.load(Relaxed));
            selector.record((now.0 - last.0).as_secs_f64(), now.1 - last.1);
            last = now;
            selector.wants_threads()
        };
        let (mut started, has_backlog, mut preparer) = (1, preparer.has_backlog(), Some(preparer));
        let outcome = helpers.scope(|scope| {
            scopeguard::defer!(attempt.end());
            lead(&mut || {
                if !poll() {
                    return false;
                }
                let (team, shares) =
                    (attempt.team.get_or_init(|| Team::new(threads)), wants_threads());
                let done = attempt.computed.load(Relaxed) - start.reported;
                let wanted = match shares {
                    true if team.has_idle() => started,
                    true => threads.min(2 * started),
                    false if has_backlog || done >= RESULTS_FOR_PREPARER => 2,
                    false => 1,
                };
                for number in started..wanted {
                    let preparer = preparer.take();
                    scope.spawn(move |_| run_helper(number, preparer));
                }
                started = started.max(wanted);
                if !shares {
                    team.dismiss();
                } else if team.recall(started) {
                    attempt.wake_all();
                }
                true
            })
        });
        wants_threads();
        outcome
    });
    work.reported = attempt.computed.load(Relaxed);
    unfinished.append(&mut lists.into_inner().expect("no thread panics with the lock"));
    outcome
}

/// A helper's part, until the attempt ends or the store is to grow.
fn help<L: Leaf>(
    leap: &mut Leap<'_, '_, L>,
    attempt: &Attempt,
    team: &Team,
    number: usize,
    level: u32,
    mut preparer: Option<Preparer<'_, L>>,
) {
    let rest = if preparer.is_some() { PREPARER_REST } else { 100 * PREPARER_REST };
    while !team.is_over() {
        let rests = team.rests(number);
        match preparer.as_mut().map_or(Step::Idle, Preparer::step) {
            Step::Worked => {}
            Step::TableReady => return,
            Step::Idle if rests => attempt.sleep(rest),
            Step::Idle => match leap.work_or_wait(level, &|| false) {
                Ok(()) => {}
                Err(Interrupt::Stopped) => leap.forget_unfinished(),
                Err(Interrupt::Full) => return,
            },
        }
    }
}
