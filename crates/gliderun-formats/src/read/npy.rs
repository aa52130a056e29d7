//! NumPy's `.npy`: a two-dimensional array of booleans, integers or floats.

use super::bits::Bits;
use super::decode::NPY_MAGIC;
use super::header::Header;
use super::input::Input;
use super::matrix::{self, Order};
use super::options::ReadOptions;
use crate::document::Document;
use crate::error::{Error, Result};
use crate::limits;
use crate::printable::quoted;
use gliderun::Size;

pub fn read(input: &mut Input<'_>, options: &ReadOptions) -> Result<Document> {
    let Array { mut dtype, by_columns, size } = read_header(input)?;
    matrix::check_size(size.width, size.height, options)?;
    let total = size.width * size.height;
    input.allow_cells(total);

    let mut bits = Bits::default();
    while bits.len() < total {
        let at_hand = input.fill(dtype.bytes)?;
        let items = ((at_hand.len() / dtype.bytes) as u64).min(total - bits.len()) as usize;
        if items == 0 {
            let cause = format!("truncated: the array ends after {} of {total} cells", bits.len());
            return Err(Error::invalid(cause));
        }
        let data = &at_hand[..items * dtype.bytes];
        let packed = match dtype.bytes {
            1 => matrix::pack(data, &mut bits, [0]),
            2 => dtype.pack::<2>(data, &mut bits),
            4 => dtype.pack::<4>(data, &mut bits),
            8 => dtype.pack::<8>(data, &mut bits),
            _ => dtype.pack::<16>(data, &mut bits),
        };
        if packed < items {
            let (row, column) = match bits.len() {
                index if by_columns => (index % size.height, index / size.height),
                index => (index / size.width, index % size.width),
            };
            let cause = format!("a cell must be 0 or 1, and array[{row}, {column}] is neither");
            return Err(Error::invalid(cause));
        }
        input.consume(items * dtype.bytes);
    }
    if input.peek()?.is_some() {
        return Err(Error::invalid("there is more data after the array"));
    }
    let order =
        if by_columns { Order::Columns } else { Order::Rows { start: 0, stride: size.width } };
    matrix::load(&bits, order, size, Header::default(), options)
}

struct Array {
    dtype: Dtype,
    by_columns: bool,
    size: Size,
}

fn read_header(input: &mut Input<'_>) -> Result<Array> {
    let truncated = || Error::invalid("truncated: the file ends inside its NumPy header");
    let (start, length) = match input.fill(12)?.strip_prefix(NPY_MAGIC) {
        None => return Err(Error::invalid("this is not a NumPy .npy file")),
        Some(&[1, _, a, b, ..]) => (10, u16::from_le_bytes([a, b]).into()),
        Some(&[2 | 3, _, a, b, c, d, ..]) => (12, u32::from_le_bytes([a, b, c, d]) as usize),
        Some(&[version @ (0 | 4..), ..]) => {
            return Err(Error::unsupported(format_args!(
                ".npy version {version} is not supported"
            )));
        }
        Some(_) => return Err(truncated()),
    };
    if length > limits::LINE_BYTES {
        return Err(Error::limit(format_args!(
            "a NumPy header of {length} bytes is over the limit"
        )));
    }
    let text = input.fill(start + length)?.get(start..start + length).ok_or_else(truncated)?;
    let text: String = String::from_utf8_lossy(text).replace('"', "'").split_whitespace().collect();
    input.consume(start + length);

    let malformed = |key: &str| Error::invalid(format_args!("the NumPy header has no valid {key}"));
    let value = |key: &str, open: &str, close: &[char]| {
        let rest = text.split_once(&format!("'{key}':{open}")).ok_or_else(|| malformed(key))?.1;
        rest.split_once(close).map(|(value, _)| value).ok_or_else(|| malformed(key))
    };
    if text.contains("'descr':[") {
        return Err(Error::unsupported("a structured array is not a board"));
    }
    let dtype = Dtype::parse(value("descr", "'", &['\''])?)?;
    let by_columns = match value("fortran_order", "", &[',', '}'])? {
        "True" => true,
        "False" => false,
        _ => return Err(malformed("fortran_order")),
    };
    // Python 2 wrote its long integers with an L.
    let sides = value("shape", "(", &[')'])?.split_terminator(',');
    let sides: Result<Vec<u64>, _> = sides.map(|side| side.trim_end_matches('L').parse()).collect();
    match sides.map_err(|_| malformed("shape"))?[..] {
        [height, width] => Ok(Array { dtype, by_columns, size: Size::new(width, height) }),
        ref sides => Err(Error::invalid(format_args!(
            "a board has 2 dimensions, and this array has {}",
            sides.len()
        ))),
    }
}

/// How an item's bytes, read as a little-endian number, spell 0 and 1.
struct Dtype {
    bytes: usize,
    big_endian: bool,
    is_float: bool,
    one: u128,
    /// For 16-byte floats, whether they are x86's, once one that is not all zeros has shown it.
    is_extended: Option<bool>,
}

/// 1.0 as x86's `long double`, whose top six bytes are padding, and as an IEEE quadruple.
const EXTENDED_ONE: u128 = 0x3fff_8000 << 48;
const QUADRUPLE_ONE: u128 = 0x3fff << 112;

impl Dtype {
    fn parse(descr: &str) -> Result<Self> {
        let kind = descr.strip_prefix(['<', '>', '|', '=']).unwrap_or(descr);
        let (bytes, one) = match kind {
            "b1" | "i1" | "u1" => (1, 1),
            "i2" | "u2" => (2, 1),
            "i4" | "u4" => (4, 1),
            "i8" | "u8" => (8, 1),
            "f2" => (2, 0x3c00),
            "f4" => (4, 1f32.to_bits().into()),
            "f8" => (8, 1f64.to_bits().into()),
            "f16" => (16, QUADRUPLE_ONE),
            _ => Err(Error::unsupported(format_args!(
                "dtype {} is not supported: save booleans, integers or floats",
                quoted(descr)
            )))?,
        };
        Ok(Self {
            bytes,
            big_endian: descr.starts_with('>'),
            is_float: kind.starts_with('f'),
            one,
            is_extended: None,
        })
    }

    /// Appends a bit for each item up to the first that is not a cell, and gives their number.
    fn pack<const N: usize>(&mut self, data: &[u8], bits: &mut Bits) -> usize {
        // Negative zero is dead too.
        let sign = u128::from(self.is_float) << (8 * N - 1);
        let start = bits.len();
        for items in data.as_chunks::<N>().0.chunks(64) {
            let (mut word, mut count) = (0, 0);
            for mut item in items.iter().copied() {
                if self.big_endian {
                    item.reverse();
                }
                let mut wide = [0; 16];
                wide[..N].copy_from_slice(&item);
                let value = u128::from_le_bytes(wide);
                let (mut live, mut dead) = (value == self.one, value & !sign == 0);
                if N == 16 && !dead {
                    // Padding is arbitrary, so only a file's other items tell the two kinds apart.
                    let extended = value << 48 >> 48;
                    if *self.is_extended.get_or_insert(!live) {
                        (live, dead) = (extended == EXTENDED_ONE, !live && extended << 49 == 0);
                    }
                }
                if !(live | dead) {
                    break;
                }
                word |= u64::from(live) << count;
                count += 1;
            }
            bits.append(word, count);
            if (count as usize) < items.len() {
                break;
            }
        }
        (bits.len() - start) as usize
    }
}
