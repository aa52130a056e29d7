//! Advancing a woven board: how many threads, and how many generations to a pass.

use std::vec::Vec;

use rayon::prelude::*;

use super::layout::Layout;
use super::share::{Advance, PostEdges, SealAll, Share};
use super::woven::{Woven, blank_line};
use crate::platform::threads::Workers;
use crate::rule::Rule;

/// What a core is assumed to keep close at hand, in bytes. Lower than most caches are, since
/// guessing low costs little.
const FIRST_LEVEL: usize = 30 << 10;
const SECOND_LEVEL: usize = 512 << 10;
const LAST_LEVEL: usize = 8 << 20;

/// The least work for a thread, in vectors: in one generation, and in the whole call.
const MIN_SHARE: usize = 2048;
const MIN_SHARE_WORK: u64 = 100_000;

/// The time to start a pass on all threads, in vectors stepped.
const MEETING_COST: f64 = 4000.0;

fn useful_threads(layout: &Layout, generations: u64, threads: impl FnOnce() -> usize) -> usize {
    let vectors = layout.segments.length * layout.bands.length;
    let by_work = generations.saturating_mul(vectors as u64) / MIN_SHARE_WORK;
    let useful = by_work.min((vectors / MIN_SHARE).min(layout.bands.length / 8) as u64) as usize;
    if useful > 1 { useful.min(threads()) } else { 1 }
}

/// The generations in a pass. Each adds a line of work at the seams, but spreads the cost of
/// fetching the lines and of meeting the other threads.
pub fn depth(layout: &Layout, threads: usize) -> usize {
    let lines = layout.bands.length / threads;
    let fetch_cost = match lines * layout.line_bytes() {
        bytes if bytes <= 2 * FIRST_LEVEL => 0.0,
        bytes if bytes <= SECOND_LEVEL => 0.1,
        bytes if bytes * threads <= LAST_LEVEL => 0.25,
        _ => 2.0,
    };
    let meeting = if threads > 1 { MEETING_COST / layout.segments.length as f64 } else { 0.0 };
    let best = (fetch_cost * lines as f64 + meeting).sqrt() as usize;
    best.min(SECOND_LEVEL / (2 * layout.line_bytes())).min(lines / 4).max(1)
}

pub fn advance(board: &mut Woven, rule: Rule, generations: u64, threads: impl FnOnce() -> usize) {
    let Woven { layout, instructions, lines, spare_lines, sealed } = board;
    let (layout, instructions) = (&*layout, *instructions);
    if !core::mem::replace(sealed, true) {
        instructions.run(SealAll(layout, lines));
    }
    let threads = useful_threads(layout, generations, threads);
    let workers = (threads > 1).then(|| Workers::new(threads)).flatten();
    let threads = if workers.is_some() { threads } else { 1 };
    let depth = generations.min(depth(layout, threads) as u64) as usize;
    let block = (FIRST_LEVEL / layout.line_bytes()).saturating_sub(2).max(4);
    let block = if depth == 1 { usize::MAX / 2 } else { block };

    let total = lines.len();
    let mut own_lines = lines.drain(..);
    let mut spare = || spare_lines.pop().unwrap_or_else(|| blank_line(layout));
    let mut shares: Vec<Share> = (0..threads)
        .map(|index| {
            let (first, end) = (total * index / threads, total * (index + 1) / threads);
            let mut lines = Vec::with_capacity(end - first + 2 * depth);
            lines.extend((0..depth).map(|_| spare()));
            lines.extend(own_lines.by_ref().take(end - first));
            lines.extend((0..depth).map(|_| spare()));
            Share { lines, depth, first }
        })
        .collect();
    drop(own_lines);

    for share in &mut shares {
        instructions.run(PostEdges(layout, share));
    }
    let advance = |share: &mut Share, generations: u64| {
        instructions.run_rule(rule, Advance { layout, share, generations, block });
    };
    match workers {
        Some(workers) => workers.run(|| {
            for done in (0..generations).step_by(depth) {
                Share::exchange_edges(&mut shares);
                let count = (generations - done).min(depth as u64);
                shares.par_iter_mut().for_each(|share| advance(share, count));
            }
        }),
        None => {
            Share::exchange_edges(&mut shares);
            advance(&mut shares[0], generations);
        }
    }

    for Share { lines: mut share, .. } in shares {
        spare_lines.extend(share.drain(share.len() - depth..));
        lines.extend(share.drain(depth..));
        spare_lines.append(&mut share);
    }
}
