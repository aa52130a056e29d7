//! The recursion: squares' central quarters, a power of two generations on.
//!
//! HashLife's time goes to cache misses in its table. One square offers five lookups at a time
//! at most, so the recursion takes a batch of squares of one level, and does each stage for all.
//!
//! Threads run the same recursion over one table. Each claims the nodes that it will compute, and
//! so hardly any result is computed twice. One that needs another's claim works for the others
//! meanwhile.

use std::thread;
use std::time::Duration;
use std::vec::Vec;

use super::attempt::Attempt;
use super::costs::Costs;
use super::node::{EMPTY, Id, Memo, block, sixteen};
use super::store::Poll;
use super::table::{Full, Places, Table};
use super::team::Team;
use super::work::WorkCounter;
use crate::base::bits;
use crate::base::leaf::Leaf;
use crate::rule::Rule;

/// A rule, as it acts on the smallest squares that have results.
pub trait BaseCase<L> {
    fn rule(&self) -> Rule;

    /// Whether the leap starts on a live background.
    fn starts_live(&self) -> bool {
        false
    }

    /// The central leaf of each 2x2 leaves, after `generations` up to half a leaf's side.
    fn centres(
        &mut self,
        table: &mut Table<'_, L>,
        squares: &[[Id; 4]],
        generations: u32,
        centres: &mut [Id],
    ) -> Result<(), Full>;
}

/// Why a leap unwound. Results stay in the store, so starting again soon reaches the same place.
pub enum Interrupt {
    Full,
    Stopped,
}

impl From<Full> for Interrupt {
    fn from(_: Full) -> Self {
        Interrupt::Full
    }
}

/// Added to a node's `leap`: the result starts from a live background. The second half of a leap
/// starts on the same background as the first, or has no generations.
const FROM_LIVE: u16 = 1 << 14;
/// Base cases take no advantage of a larger batch, and between batches work can be given away.
const BASE_BATCH: usize = 32;

/// How far ahead nodes' children are fetched.
const NODES_AHEAD: usize = 8;

/// The scratch space for a node above the base: five squares' quarters, their ids, and nine squares.
const RECURSION_IDS: usize = 5 * 4 + 5 + 9;

/// One thread's part in an attempt at a leap.
pub struct Leap<'a, 's, L> {
    table: &'a mut Table<'s, L>,
    attempt: &'a Attempt,
    /// The thread's number in the team.
    number: usize,
    work: WorkCounter,
    base: &'a mut dyn BaseCase<L>,
    background: u16,
    poll: Poll<'a>,
    /// The nodes whose results the calls under way have or want.
    unfinished: Vec<Id>,
    /// Lists to use again. With batches of a few squares, allocating took an eighth of the time.
    spare: Vec<Vec<Id>>,
    places: Places,
    /// The waits in a row that have brought neither work nor a result.
    vain_waits: u64,
    costs: Costs,
}

impl<'a, 's, L: Leaf> Leap<'a, 's, L> {
    pub fn new(
        table: &'a mut Table<'s, L>,
        attempt: &'a Attempt,
        number: usize,
        work: WorkCounter,
        base: &'a mut dyn BaseCase<L>,
        poll: Poll<'a>,
    ) -> Self {
        let background = if base.starts_live() { FROM_LIVE } else { 0 };
        let (unfinished, spare) = (Vec::new(), Vec::new());
        Leap {
            table,
            attempt,
            number,
            work,
            base,
            background,
            poll,
            unfinished,
            spare,
            places: Places::default(),
            vain_waits: 0,
            costs: Costs::default(),
        }
    }

    /// The work done, and the nodes that are unfinished.
    pub fn finish(self) -> (WorkCounter, Vec<Id>) {
        (self.work, self.unfinished)
    }

    /// For a thread that has been stopped, and will go on with other work.
    pub fn forget_unfinished(&mut self) {
        self.unfinished.clear();
    }

    /// What the memo of a node of `level` has as its `leap` when its result is known.
    #[inline]
    fn leap_at(&self, level: u32) -> u16 {
        self.attempt.exponent.min(level - 2) as u16 + 1 + self.background
    }

