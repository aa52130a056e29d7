//! Python arguments as the engine's values.

use gliderun::{Edge, Engine, Rule};
use gliderun_formats::RuleSpec;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::errors;
use crate::integer::Integer;

/// The engine takes 0 for every core.
pub fn threads(threads: Option<Integer>) -> PyResult<usize> {
    let count = threads.map_or(Ok(0), |threads| threads.count("threads"))?;
    Ok(count.try_into().unwrap_or(usize::MAX))
}

/// A rule for a board whose size and edge are settled already.
pub fn plain_rule(text: &str) -> PyResult<Rule> {
    text.parse().or_else(|_| {
        let spec: RuleSpec = text.parse().map_err(errors::of_format)?;
        if spec.has_grid() {
            return Err(PyValueError::new_err(format!(
                "rule '{text}' has a grid suffix, but the board has its own size: \
                 pass rule='{}' and edge='dead' or 'wrap'",
                spec.rule()
            )));
        }
        Ok(spec.rule())
    })
}

/// `None` is the unbounded plane.
pub fn edge(name: &str) -> PyResult<Option<Edge>> {
    if name.eq_ignore_ascii_case("none") {
        return Ok(None);
    }
    name.parse().map(Some).map_err(|_| not_among("edge", "'dead', 'wrap' or 'none'", name))
}

pub fn bounded_edge(name: &str) -> PyResult<Edge> {
    let choices = "'dead' or 'wrap' (only a Universe can be unbounded)";
    name.parse().map_err(|_| not_among("edge", choices, name))
}

pub fn engine(name: &str) -> PyResult<Engine> {
    name.parse().map_err(|_| not_among("engine", "'auto', 'dense', 'sparse' or 'hashlife'", name))
}

fn not_among(argument: &str, choices: &str, given: &str) -> PyErr {
    PyValueError::new_err(format!("{argument} must be {choices}, not '{given}'"))
}
