//! Python arguments as the engine's values.

use gliderun::{BigInt, Edge, Engine, Rule};
use gliderun_formats::RuleSpec;
use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyBytes, PyInt};

use crate::errors;

/// A Python integer of any size, or whatever else has `__index__`.
pub struct Integer(pub BigInt);

impl Integer {
    /// The value of the argument `name`, which counts something without limit.
    pub fn not_negative(self, name: &str) -> PyResult<BigInt> {
        if self.0.is_negative() {
            return Err(PyValueError::new_err(format!("{name} must be 0 or more, not {}", self.0)));
        }
        Ok(self.0)
    }

    /// The value of the argument `name`, which counts something.
    pub fn count(self, name: &str) -> PyResult<u64> {
        let count = self.not_negative(name)?;
        let too_large = || format!("{name} must be less than 2**64, not {count}");
        count.to_u64().ok_or_else(|| PyValueError::new_err(too_large()))
    }
}

impl FromPyObject<'_, '_> for Integer {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let py = value.py();
        match value.extract::<i64>() {
            Ok(small) => Ok(Integer(small.into())),
            Err(error) if error.is_instance_of::<PyOverflowError>(py) => {
                let value = value.call_method0("__index__")?;
                let length = value.call_method0("bit_length")?.extract::<usize>()? / 8 + 1;
                let signed = [("signed", true)].into_py_dict(py)?;
                let bytes = value.call_method("to_bytes", (length, "little"), Some(&signed))?;
                Ok(Integer(BigInt::from_le_bytes(bytes.extract()?)))
            }
            Err(error) => Err(error),
        }
    }
}

impl<'py> IntoPyObject<'py> for Integer {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        if let Some(small) = self.0.to_i64() {
            return Ok(PyInt::new(py, small).into_any());
        }
        let bytes = PyBytes::new(py, &self.0.to_le_bytes());
        let signed = [("signed", true)].into_py_dict(py)?;
        py.get_type::<PyInt>().call_method("from_bytes", (bytes, "little"), Some(&signed))
    }
}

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
    let is = |known: &str| name.eq_ignore_ascii_case(known);
    if is("none") { Ok(None) } else { edge_among(name, "'dead', 'wrap' or 'none'").map(Some) }
}

pub fn bounded_edge(name: &str) -> PyResult<Edge> {
    edge_among(name, "'dead' or 'wrap' (only a Universe can be unbounded)")
}

fn edge_among(name: &str, choices: &str) -> PyResult<Edge> {
    let edges = [("dead", Edge::Dead), ("wrap", Edge::Wrap), ("torus", Edge::Wrap)];
    let found = edges.into_iter().find(|(known, _)| name.eq_ignore_ascii_case(known));
    found.map(|(_, edge)| edge).ok_or_else(|| not_among("edge", choices, name))
}

pub fn engine(name: &str) -> PyResult<Engine> {
    let engines = [Engine::Auto, Engine::Dense, Engine::Sparse, Engine::HashLife];
    let found = engines.into_iter().find(|engine| name.eq_ignore_ascii_case(&engine.to_string()));
    found.ok_or_else(|| not_among("engine", "'auto', 'dense', 'sparse' or 'hashlife'", name))
}

fn not_among(argument: &str, choices: &str, given: &str) -> PyErr {
    PyValueError::new_err(format!("{argument} must be {choices}, not '{given}'"))
}

/// The error for `value`, which is described as `what` and should be `wanted`.
pub fn wrong_type(what: &str, wanted: &str, value: &Bound<'_, PyAny>) -> PyErr {
    match value.get_type().name() {
        Ok(name) => PyTypeError::new_err(format!("{what} must be {wanted}, not {name}")),
        Err(error) => error,
    }
}
