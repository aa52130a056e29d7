//! A pass on several threads, each with one band of rows.

use std::vec;
use std::vec::Vec;

use bytemuck::cast_slice_mut;
use rayon::prelude::*;

use super::blocks::Pass;
use crate::matrix::grid::{Grid, Invalid};
use crate::matrix::plan::Plan;
use crate::matrix::scratch;
use crate::platform::threads::Workers;

pub fn run(
    grid: &mut Grid<'_>,
    pass: &Pass<'_>,
    plan: &Plan,
    workers: &Workers,
    band_height: usize,
) -> Result<(), Invalid> {
    let (height, edge_words) = (grid.height, 2 * pass.depth * pass.shape.stride());
    let mut edges = vec![0; height.div_ceil(band_height) * edge_words];
    let outsides = (0..height).step_by(band_height).zip(edges.chunks_mut(edge_words));
    let outsides = outsides.map(|(top, space)| {
        pass.read_outside(grid, &plan.topology, top..height.min(top + band_height), space)
    });
    let outsides = outsides.collect::<Result<Vec<_>, _>>()?;
    let words = Pass::space(&pass.shape);
    grid.with_bands(band_height, |mut bands| {
        workers.run(|| {
            let runs = bands.par_iter_mut().zip(outsides).map(|(band, outside)| {
                scratch::with(words, |space| pass.run(band, outside, cast_slice_mut(space)))
            });
            let outcomes: Vec<_> = runs.collect();
            let outcome = outcomes.iter().copied().collect::<Result<(), _>>();
            if pass.is_unchecked {
                bands.par_iter_mut().zip(&outcomes).filter(|(_, own)| own.is_ok()).for_each(
                    |(band, _)| {
                        scratch::with(words, |space| {
                            pass.finish(band, band.height, outcome.is_ok(), cast_slice_mut(space))
                        });
                    },
                );
            }
            outcome
        })
    })
}
