//! The unbounded plane as a quadtree that remembers every square's future.
//!
//! Each distinct square exists once ([`store`]), and keeps the result of its last leap
//! ([`leap`]), so a pattern that repeats in space or time is computed once. Only the base case
//! depends on the kind of [`Leaf`]: see [`bit_case`] for two states and [`byte_case`] for more.
//!
//! The recursion never grows or collects the store. When the store is full it unwinds, room is
//! made ([`collect`]), and it starts again, finding its earlier results on the way down.
//! So the threads of a leap ([`parallel`]) share only a [`table`] that is added to, while one of
//! them gets the next memory ready ([`preparer`]).

mod arena;
mod attempt;
mod bit_case;
mod build;
mod byte_case;
mod collect;
mod costs;
mod draw;
mod export;
mod hash;
mod import;
mod leap;
mod load;
mod measure;
mod node;
mod nodes;
mod parallel;
mod preparer;
mod region;
mod store;
mod sync;
mod table;
mod team;
mod thread_selector;
mod tree;
mod walk;
mod work;

use std::vec::Vec;

use collect::Keep;
pub use import::Import;
use leap::Interrupt;
use node::{EMPTY, Id};
use parallel::{NewBase, Plan};
pub use region::Region;
use store::{Poll, Store};
use table::Full;
use thread_selector::ThreadSelector;
pub use tree::Tree;
use work::WorkCounter;

use crate::base::error::Error;
use crate::base::geometry::Bounds;
use crate::base::leaf::Leaf;
use crate::base::quadtree::{BLOCK_LEVEL, Block, Quadtree};
use crate::kernel::InstructionSet;
use crate::platform::threads;
use crate::resources::Resources;
use crate::rule::Rule;

/// A root, centred on the origin, of at least this level: its quarters are leaves or nodes.
const MIN_LEVEL: u32 = BLOCK_LEVEL + 1;

pub struct HashLife<L = Block> {
    store: Store<L>,
    root: Id,
    level: u32,
    /// The rule that the results are for. `None` if nothing but the root's tree may be trusted.
    results_for: Option<Rule>,
    work: WorkCounter,
    selector: ThreadSelector,
    /// The whole limit, for messages, and the part of it that the store may take.
    limit: u64,
    share: u64,
    instructions: InstructionSet,
}

impl<L: Leaf> HashLife<L> {
    /// An engine that takes at most `share` bytes of the limit.
    pub fn new(share: u64, resources: &Resources) -> Result<Self, Error> {
        Self::blank(resources.memory(), share, resources.instructions)
    }

    fn blank(limit: u64, share: u64, instructions: InstructionSet) -> Result<Self, Error> {
        let store = Store::new(share).ok_or(Error::OutOfMemory { limit })?;
        let (work, results_for) = (WorkCounter::new(store.max_arena()), Some(Rule::LIFE));
        Ok(HashLife {
            store,
            root: EMPTY,
            level: MIN_LEVEL,
            results_for,
            work,
            selector: ThreadSelector::default(),
            limit,
            share,
            instructions,
        })
    }

