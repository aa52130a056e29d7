//! Tells the format from the first lines.

use super::cells::is_live_symbol;
use super::decode::NPY_MAGIC;
use super::input::{Input, starts_with_any_case, trim};
use super::{apgcode, rle, table};
use crate::error::{Error, Position, Result};
use crate::format::Format;
use crate::limits;
use crate::printable::quoted;

/// What else people pass for a board, by its first bytes.
const FOREIGN: [(&[u8], &str); 12] = [
    (b"PK\x03\x04", "a zip archive, such as .xlsx or .npz: unpack it, or save as .csv or .npy"),
    (b"\xd0\xcf\x11\xe0", "an Office document: save it as .csv"),
    (b"\x89PNG", "a PNG picture"),
    (b"GIF8", "a GIF picture"),
    (b"\xff\xd8\xff", "a JPEG picture"),
    (b"%PDF", "a PDF document"),
    (b"\x1f\x8b", "compressed twice: decompress it first"),
    (b"BZh", "bzip2 data: decompress it first"),
    (b"\xfd7zXZ", "xz data: decompress it first"),
    (b"\x28\xb5\x2f\xfd", "zstd data: decompress it first"),
    (b"<", "a web page or other markup"),
    (b"@RULE", "a rule table"),
];

pub fn detect(input: &mut Input<'_>) -> Result<Format> {
    let sample = input.sample()?;
    if sample.starts_with(NPY_MAGIC) {
        return Ok(Format::Npy);
    }
    let lines = || sample.split(|&byte| byte == b'\n').map(trim).filter(|line| !line.is_empty());
    let opens_with = |prefix: &str| {
        let mut comments = lines().take_while(|line| line[0] == b'#');
        comments.any(|line| starts_with_any_case(line, prefix))
    };
    let first = lines().find(|line| line[0] != b'#').unwrap_or_default();
    if rle::is_size_line(first) {
        return Ok(Format::Rle);
    } else if opens_with("#Life 1.06") {
        return Ok(Format::Life106);
    } else if opens_with("#Life 1.05") {
        return Ok(Format::Life105);
    } else if opens_with("#MCell") {
        return Err(Error::unsupported("MCell files are not supported: save it as RLE in Golly"));
    } else if first.is_empty() {
        return Err(Error::invalid("there is no board: the input is empty, or only comments"));
    }

    let offset = first.as_ptr().addr() - sample.as_ptr().addr();
    let line = 1 + memchr::memchr_iter(b'\n', &sample[..offset]).count() as u64;
    let refuse = |cause: String| Err(Error::invalid(cause).at(Position { line, column: 1 }));
    if let Some((_, what)) = FOREIGN.iter().find(|(magic, _)| first.starts_with(magic)) {
        refuse(format!("not a board: this is {what}"))
    } else if starts_with_any_case(first, "[M2]") {
        Ok(Format::Macrocell)
    } else if let b'[' | b'{' = first[0] {
        Ok(Format::Json)
    } else if first[0] == b'!' {
        Ok(Format::Cells)
    } else if apgcode::has_prefix(first) {
        Ok(Format::Apgcode)
    } else if is_bare_rle(first) {
        Ok(Format::Rle)
    } else if lines().take(limits::HEADING_ROWS).any(rle::is_size_line) {
        refuse(format!("text above an RLE header needs a # before it: {}", quoted(first)))
    } else if is_picture(first) {
        Ok(if opens_with("#P ") { Format::Life105 } else { Format::Cells })
    } else if let Some(dialect) = table::Dialect::sniff(sample, None) {
        Ok(dialect.format())
    } else if first.contains(&0) {
        refuse("not a board: this is binary data".to_owned())
    } else {
        refuse(format!("not a board in any known format: it starts with {}", quoted(first)))
    }
}

/// Whether this is the first line of RLE that has no header.
fn is_bare_rle(line: &[u8]) -> bool {
    let end = line.iter().position(|&byte| byte == b'!');
    let data = &line[..end.unwrap_or(line.len())];
    let has = |symbols: &[u8]| data.iter().any(|byte| symbols.contains(byte));
    data.iter().all(|byte| byte.is_ascii_digit() || b"boBO$ ".contains(byte))
        && (has(b"$") || has(b"boBO") && (end.is_some() || has(b"b23456789")))
}

/// Whether this is a row of a picture that has no header. A lone `x` is too little to go by.
fn is_picture(line: &[u8]) -> bool {
    line.iter().all(|&byte| byte == b'.' || is_live_symbol(byte))
        && !line.eq_ignore_ascii_case(b"x")
}