    /// Replaces each node by its centre, after the leap or after `2^(level - 2)` generations if
    /// those are fewer.
    pub fn results(&mut self, ids: &mut [Id], level: u32) -> Result<(), Interrupt> {
        let (leap, now) = (self.leap_at(level), self.work.now());
        self.unfinished.extend_from_slice(ids);
        // The places of the nodes that have no result, or one that was last wanted long ago.
        let (mut list, mut missing, nodes) = (self.list(2 * ids.len()), 0, self.table.nodes());
        let (places, claimed) = list.split_at_mut(ids.len());
        let mut count = 0;
        for (number, group) in ids.chunks_mut(64).enumerate() {
            for index in bits::ones(nodes.replace_known(group, leap, now)) {
                (places[missing], claimed[count]) = ((64 * number + index) as u32, group[index]);
                missing += 1;
                count += usize::from(nodes.claim(group[index], leap, now));
            }
        }
        self.compute_all(&claimed[..count], level)?;
        for index in 0..missing {
            let place = places[index] as usize;
            let mut memo = nodes.memo(ids[place]);
            while memo.leap != leap {
                self.wait_or_take_over(ids, &places[index..missing], level)?;
                memo = nodes.memo(ids[place]);
            }
            ids[place] = memo.result;
        }
        self.spare.push(list);
        Ok(())
    }

    /// Waits a while for the node at the first of `places`. If its claim has been given up, computes
    /// it and the others like it.
    #[cold]
    fn wait_or_take_over(
        &mut self,
        ids: &[Id],
        places: &[u32],
        level: u32,
    ) -> Result<(), Interrupt> {
        let (nodes, leap, now) = (self.table.nodes(), self.leap_at(level), self.work.now());
        let wanted = places.iter().map(|&place| ids[place as usize]);
        let first = ids[places[0] as usize];
        if nodes.is_claimed(first) {
            self.work_or_wait(level, &move || !nodes.is_claimed(first))
        } else if nodes.memo(first).leap != leap {
            let claimed = Vec::from_iter(wanted.filter(|&id| nodes.claim(id, leap, now)));
            self.compute_all(&claimed, level)
        } else {
            Ok(())
        }
    }

    /// Computes what another thread gives this one, up to `level`, or waits a short while or until
    /// `is_done`.
    #[cold]
    pub fn work_or_wait(
        &mut self,
        level: u32,
        is_done: &dyn Fn() -> bool,
    ) -> Result<(), Interrupt> {
        let team = self.attempt.team.get().expect("only another thread leaves a claim unfinished");
        let mut ids = self.list(0);
        if let Some(level) = team.take(self.number, level, is_done, &mut ids) {
            self.compute_all(&ids, level)?;
            self.vain_waits = 0;
        } else if is_done() {
            self.vain_waits = 0;
        } else {
            self.check()?;
            self.vain_waits += 1;
            // The thread that is waited for may need this core.
            if self.vain_waits < 64 {
                thread::yield_now();
            } else {
                self.attempt.sleep(Duration::from_micros(100));
            }
        }
        self.spare.push(ids);
        Ok(())
    }

    /// Reports the work done, and fails if the attempt is to end.
    #[cold]
    fn check(&mut self) -> Result<(), Interrupt> {
        self.work.report(&self.attempt.computed);
        if !(self.poll)() {
            return Err(Interrupt::Stopped);
        }
        let team = self.attempt.team.get();
        self.table.is_shared = team.is_some_and(|team| !team.all_helpers_rest());
        // A helper ends the attempt only for more room.
        if team.is_some_and(Team::is_over) { Err(Interrupt::Full) } else { Ok(()) }
    }

    /// Computes the results of claimed nodes, or gives the claims to other threads, or gives them up.
    #[inline]
    fn compute_all(&mut self, mut ids: &[Id], level: u32) -> Result<(), Interrupt> {
        let is_base = level == L::LEVEL + 1;
        let batch = self.attempt.batch.min(if is_base { BASE_BATCH } else { usize::MAX });
        while !ids.is_empty() {
            if let Some(team) = self.attempt.team.get()
                && self.costs.repays_handing_over(ids.len() / 2, level)
            {
                ids = team.give(self.number, ids, level);
            }
            let (batch, rest) = ids.split_at(batch.min(ids.len()));
            let before = self.costs.spent();
            let outcome = self.compute(batch, level);
            self.costs.record(before, batch.len(), level, is_base);
            if let Err(interrupt) = outcome {
                let none = Memo { result: EMPTY, leap: 0, used: self.work.now() };
                ids.iter().for_each(|&id| self.table.nodes().set_memo(id, none));
                return Err(interrupt);
            }
            ids = rest;
        }
        Ok(())
    }

