//! Undoes gzip, and turns text into UTF-8.

use crate::error::{Error, Result};
use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;
use std::cell::Cell;
use std::io::{self, Cursor, Read};
use std::rc::Rc;

pub const NPY_MAGIC: &[u8] = b"\x93NUMPY";

type Source<'a> = Box<dyn Read + 'a>;

pub struct Decoded<'a> {
    pub source: Source<'a>,
    pub is_text: bool,
    /// For gzip, how much of the compressed stream has been read.
    pub compressed_bytes: Option<Rc<Cell<u64>>>,
}

pub fn decode(source: Source<'_>) -> Result<Decoded<'_>> {
    let (mut start, mut source) = look_ahead(source).map_err(Error::reading)?;
    let mut compressed_bytes = None;
    if start.starts_with(b"\x1f\x8b") {
        let count = Rc::clone(compressed_bytes.insert(Rc::default()));
        let gzip = MultiGzDecoder::new(Counted { source, count });
        (start, source) = look_ahead(Box::new(gzip)).map_err(gzip_error)?;
    }
    let is_text = !start.starts_with(NPY_MAGIC);
    if is_text {
        // Without a mark, UTF-16 shows in the zero half of each ASCII character.
        let unmarked = match start[..] {
            [1..=127, 0, 1..=127, 0, ..] => Some(UTF_16LE),
            [0, 1..=127, 0, 1..=127, ..] => Some(UTF_16BE),
            _ => None,
        };
        let mut decoder = DecodeReaderBytesBuilder::new();
        source =
            Box::new(decoder.encoding(unmarked).utf8_passthru(true).strip_bom(true).build(source));
    }
    Ok(Decoded { source, is_text, compressed_bytes })
}

/// Tells a fault in the compressed data from a failure to fetch it.
pub fn gzip_error(error: io::Error) -> Error {
    match error.kind() {
        _ if error.raw_os_error().is_some() => Error::reading(error),
        io::ErrorKind::UnexpectedEof => Error::invalid("the gzip data is truncated"),
        _ => Error::invalid(format_args!("the gzip data is damaged: {error}")),
    }
}

/// The first bytes of `source`, and a source that still starts with them.
fn look_ahead(mut source: Source<'_>) -> io::Result<(Vec<u8>, Source<'_>)> {
    let mut start = Vec::new();
    source.by_ref().take(NPY_MAGIC.len() as u64).read_to_end(&mut start)?;
    Ok((start.clone(), Box::new(Cursor::new(start).chain(source))))
}

struct Counted<'a> {
    source: Source<'a>,
    count: Rc<Cell<u64>>,
}

impl Read for Counted<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.source.read(buffer)?;
        self.count.update(|count| count + length as u64);
        Ok(length)
    }
}
