//! Decompresses gzip: any number of members, with the zero padding that tapes and `dd` add.

use crate::error::Error;
use flate2::bufread::GzDecoder;
use std::cell::Cell;
use std::io::{self, BufRead, BufReader, Read};
use std::rc::Rc;

pub const GZIP_MAGIC: &[u8] = b"\x1f\x8b";

pub struct Gunzip<R> {
    /// `None` once the last member has ended.
    member: Option<GzDecoder<BufReader<Counted<R>>>>,
}

impl<R: Read> Gunzip<R> {
    /// Keeps in `count` how many compressed bytes have been read.
    pub fn new(source: R, count: Rc<Cell<u64>>) -> Self {
        let source = BufReader::with_capacity(1 << 15, Counted { source, count });
        Self { member: Some(GzDecoder::new(source)) }
    }
}

impl<R: Read> Read for Gunzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.member {
            let length = member.read(buffer)?;
            if length > 0 || buffer.is_empty() {
                return Ok(length);
            }
            let has_more = skip_zeros(member.get_mut())?;
            let rest = self.member.take().filter(|_| has_more).map(GzDecoder::into_inner);
            self.member = rest.map(GzDecoder::new);
        }
        Ok(0)
    }
}

/// Skips zero bytes, and tells whether anything follows them.
fn skip_zeros(source: &mut impl BufRead) -> io::Result<bool> {
    loop {
        let rest = source.fill_buf()?;
        match rest.iter().take_while(|&&byte| byte == 0).count() {
            0 => return Ok(!rest.is_empty()),
            zeros => source.consume(zeros),
        }
    }
}

/// Tells a fault in the compressed data from a failure to fetch it.
pub fn gzip_error(error: io::Error) -> Error {
    match error.kind() {
        _ if error.raw_os_error().is_some() => Error::reading(error),
        io::ErrorKind::UnexpectedEof => Error::invalid("the gzip data is truncated"),
        _ => Error::invalid(format_args!("the gzip data is damaged: {error}")),
    }
}

struct Counted<R> {
    source: R,
    count: Rc<Cell<u64>>,
}

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.source.read(buffer)?;
        self.count.update(|count| count + length as u64);
        Ok(length)
    }
}
