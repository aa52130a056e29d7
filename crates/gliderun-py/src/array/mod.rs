//! NumPy arrays, stepped where they lie.
//!
//! | Array | Way |
//! |---|---|
//! | Memory that NumPy did not allocate, which may be a file's | Copied to bits, and copied back |
//! | A reversed or transposed view whose edges have a twist or a shift | The same |
//! | Native integers whose rows have no gaps | The engine works on them directly |
//! | Any other array without gaps | Turned into bytes inside its own memory, and back |
//! | The rest | Copied, and copied back |

mod encoding;
mod layout;
mod memory;
mod regroup;
mod staged;

use bytemuck::{Pod, cast_slice_mut};
use gliderun::{Cell, Flat};
use numpy::{PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

use crate::allocation;
use crate::round::{NotBinary, Outcome, Round};
use encoding::Encoding;
use layout::ArrayLayout;
use memory::Memory;

// The rough cost of each way, which sets the length of a round.
const DIRECT_PICOSECONDS_PER_BYTE: u64 = 200;
const CONVERTED_PICOSECONDS_PER_BYTE: u64 = 400;
const MOVED_PICOSECONDS_PER_CELL: u64 = 3000;

type Array<'py> = Bound<'py, PyUntypedArray>;

pub fn step(array: &Array<'_>, round: Round) -> PyResult<Outcome> {
    let encoding = match array.is_exact_instance_of::<PyUntypedArray>() {
        true if matches!(array.ndim(), 2 | 3) => Encoding::of(&array.dtype())?,
        _ => None,
    };
    let Some(encoding) = encoding else {
        // It raises, or gives a plain array that shares the memory.
        let plain = arrays_module(array.py())?.call_method1("as_board", (array, true))?;
        return step(plain.cast()?, round);
    };
    if !memory::is_writable(array) {
        return Err(PyValueError::new_err("the board is read-only: step a copy of it"));
    }
    let &[.., height, width] = array.shape() else { unreachable!("it has 2 or 3 dimensions") };
    round.rule_and_grid.check_size(width, height)?;
    if array.is_empty() {
        return Ok(Outcome::Advanced(round.generations));
    }
    let Some(mut memory) = Memory::claim(array)? else { return Ok(Outcome::Busy) };
    let outcome = step_claimed(array, &mut memory, &encoding, round)?;
    drop(memory);
    match outcome {
        Ok(outcome) => Ok(outcome),
        Err(NotBinary) => {
            arrays_module(array.py())?.call_method1("check_cells", (array,))?;
            Err(PyRuntimeError::new_err("another thread changed the board during the step"))
        }
    }
}

fn arrays_module(py: Python<'_>) -> PyResult<Bound<'_, PyModule>> {
    py.import("gliderun._arrays")
}

fn step_claimed(
    array: &Array<'_>,
    memory: &mut Memory<'_>,
    encoding: &Encoding,
    upright: Round,
) -> PyResult<Result<Outcome, NotBinary>> {
    let py = array.py();
    let Some(round) = upright.turned(memory.layout().orientation()) else {
        return staged::step(py, memory, encoding, upright);
    };
    memory.use_memory_order();
    if !memory::is_private(array)? {
        return staged::step(py, memory, encoding, round);
    }
    let layout = memory.layout();
    if encoding.is_native_integer() && memory.is_aligned() && layout.is_directly_steppable() {
        let round = round.long_enough_for(layout.bytes(), DIRECT_PICOSECONDS_PER_BYTE);
        let done = match layout.cell_size {
            1 => step_integers::<u8>(py, memory, round),
            2 => step_integers::<u16>(py, memory, round),
            4 => step_integers::<u32>(py, memory, round),
            _ => step_integers::<u64>(py, memory, round),
        }?;
        // The engine refuses a true byte other than 1, and the ways below convert it.
        if done.is_ok() || !encoding.is_bool() {
            return Ok(done.map(Outcome::Advanced));
        }
    }
    if let Some(bytes) = memory.block() {
        let done =
            round.detach(py, layout.cells(), || step_as_bytes(bytes, layout, encoding, round));
        return Ok(done.map(Outcome::Advanced));
    }
    let copy = array.call_method0("copy")?.cast_into::<PyUntypedArray>()?;
    let mut copied = Memory::claim(&copy)?.expect("nobody else has the copy");
    let round = upright.long_enough_for(layout.cells(), MOVED_PICOSECONDS_PER_CELL);
    let done = step_claimed(&copy, &mut copied, encoding, round)?;
    if matches!(done, Ok(Outcome::Advanced(1..) | Outcome::Stopped(1.., _))) {
        array.set_item(py.Ellipsis(), copy)?;
    }
    Ok(done)
}

fn step_integers<T: Cell + Pod>(
    py: Python<'_>,
    memory: &mut Memory<'_>,
    round: Round,
) -> PyResult<Result<u64, NotBinary>> {
    let layout = memory.layout();
    let (height, width) = (layout.rows.length, layout.columns.length);
    Ok(if let Some(bytes) = memory.block() {
        let mut boards = Flat::new(cast_slice_mut::<_, T>(bytes), width);
        round.detach(py, layout.cells(), || round.run(&mut boards, height))
    } else {
        let mut rows: Vec<&mut [T]> = allocation::with_capacity(layout.row_count())?;
        rows.extend(memory.rows().map(cast_slice_mut));
        round.detach(py, layout.cells(), || round.run(&mut rows, height))
    })
}

fn step_as_bytes(
    block: &mut [u8],
    layout: ArrayLayout,
    encoding: &Encoding,
    round: Round,
) -> Result<u64, NotBinary> {
    // A pass of its own, because narrowing cannot be undone: it forgets the sign of -0.0.
    if !encoding.is_binary(block) {
        return Err(NotBinary);
    }
    if round.generations == 0 {
        return Ok(0);
    }
    let mut round = round.long_enough_for(block.len(), CONVERTED_PICOSECONDS_PER_BYTE);
    encoding.narrow(block);
    let cells = &mut block[..layout.cells()];
    // In memory the array is `pieces` x `boards` x `piece_length`.
    let (boards, piece_length) = (layout.boards.length, layout.boards.stride / layout.cell_size);
    let pieces = if boards == 1 { 1 } else { cells.len() / boards / piece_length };
    if pieces > 1 {
        round = round.long_enough_for(cells.len(), MOVED_PICOSECONDS_PER_CELL);
        regroup::transpose(cells, pieces, boards);
    }
    let done = round.run(&mut Flat::new(cells, layout.columns.length), layout.rows.length);
    if pieces > 1 {
        regroup::transpose(cells, boards, pieces);
    }
    encoding.widen(block);
    done
}
