//! How a dtype stores 0 and 1, and conversion between its cells and bytes in the same memory.

use std::ops::BitAnd;

use bytemuck::Pod;
use numpy::{PyArrayDescr, PyArrayDescrMethods};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

/// Cells converted at once, by way of the stack: the bytes overlap the cells they stand for.
const CHUNK: usize = 1024;

/// Its numbers are a cell's bytes, read in little-endian order. 0 is written with no bit set.
#[derive(Clone, Copy, Debug)]
pub struct Encoding {
    size: usize,
    one: u128,
    /// The bits that are not padding.
    significant: u128,
    /// The bit that tells -0.0 from 0.0; none in an integer.
    sign: u128,
    /// In a bool every byte but 0 is true. Pillow, for one, writes 255.
    is_bool: bool,
}

/// Calls a method with a cell's size and an integer that holds it, so that its loops become vector code.
macro_rules! with_size {
    ($encoding:ident.$method:ident($block:ident)) => {
        match $encoding.size {
            1 => $encoding.$method::<u8, 1>($block),
            2 => $encoding.$method::<u16, 2>($block),
            4 => $encoding.$method::<u32, 4>($block),
            8 => $encoding.$method::<u64, 8>($block),
            12 => $encoding.$method::<u128, 12>($block),
            _ => $encoding.$method::<u128, 16>($block),
        }
    };
}

impl Encoding {
    /// `None` unless the dtype is bool, an integer or a float.
    pub fn of(dtype: &Bound<'_, PyArrayDescr>) -> PyResult<Option<Self>> {
        let size = dtype.itemsize();
        let plain = |one: u64, is_float: bool| {
            let sign = u128::from(is_float) << (8 * size - 1);
            Encoding {
                size,
                one: one.into(),
                significant: u128::MAX,
                sign,
                is_bool: dtype.kind() == b'b',
            }
        };
        let little_endian = match (dtype.kind(), size) {
            (b'b' | b'i' | b'u', 1 | 2 | 4 | 8) => plain(1, false),
            (b'f', 2) if dtype.char() == b'e' => plain(0x3c00, true),
            (b'f', 4) => plain(1_f32.to_bits().into(), true),
            (b'f', 8) => plain(1_f64.to_bits(), true),
            (b'f', 12 | 16) => Self::of_long_double(dtype.py(), size)?,
            (b'b' | b'i' | b'u' | b'f', _) => {
                let cause = format!("the dtype {dtype} is not one of NumPy's own");
                return Err(PyTypeError::new_err(cause));
            }
            _ => return Ok(None),
        };
        let is_native = dtype.is_native_byteorder() != Some(false);
        let is_little_endian = is_native == cfg!(target_endian = "little");
        Ok(Some(if is_little_endian { little_endian } else { little_endian.swapped() }))
    }

    /// Its format is the platform's choice, so NumPy is asked.
    fn of_long_double(py: Python<'_>, size: usize) -> PyResult<Self> {
        const X87_FRACTION_BITS: u32 = 63;
        let numpy = py.import("numpy")?;
        let limits = numpy.call_method1("finfo", ("g",))?;
        let is_x87 = limits.getattr("nmant")?.extract::<u32>()? == X87_FRACTION_BITS;
        let significant = if is_x87 { (1 << 80) - 1 } else { u128::MAX };
        let bits = |value: f64| -> PyResult<u128> {
            let bytes = numpy.call_method1("array", (value, "<g"))?.call_method0("tobytes")?;
            Ok(u128::from_le(load(bytes.extract()?)) & significant)
        };
        Ok(Encoding { size, one: bits(1.0)?, significant, sign: bits(-0.0)?, is_bool: false })
    }

    fn swapped(self) -> Self {
        let [one, significant, sign] = [self.one, self.significant, self.sign]
            .map(|bits| bits.swap_bytes() >> (128 - 8 * self.size));
        Encoding { one, significant, sign, ..self }
    }

    pub fn is_bool(&self) -> bool {
        self.is_bool
    }

    pub fn is_native_integer(&self) -> bool {
        let lowest_byte = if cfg!(target_endian = "little") { 0 } else { self.size - 1 };
        self.sign == 0 && self.one == 1 << (8 * lowest_byte)
    }

    /// Whether every cell is 0 or 1.
    pub fn is_binary(&self, block: &[u8]) -> bool {
        self.is_bool || with_size!(self.is_binary_sized(block))
    }

    /// Turns cells that are 0 or 1 into a byte each, at the start of the block.
    pub fn narrow(&self, block: &mut [u8]) {
        with_size!(self.narrow_sized(block))
    }

    /// The inverse of [`narrow`](Self::narrow). Every byte but 0 stands for a live cell.
    pub fn widen(&self, block: &mut [u8]) {
        with_size!(self.widen_sized(block))
    }

    fn is_binary_sized<W: Word, const SIZE: usize>(&self, block: &[u8]) -> bool {
        let [zero, one, significant, magnitude] =
            [0, self.one, self.significant, self.significant & !self.sign].map(word::<W, SIZE>);
        let is_binary = |cell: W| (cell & magnitude == zero) | (cell & significant == one);
        block.chunks(CHUNK * SIZE).all(|chunk| {
            let cells = chunk.as_chunks::<SIZE>().0.iter();
            cells.fold(true, |good, cell| good & is_binary(load(cell)))
        })
    }

    fn narrow_sized<W: Word, const SIZE: usize>(&self, block: &mut [u8]) {
        let (count, magnitude) =
            (block.len() / SIZE, word::<W, SIZE>(self.significant & !self.sign));
        let mut bytes = [0; CHUNK];
        for start in (0..count).step_by(CHUNK) {
            let bytes = &mut bytes[..CHUNK.min(count - start)];
            for (byte, cell) in bytes.iter_mut().zip(block[start * SIZE..].as_chunks::<SIZE>().0) {
                *byte = u8::from(load::<W>(cell) & magnitude != W::zeroed());
            }
            block[start..][..bytes.len()].copy_from_slice(bytes);
        }
    }

    fn widen_sized<W: Word, const SIZE: usize>(&self, block: &mut [u8]) {
        let (count, one) = (block.len() / SIZE, word::<W, SIZE>(self.one));
        let mut bytes = [0; CHUNK];
        for start in (0..count).step_by(CHUNK).rev() {
            let bytes = &mut bytes[..CHUNK.min(count - start)];
            bytes.copy_from_slice(&block[start..][..bytes.len()]);
            let cells = block[start * SIZE..].as_chunks_mut::<SIZE>().0;
            for (cell, &byte) in cells.iter_mut().zip(&*bytes) {
                let value = std::hint::select_unpredictable(byte == 0, W::zeroed(), one);
                cell.copy_from_slice(&bytemuck::bytes_of(&value)[..SIZE]);
            }
        }
    }
}

/// An unsigned integer whose first bytes in memory are a cell's.
trait Word: Pod + Eq + BitAnd<Output = Self> {}
impl<W: Pod + Eq + BitAnd<Output = W>> Word for W {}

#[inline(always)]
fn load<W: Word>(cell: &[u8]) -> W {
    let mut word = W::zeroed();
    bytemuck::bytes_of_mut(&mut word)[..cell.len()].copy_from_slice(cell);
    word
}

fn word<W: Word, const SIZE: usize>(bits: u128) -> W {
    load(&bits.to_le_bytes()[..SIZE])
}
