//! `gliderun.step`.

use std::time::Duration;

use numpy::PyUntypedArray;
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::errors::{stopped_at, wrong_type};
use crate::integer::Integer;
use crate::round::{Outcome, Round};
use crate::rule_and_grid::RuleAndGrid;
use crate::{arguments, array, lists};

/// Advance a board of 0s and 1s in place, and return None.
///
/// One call for many generations is far faster than many calls.
///
/// Args:
///     board: A writable 2-D NumPy array of bools, integers or floats, or a list of lists.
///         With three dimensions it is a batch: board[0], board[1], ... are independent.
///     generations: How far to advance. With 0, the board is only checked.
///     rule: Any two-state rule or its name, such as "B36/S23", "B2/S34H" or "tlife". A grid
///         suffix, as in "B3/S23:T40+5,30", must have the board's width and height.
///     edge: "dead" for dead cells outside the board, "wrap" for a torus, "wrap-x" or "wrap-y"
///         for a cylinder, "klein", "cross" or "sphere". By default the suffix's, else "dead".
///     threads: The most threads to use; by default one for each core.
///
/// Raises:
///     ValueError, TypeError: Bad input, which the message names. The board is unchanged.
///     Interrupted: Ctrl-C. The board has advanced by the exception's `generation`.
///
/// Example:
///     >>> board = [[0, 0, 0], [1, 1, 1], [0, 0, 0]]
///     >>> gliderun.step(board)
///     >>> board
///     [[0, 1, 0], [0, 1, 0], [0, 1, 0]]
#[pyfunction]
#[pyo3(
    signature = (board, generations = Integer(1.into()), *, rule = None, edge = None, threads = None),
    text_signature = "(board, generations=1, *, rule='B3/S23', edge='dead', threads=None)"
)]
pub fn step(
    board: &Bound<'_, PyAny>,
    generations: Integer,
    rule: Option<&str>,
    edge: Option<&str>,
    threads: Option<Integer>,
) -> PyResult<()> {
    let py = board.py();
    let generations = generations.count("generations")?;
    let (rule_and_grid, threads) = (RuleAndGrid::new(rule, edge)?, arguments::threads(threads)?);

    let mut done = 0;
    let mut run = || loop {
        let outcome = step_round(board, Round::new(rule_and_grid, threads, generations - done))?;
        match outcome {
            Outcome::Advanced(count) => done += count,
            Outcome::Stopped(count, error) => {
                done += count;
                return Err(error);
            }
            Outcome::Busy => py.detach(|| std::thread::sleep(Duration::from_millis(1))),
        }
        // After the last round too, or a late Ctrl-C would not say how far the board got.
        py.check_signals()?;
        if done == generations && matches!(outcome, Outcome::Advanced(_)) {
            return Ok(());
        }
    };
    run().map_err(|error| stopped_at(py, error, done.into()))
}

fn step_round(board: &Bound<'_, PyAny>, round: Round) -> PyResult<Outcome> {
    if let Ok(array) = board.cast::<PyUntypedArray>() {
        array::step(array, round)
    } else if let Ok(list) = board.cast::<PyList>() {
        lists::step(list, round)
    } else {
        Err(wrong_type("a board to step in place", "a NumPy array or a list of lists", board))
    }
}