    pub fn tree(&self) -> Tree<'_, L> {
        Tree { arena: &self.store.arena, root: self.root, level: self.level }
    }

    pub fn bytes(&self) -> u64 {
        self.store.bytes()
    }

    pub fn share(&self) -> u64 {
        self.share
    }

    /// The distinct squares in the store.
    pub fn squares(&self) -> usize {
        self.store.arena.nodes + self.store.arena.leaves
    }

    /// Forgets every result, and gives their memory back if the pattern can move within the limit.
    pub fn shrink(&mut self) {
        self.collect(Keep::Nothing, &mut || true);
        self.store.shrink((self.share + self.limit / 16).saturating_sub(self.bytes()));
    }

    /// The bounds of the live cells in `region`.
    pub fn bounds_within(&mut self, region: &Region) -> Result<Option<Bounds>, Error> {
        let mut inside = EMPTY;
        self.edit(|store, root, level| {
            [inside, _] = region::split(store, root, level, region)?;
            Ok((root, level))
        })?;
        Ok(Tree { root: inside, ..self.tree() }.bounds())
    }

    /// One leap, with as many attempts as it takes to make room.
    fn leap_with<'a>(
        &mut self,
        new_base: NewBase<'a, L>,
        exponent: u32,
        region: Option<&Region>,
        resources: &Resources,
        poll: Poll<'a>,
    ) -> Result<bool, Error> {
        let (threads, clock) = (threads::with_heaps(resources.threads()), resources.clock);
        let (base, unfinished) = (new_base(), Vec::new());
        let plan = &mut Plan { base, new_base, exponent, threads, clock, poll, unfinished };
        loop {
            if !self.prepare(plan.base.rule(), plan.poll) {
                return Ok(false);
            }
            plan.unfinished.clear();
            match self.try_leap(plan, region)? {
                Ok(()) => return Ok(true),
                Err(Interrupt::Stopped) => return Ok(false),
                Err(Interrupt::Full) if self.store.grow(plan.threads > 1) => continue,
                Err(Interrupt::Full) => {}
            }
            let full = self.store.arena.bytes();
            let keep = Keep::Work { unfinished: &plan.unfinished, now: self.work.now() };
            if !self.collect(keep, plan.poll) {
                return Ok(false);
            }
            let freed = full - self.store.arena.bytes();
            if plan.threads > 1 && freed < full / 4 {
                // Each thread has unfinished work to keep, so one may fit where several do not.
                plan.threads = 1;
            } else if freed < full / 16 {
                // With less than this freed, nearly all the time would go to collecting.
                return Err(Error::OutOfMemory { limit: self.limit });
            }
        }
    }

    /// Clears untrusted results away and brings the table up to date, unless `poll` says stop.
    fn prepare(&mut self, rule: Rule, poll: Poll<'_>) -> bool {
        if self.results_for != Some(rule) {
            if !self.collect(Keep::Nothing, poll) {
                return false;
            }
            self.results_for = Some(rule);
        }
        self.store.rebuild(poll)
    }

    fn collect(&mut self, keep: Keep<'_>, poll: Poll<'_>) -> bool {
        let outcome = collect::collect(&mut self.store, &mut self.root, keep, poll);
        if outcome.as_ref().is_err_and(|stopped| stopped.results_invalid) {
            self.results_for = None;
        }
        outcome.is_ok()
    }

    fn try_leap(
        &mut self,
        plan: &mut Plan<'_, L>,
        region: Option<&Region>,
    ) -> Result<Result<(), Interrupt>, Error> {
        let mut attempt = || -> Result<bool, Interrupt> {
            self.trim()?;
            // The result is the central half, so the pattern must start in the central quarter
            // and have too little time to leave it by more than an eighth.
            let level = (self.level + 2).max(plan.exponent + 3);
            if level > Quadtree::MAX_LEVEL {
                return Ok(false);
            }
            let [moving, still] = match region {
                Some(region) => region::split(&mut self.store, self.root, self.level, region)?,
                None => [self.root, EMPTY],
            };
            let moving = build::padded(&mut self.store, moving, level - self.level)?;
            let HashLife { store, work, selector, .. } = self;
            let moved = parallel::result(store, work, selector, plan, moving, level)?;
            let still = build::padded(&mut self.store, still, level - 1 - self.level)?;
            self.root = region::union(&mut self.store, moved, still, level - 1)?;
            self.level = level - 1;
            Ok(true)
        };
        match attempt() {
            Ok(false) => Err(TOO_WIDE),
            outcome => Ok(outcome.map(drop)),
        }
    }

    /// Drops empty borders from the root.
    fn trim(&mut self) -> Result<(), Full> {
        while self.level > MIN_LEVEL {
            let arena = &self.store.arena;
            let quarters = arena.node(self.root).children.map(|child| arena.node(child).children);
            let centre = [0, 1, 2, 3].map(|index| quarters[index][3 - index]);
            let occupied = |ids: &[Id]| ids.iter().filter(|&&id| id != EMPTY).count();
            if occupied(quarters.as_flattened()) > occupied(&centre) {
                break;
            }
            (self.root, self.level) = (self.store.join(centre)?, self.level - 1);
        }
        Ok(())
    }

    /// Replaces the root by what `build` makes of it, calling it again after making room.
    fn edit(
        &mut self,
        mut build: impl FnMut(&mut Store<L>, Id, u32) -> Result<(Id, u32), Full>,
    ) -> Result<(), Error> {
        let mut collected = false;
        loop {
            self.prepare(self.results_for.unwrap_or_default(), &mut || true);
            if let Ok(root) = build(&mut self.store, self.root, self.level) {
                (self.root, self.level) = root;
                return Ok(());
            }
            if !self.store.grow(false) {
                if core::mem::replace(&mut collected, true) {
                    return Err(Error::OutOfMemory { limit: self.limit });
                }
                self.collect(Keep::Nothing, &mut || true);
            }
        }
    }
}

pub const TOO_WIDE: Error = Error::TooLarge {
    limit: "the plane ends 2^1020 cells, or generations, from where a pattern starts",
};

impl<L: Leaf> Clone for HashLife<L> {
    /// Copies the pattern, and none of the results.
    fn clone(&self) -> Self {
        let copy = Self::blank(self.limit, self.share, self.instructions).and_then(|mut copy| {
            copy.edit(|store, _, _| Ok((load::copy(store, self.tree())?, self.level)))?;
            Ok(copy)
        });
        copy.expect("the system has memory for a copy")
    }
}
