//! Large buffers that raise `MemoryError` where Rust would abort, as under `ulimit -v`.

use std::io;

use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

pub fn with_capacity<T>(count: usize) -> PyResult<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(count).map_err(|_| {
        PyMemoryError::new_err(format!("cannot allocate {} bytes", count * size_of::<T>()))
    })?;
    Ok(items)
}

/// Collects what a writer writes.
#[derive(Default)]
pub struct Output(Vec<u8>);

impl Output {
    pub fn to_bytes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        PyBytes::new_with(py, self.0.len(), |bytes| {
            bytes.copy_from_slice(&self.0);
            Ok(())
        })
    }
}

impl io::Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.try_reserve(bytes.len())?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
