//! Advancing a board as one share for each thread.

use core::ops::Range;
use std::vec;
use std::vec::Vec;

use rayon::prelude::*;

use super::halo::{CopyEdge, Line, Way};
use super::layout::{Layout, Tiling};
use super::share::Share;
use crate::kernel::Aligned;
use crate::platform::threads::Workers;
use crate::rule::Rule;

type LentShare<'a, 'l> = Share<'a, &'a mut [Line<'l>]>;

/// Copies of the lines that a share's neighbours need: those that go up, and those that go down.
type Outbox = [Vec<Aligned>; 2];

/// As many of `threads` as a run can keep busy, if that is more than one.
pub fn workers(
    tiling: &Tiling,
    generations: u64,
    threads: impl FnOnce() -> usize,
) -> Option<Workers> {
    /// The least work for a thread, in vectors: in one generation, and in the whole call.
    const MIN_SHARE: usize = 2048;
    const MIN_SHARE_WORK: u64 = 100_000;
    let vectors = tiling.segments.length * tiling.bands.length;
    let by_work = generations.saturating_mul(vectors as u64) / MIN_SHARE_WORK;
    let useful = by_work.min((vectors / MIN_SHARE).min(tiling.bands.length / 8) as u64) as usize;
    let threads = if useful > 1 { useful.min(threads()) } else { 1 };
    (threads > 1).then(|| Workers::new(threads)).flatten()
}

/// The lines of each share.
pub fn own_lines(
    tiling: &Tiling,
    shares: usize,
) -> impl DoubleEndedIterator<Item = Range<usize>> + use<> {
    let total = tiling.bands.length;
    (0..shares).map(move |share| total * share / shares..total * (share + 1) / shares)
}

/// Advances a board whose `slots` are those of one [`Share`] after another: one for each of
/// `workers`, or one alone. Each share's slots end up rotated by `generations`.
pub fn advance(
    layout: &Layout,
    rule: Rule,
    mut slots: &mut [Line],
    depth: usize,
    workers: Option<&Workers>,
    generations: u64,
) {
    let Some(workers) = workers else {
        return Share { layout, rule, slots, depth, first: 0 }.advance_alone(generations);
    };
    let shares = own_lines(&layout.tiling, workers.count()).map(|own| {
        let slots = slots.split_off_mut(..own.len() + 2 * depth).expect("each share has its slots");
        Share { layout, rule, slots, depth, first: own.start }
    });
    let mut shares: Vec<_> = shares.collect();
    workers.run(|| advance_shares(&mut shares, generations));
}

fn advance_shares(shares: &mut [LentShare], generations: u64) {
    let (count, depth) = (shares.len(), shares[0].depth);
    let edge = vec![Aligned::ZERO; depth * shares[0].layout.tiling.line_length()];
    // Two sets, because one share may finish a pass before its neighbour has begun it.
    let mut filled = vec![[edge.clone(), edge]; count];
    let mut filling = filled.clone();
    shares.par_iter_mut().zip(&mut filled).for_each(|(share, outbox)| send(share, outbox));
    for done in (0..generations).step_by(depth) {
        shares.par_iter_mut().zip(&mut filling).enumerate().for_each(|(index, (share, outbox))| {
            let (above, below) = ((index + count - 1) % count, (index + 1) % count);
            receive(share, [&filled[above][1], &filled[below][0]]);
            share.pass((generations - done).min(depth as u64) as usize);
            send(share, outbox);
        });
        core::mem::swap(&mut filled, &mut filling);
    }
}

fn send(share: &LentShare, outbox: &mut Outbox) {
    let layout = share.layout;
    let is_last = share.first + share.own().len() == layout.tiling.bands.length;
    let ways = [(Way::Up, share.first == 0), (Way::Down, is_last)];
    for ((way, changes_band), copies) in ways.into_iter().zip(outbox) {
        let to = &mut copies.chunks_mut(layout.tiling.line_length()).collect::<Vec<_>>();
        let from = &share.slots[share.outermost(way, share.depth)];
        layout.instructions.run(CopyEdge { layout, way, changes_band, from, to });
    }
}

fn receive(share: &mut LentShare, above_and_below: [&[Aligned]; 2]) {
    for (first, copies) in [0, share.own().end].into_iter().zip(above_and_below) {
        let copies = copies.chunks(share.layout.tiling.line_length());
        share.slots[first..].iter_mut().zip(copies).for_each(|(to, from)| to.copy_from_slice(from));
    }
}
