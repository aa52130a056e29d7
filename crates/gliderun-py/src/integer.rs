//! Python's integers as the engine's.

use gliderun::BigInt;
use pyo3::exceptions::{PyOverflowError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyBytes, PyInt};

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
