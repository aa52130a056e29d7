//! Lists of lists, stepped by way of a copy. Every list and every cell's type is kept.

use std::collections::HashMap;

use gliderun::Flat;
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyInt, PyList, PyType};

use crate::allocation;
use crate::claim::Claim;
use crate::errors::wrong_type;
use crate::round::{Outcome, Round};

/// The rough cost of reading and writing a cell, which sets the length of a round.
const PICOSECONDS_PER_CELL: u64 = 20_000;

pub fn step(board: &Bound<'_, PyList>, round: Round) -> PyResult<Outcome> {
    let address = board.as_ptr().addr();
    let Some(_claim) = Claim::new(address..address + 1) else { return Ok(Outcome::Busy) };
    let lists = Lists::new(board)?;
    round.rule_and_grid.check_size(lists.width, lists.height)?;
    let mut numbers = Numbers::default();
    let before = lists.read(&mut numbers)?;
    if before.is_empty() {
        return Ok(Outcome::Advanced(round.generations));
    }
    let mut after = allocation::with_capacity(before.len())?;
    after.extend_from_slice(&before);
    let round = round.long_enough_for(after.len(), PICOSECONDS_PER_CELL);
    let (mut cells, height) = (Flat::new(&mut after, lists.width), lists.height);
    let done = round.detach(board.py(), before.len(), || round.run(&mut cells, height));
    let Ok(done) = done else { unreachable!("the copy holds only 0 and 1") };
    lists.write(&before, &after, &numbers)?;
    Ok(Outcome::Advanced(done))
}

/// The rows of a board or a batch: distinct lists of one length.
struct Lists<'py> {
    rows: Vec<Bound<'py, PyList>>,
    width: usize,
    height: usize,
    is_batch: bool,
}

impl<'py> Lists<'py> {
    fn new(outer: &Bound<'py, PyList>) -> PyResult<Self> {
        let first_of = |list: &Bound<'py, PyList>| list.iter().next();
        let first_list_of = |list: &Bound<'py, PyList>| first_of(list)?.cast_into::<PyList>().ok();
        let first = first_list_of(outer);
        let (is_batch, first_board, first_row) = match first.as_ref().and_then(first_list_of) {
            Some(row) => (true, first, Some(row)),
            None => (false, Some(outer.clone()), first),
        };
        let [height, width] = [first_board, first_row].map(|list| list.map_or(0, |l| l.len()));
        let mut lists = Lists { rows: Vec::new(), width, height, is_batch };
        if is_batch {
            for (index, board) in outer.iter().enumerate() {
                lists.add_rows(&list_of(board, height, "rows", || format!("board[{index}]"))?)?;
            }
        } else {
            lists.add_rows(outer)?;
        }
        lists.check_distinct()?;
        Ok(lists)
    }

    fn add_rows(&mut self, board: &Bound<'py, PyList>) -> PyResult<()> {
        for row in board {
            let row = list_of(row, self.width, "cells", || self.name_of_row(self.rows.len()))?;
            self.rows.push(row);
        }
        Ok(())
    }

    fn check_distinct(&self) -> PyResult<()> {
        let mut seen = HashMap::with_capacity(self.rows.len());
        for (index, row) in self.rows.iter().enumerate().filter(|_| self.width > 0) {
            if let Some(earlier) = seen.insert(row.as_ptr(), index) {
                return Err(PyValueError::new_err(format!(
                    "{} and {} are the same list, as after [[0] * width] * height: \
                     give every row a list of its own",
                    self.name_of_row(earlier),
                    self.name_of_row(index)
                )));
            }
        }
        Ok(())
    }

    fn name_of_row(&self, index: usize) -> String {
        match self.is_batch {
            true => format!("board[{}][{}]", index / self.height, index % self.height),
            false => format!("board[{index}]"),
        }
    }

    fn read(&self, numbers: &mut Numbers<'py>) -> PyResult<Vec<u8>> {
        let mut cells = allocation::with_capacity(self.rows.len() * self.width)?;
        for (y, row) in self.rows.iter().enumerate() {
            for x in 0..self.width {
                let name = || format!("{}[{x}]", self.name_of_row(y));
                cells.push(numbers.read(&row.get_item(x)?, name)?);
            }
        }
        Ok(cells)
    }

    fn write(&self, before: &[u8], after: &[u8], numbers: &Numbers<'py>) -> PyResult<()> {
        if self.rows.iter().any(|row| row.len() != self.width) {
            return Err(PyRuntimeError::new_err("a row changed its length during the step"));
        }
        let states = before.chunks(self.width).zip(after.chunks(self.width));
        for (row, (before, after)) in self.rows.iter().zip(states) {
            for x in (0..self.width).filter(|&x| before[x] != after[x]) {
                match numbers.like(&row.get_item(x)?) {
                    Some(values) => row.set_item(x, &values[usize::from(after[x])])?,
                    None => row.set_item(x, after[x])?,
                }
            }
        }
        Ok(())
    }
}

fn list_of<'py>(
    value: Bound<'py, PyAny>,
    length: usize,
    items: &str,
    name: impl Fn() -> String,
) -> PyResult<Bound<'py, PyList>> {
    let Ok(list) = value.cast::<PyList>() else {
        return Err(wrong_type(&name(), &format!("a list of {items}"), &value));
    };
    if list.len() != length {
        let cause = format!("{} has {} {items}, but the first has {length}", name(), list.len());
        return Err(PyValueError::new_err(cause));
    }
    Ok(list.clone())
}

/// The 0 and the 1 of each type of cell met, made early so that writing runs no Python code.
#[derive(Default)]
struct Numbers<'py>(Vec<(Bound<'py, PyType>, [Bound<'py, PyAny>; 2])>);

impl<'py> Numbers<'py> {
    fn like(&self, cell: &Bound<'py, PyAny>) -> Option<&[Bound<'py, PyAny>; 2]> {
        let known = self.0.iter().find(|(kind, _)| kind.as_type_ptr() == cell.get_type_ptr());
        known.map(|(_, values)| values)
    }

    fn read(&mut self, cell: &Bound<'py, PyAny>, name: impl Fn() -> String) -> PyResult<u8> {
        let Some([zero, one]) = self.like(cell) else {
            if !is_real_number(cell)? {
                return Err(wrong_type(&name(), "a bool, an integer or a float", cell));
            }
            let kind = cell.get_type();
            let values = [kind.call1((0,))?, kind.call1((1,))?];
            self.0.push((kind, values));
            return self.read(cell, name);
        };
        if cell.is(zero) || cell.is(one) {
            Ok(cell.is(one).into())
        } else if cell.eq(zero)? {
            Ok(0)
        } else if cell.eq(one)? {
            Ok(1)
        } else {
            let cause = format!("{} is {}, but a cell must be 0 or 1", name(), cell.str()?);
            Err(PyValueError::new_err(cause))
        }
    }
}

fn is_real_number(cell: &Bound<'_, PyAny>) -> PyResult<bool> {
    if cell.is_instance_of::<PyInt>() || cell.is_instance_of::<PyFloat>() {
        return Ok(true);
    }
    let is_scalar = cell.is_instance(&cell.py().import("numpy")?.getattr("generic")?)?;
    Ok(is_scalar && "biuf".contains(cell.getattr("dtype")?.getattr("kind")?.extract::<char>()?))
}
