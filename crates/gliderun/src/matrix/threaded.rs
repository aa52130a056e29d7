//! Matrices wider than 64 cells, as one band of rows for each thread.

use std::vec::Vec;

use rayon::prelude::*;

use super::packed::Planes;
use super::plan::{KeepGoing, Plan};
use super::rows::Grid;
use super::strips::{self, Beyond};
use super::wide::Packed;
use super::{MatrixError, narrow};
use crate::platform::threads::Workers;

/// Low bands would spend most of their time on their neighbours' rows.
const MIN_BAND_HEIGHT: usize = 64;
/// The least work that pays for waking a thread, in cells converted.
const MIN_BAND_WORK: u64 = 1 << 21;

/// How many of `threads` a matrix can keep busy.
pub fn useful_threads(grid: &Grid<'_>, plan: &Plan, threads: usize) -> usize {
    let cells = grid.width as u64 * grid.height as u64;
    // Converting a cell costs as much as 16 generations, and threads meet after at most 24.
    let by_work = cells.saturating_mul(1 + plan.generations.min(48) / 16) / MIN_BAND_WORK;
    match grid.width > narrow::MAX_WIDTH {
        true => threads.min(grid.height / MIN_BAND_HEIGHT).min(by_work as usize),
        false => 1,
    }
}

pub fn run(
    grid: Grid<'_>,
    plan: &Plan,
    threads: usize,
    workers: &Workers,
    keep_going: KeepGoing<'_>,
) -> Result<u64, MatrixError> {
    let band_height = grid.height.div_ceil(threads);
    grid.with_bands(band_height, |grids| run_bands(grids, plan, workers, keep_going))
}

fn run_bands(
    grids: Vec<Grid<'_>>,
    plan: &Plan,
    workers: &Workers,
    keep_going: KeepGoing<'_>,
) -> Result<u64, MatrixError> {
    let (width, band_height) = (grids[0].width, grids[0].height);
    let lowest = grids.last().map_or(1, |grid| grid.height);
    let depth = strips::depth(band_height).min(lowest);

    let pack =
        |(index, grid)| Packed::new(grid, plan, depth).map_err(|e| e.below(index * band_height));
    // Every band is tried, so that the error is the first in reading order.
    let results: Vec<_> = workers.run(|| grids.into_par_iter().enumerate().map(pack).collect());
    let mut bands = results.into_iter().collect::<Result<Vec<_>, _>>()?;

    let done = plan.in_slices(width * band_height, depth as u64, keep_going, |count| {
        workers.run(|| {
            for done in (0..count).step_by(depth) {
                pass(&mut bands, plan, depth.min((count - done) as usize));
            }
        });
    });
    workers.run(|| bands.into_par_iter().for_each(drop));
    Ok(done)
}

fn pass(bands: &mut [Packed<'_, '_>], plan: &Plan, depth: usize) {
    let count = bands.len();
    let edges: Vec<[Vec<u8>; 2]> =
        bands.iter_mut().map(|band| edge_rows(band, plan, depth)).collect();
    bands.par_iter_mut().enumerate().for_each(|(index, band)| {
        let neighbour = |at_edge: bool, index: usize, side: usize| match at_edge && !plan.wraps() {
            true => Beyond::Dead,
            false => Beyond::Rows(&edges[index % count][side]),
        };
        let beyond = [
            neighbour(index == 0, index + count - 1, 1),
            neighbour(index == count - 1, index + 1, 0),
        ];
        band.pass(beyond, depth);
    });
}

/// Copies of the planes of a band's top and bottom `depth` rows, the outermost first.
fn edge_rows(band: &mut Packed<'_, '_>, plan: &Plan, depth: usize) -> [Vec<u8>; 2] {
    let planes = Planes::new(&band.grid, plan);
    [false, true].map(|bottom| {
        let mut copy = Vec::with_capacity(depth * planes.length);
        for distance in 0..depth {
            let y = if bottom { band.grid.height - 1 - distance } else { distance };
            let row = band.grid.rows.row(y);
            copy.extend_from_slice(&row[planes.start(y, band.plane)..][..planes.length]);
        }
        copy
    })
}
