//! The native half of `gliderun.settle` and `Universe.settle`.

use gliderun::analysis::{self, Fate};
use gliderun::{Resources, Size, Universe};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::arguments::{self, Integer};
use crate::document::Document;
use crate::errors::{of_universe, stopped_at};
use crate::signals::Signals;

/// Generation and population, then period, dx and dy if it settled, then the census if it has one.
type Figures = (Integer, Integer, Option<[Integer; 3]>, Option<Vec<(String, u64)>>);

fn figures(Fate { generation, population, cycle, .. }: Fate) -> Figures {
    let (rhythm, census) = cycle.map(|it| ([it.period, it.dx, it.dy], it.census)).unzip();
    let counts = census.flatten().map(|all| all.into_iter().map(|it| (it.apgcode, it.count)));
    let rhythm = rhythm.map(|rhythm| rhythm.map(Integer));
    (Integer(generation), Integer(population), rhythm, counts.map(Iterator::collect))
}

#[pyfunction]
pub fn settle_document(py: Python<'_>, document: &Document, max: Integer) -> PyResult<Figures> {
    let (max, mut signals) = (max.not_negative("max")?, Signals::new());
    let mut document = document.exclusive()?;
    let universe = document.universe_mut();
    let fate = py.detach(|| analysis::settle_while(universe, max, |_| signals.keep_going()));
    signals.outcome.map_err(|error| stopped_at(py, error, universe.generation().clone()))?;
    Ok(figures(fate.map_err(of_universe)?.expect("only a signal stops it")))
}

/// `bits` has each row in whole bytes, with the first cell in the lowest bit.
#[pyfunction]
pub fn settle_boards(
    py: Python<'_>,
    bits: &[u8],
    shape: [usize; 3],
    max: Integer,
    rule: &str,
    edge: &str,
    threads: Option<Integer>,
) -> PyResult<Vec<Figures>> {
    let (rule, edge) = (arguments::plain_rule(rule)?, arguments::edge(edge)?);
    let resources = Resources::default().with_threads(arguments::threads(threads)?);
    let (max, [count, height, width]) = (max.not_negative("max")?, shape);
    let row_bytes = width.div_ceil(8);
    if [count, height].into_iter().try_fold(row_bytes, usize::checked_mul) != Some(bits.len()) {
        return Err(PyValueError::new_err("the bits do not have the shape given"));
    }
    let make = |index: u64, resources: Resources| {
        let mut universe = match edge {
            Some(edge) => {
                Universe::bounded(Size::new(width as u64, height as u64), edge, resources)?
            }
            None => Universe::unbounded(resources),
        };
        universe.set_rule(rule)?;
        let board = &bits[index as usize * height * row_bytes..][..height * row_bytes];
        let (mut loader, mut words) = (universe.loader(), vec![0_u64; width.div_ceil(64)]);
        for (y, row) in (0..).zip(board.chunks(row_bytes.max(1))) {
            for (word, bytes) in words.iter_mut().zip(row.chunks(8)) {
                *word = bytes.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte));
            }
            loader.add_bits(0, y, &words)?;
        }
        loader.finish();
        Ok(universe)
    };
    let (mut fates, mut signals) = (Vec::new(), Signals::new());
    let receive = |fate: Option<Fate>| {
        fates.extend(fate.map(figures));
        signals.keep_going()
    };
    let outcome = py.detach(|| analysis::settle_each(count as u64, max, resources, make, receive));
    signals.outcome.and(outcome.map_err(of_universe)).map(|_| fates)
}