    /// A list of at least `length` ids that mean nothing yet.
    #[inline]
    fn list(&mut self, length: usize) -> Vec<Id> {
        let mut list = self.spare.pop().unwrap_or_default();
        if list.len() < length {
            list.resize(length, EMPTY);
        }
        list
    }

    fn compute(&mut self, ids: &[Id], level: u32) -> Result<(), Interrupt> {
        if self.work.add(ids.len()) {
            self.check()?;
        }
        let (count, nodes) = (ids.len(), self.table.nodes());
        let is_base = level == L::LEVEL + 1;
        let mut list = self.list(if is_base { 5 } else { 5 + RECURSION_IDS } * count);
        let (results, rest) = list.split_at_mut(count);
        let (quarters, rest) = rest.split_at_mut(4 * count);
        let squares = quarters.as_chunks_mut().0;
        for (square, &id) in squares.iter_mut().zip(ids) {
            *square = nodes.children(id);
        }
        if is_base {
            let generations = 1 << self.attempt.exponent.min(level - 2);
            self.base.centres(self.table, squares, generations, results)?;
        } else {
            let height = self.unfinished.len();
            self.recurse(squares, level, rest)?;
            self.table.join_all(squares, results, &mut self.places)?;
            // No sooner: a collection for that join must keep its parts, or it may recur for ever.
            self.unfinished.truncate(height);
        }
        let (leap, used) = (self.leap_at(level), self.work.now());
        for (&id, &result) in ids.iter().zip(&*results) {
            nodes.set_memo(id, Memo { result, leap, used });
        }
        self.spare.push(list);
        Ok(())
    }

    /// Replaces each square's quarters by those of its result.
    fn recurse(
        &mut self,
        squares: &mut [[Id; 4]],
        level: u32,
        scratch: &mut [Id],
    ) -> Result<(), Interrupt> {
        let (count, nodes) = (squares.len(), self.table.nodes());
        let (parts, rest) = scratch[..RECURSION_IDS * count].split_at_mut(20 * count);
        let (fives, nines) = rest.split_at_mut(5 * count);
        // Nine overlapping squares of half the size: the children, and five between them.
        let between = parts.as_chunks_mut().0;
        squares.iter().take(NODES_AHEAD).flatten().for_each(|&id| nodes.prefetch(id));
        for (index, (five, square)) in
            between.as_chunks_mut().0.iter_mut().zip(&*squares).enumerate()
        {
            squares
                .get(index + NODES_AHEAD)
                .into_iter()
                .flatten()
                .for_each(|&id| nodes.prefetch(id));
            let children = |index: usize| nodes.children(square[index]);
            let grid = sixteen([children(0), children(1), children(2), children(3)]);
            let part = |x, y| block(&grid, 4, x, y);
            *five = [part(1, 0), part(0, 1), part(1, 1), part(2, 1), part(1, 2)];
        }
        self.table.join_all(between, fives, &mut self.places)?;
        // Neighbours stay together, so that the halves of a batch have few squares in common.
        let sources = squares.iter().zip(fives.as_chunks().0);
        for (nine, (&[nw, ne, sw, se], &[n, w, c, e, s])) in
            nines.as_chunks_mut().0.iter_mut().zip(sources)
        {
            *nine = [nw, n, ne, w, c, e, sw, s, se];
        }
        self.results(nines, level - 1)?;

        let fours = &mut between[..4 * count];
        for (four, &[nw, n, ne, w, c, e, sw, s, se]) in
            fours.as_chunks_mut().0.iter_mut().zip(nines.as_chunks().0)
        {
            *four = [[nw, n, w, c], [n, ne, c, e], [w, c, sw, s], [c, e, s, se]];
        }
        let centres = squares.as_flattened_mut();
        if self.attempt.exponent >= level - 2 {
            self.table.join_all(fours, centres, &mut self.places)?;
            self.results(centres, level - 1)?;
        } else if level - 2 == L::LEVEL {
            self.base.centres(self.table, fours, 0, centres)?;
        } else {
            for four in &mut *fours {
                for (index, id) in four.iter_mut().enumerate() {
                    *id = nodes.children(*id)[3 - index];
                }
            }
            self.table.join_all(fours, centres, &mut self.places)?;
        }
        Ok(())
    }
}
