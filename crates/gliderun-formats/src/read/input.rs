//! A window on the decoded bytes, in which every line ends with LF, that knows its line and column.

use super::decode::Decoded;
use super::gzip::gzip_error;
use super::text::{NO_BREAK_SPACE, SAMPLE_BYTES, has_comment_mark, starts_with_any_case, trim};
use crate::error::{Error, ErrorKind, Position, Result};
use crate::limits;
use crate::printable::quoted;
use std::io;

const BLOCK_BYTES: usize = 1 << 16;
/// Ends a text file on DOS.
const CTRL_Z: u8 = 0x1a;

pub struct Input<'a> {
    decoded: Decoded<'a>,
    buffer: Vec<u8>,
    /// `buffer[start..end]` is unread.
    start: usize,
    end: usize,
    exhausted: bool,
    after_carriage_return: bool,
    /// `position` is that of `buffer[counted]`, and catches up with `start` on demand.
    counted: usize,
    position: Position,
    bytes_decoded: u64,
    bytes_allowed: u64,
}

impl<'a> Input<'a> {
    pub fn new(decoded: Decoded<'a>) -> Self {
        Self {
            decoded,
            buffer: vec![0; BLOCK_BYTES],
            start: 0,
            end: 0,
            exhausted: false,
            after_carriage_return: false,
            counted: 0,
            position: Position { line: 1, column: 1 },
            bytes_decoded: 0,
            bytes_allowed: limits::GZIP_FREE_BYTES,
        }
    }

    /// The unread bytes at hand: at least `wanted` of them, unless the input ends first.
    #[inline]
    pub fn fill(&mut self, wanted: usize) -> Result<&[u8]> {
        if self.end - self.start < wanted && !self.exhausted {
            self.refill(wanted)?;
        }
        Ok(&self.buffer[self.start..self.end])
    }

    #[inline]
    pub fn peek(&mut self) -> Result<Option<u8>> {
        Ok(self.fill(1)?.first().copied())
    }

    #[inline]
    pub fn consume(&mut self, length: usize) {
        debug_assert!(length <= self.end - self.start);
        self.start += length;
    }

    /// Consumes `byte` if it is next.
    #[inline]
    pub fn take(&mut self, byte: u8) -> Result<bool> {
        let found = self.peek()? == Some(byte);
        self.consume(found.into());
        Ok(found)
    }

    /// Consumes `prefix`, in either case, if it is next.
    pub fn take_prefix(&mut self, prefix: &str) -> Result<bool> {
        let found = starts_with_any_case(self.fill(prefix.len())?, prefix);
        self.consume(if found { prefix.len() } else { 0 });
        Ok(found)
    }

    /// Skips blanks within the line, and gives the byte after them.
    pub fn skip_spaces(&mut self) -> Result<Option<u8>> {
        self.skip(|byte| matches!(byte, b' ' | b'\t'))
    }

    /// Skips blanks and line ends, and gives the byte after them.
    pub fn skip_whitespace(&mut self) -> Result<Option<u8>> {
        self.skip(|byte| byte.is_ascii_whitespace())
    }

    /// Skips no-break spaces and the bytes that are `blank`, and gives the byte after them.
    #[inline]
    pub fn skip(&mut self, blank: impl Fn(u8) -> bool) -> Result<Option<u8>> {
        loop {
            let rest = self.fill(NO_BREAK_SPACE.len())?;
            let length = match rest.iter().take_while(|&&byte| blank(byte)).count() {
                0 if rest.starts_with(NO_BREAK_SPACE) => NO_BREAK_SPACE.len(),
                0 => return Ok(rest.first().copied()),
                length => length,
            };
            self.consume(length);
        }
    }

    /// Appends to `text` everything before the first byte that `ends` it.
    #[inline]
    pub fn read_until(&mut self, text: &mut Vec<u8>, ends: impl Fn(u8) -> bool) -> Result<()> {
        loop {
            let rest = self.fill(1)?;
            let length = rest.iter().take_while(|&&byte| !ends(byte)).count();
            let done = length < rest.len() || rest.is_empty();
            text.extend_from_slice(&rest[..length]);
            self.consume(length);
            if text.len() > limits::LINE_BYTES {
                let (text, limit) = (quoted(text), limits::LINE_BYTES >> 20);
                return Err(Error::limit(format_args!("{text} is over the limit of {limit} MiB")));
            }
            if done {
                return Ok(());
            }
        }
    }

    /// Reads the rest of the line.
    pub fn read_line(&mut self) -> Result<String> {
        let mut line = Vec::new();
        self.read_until(&mut line, |byte| byte == b'\n')?;
        self.take(b'\n')?;
        Ok(String::from_utf8_lossy(line.trim_ascii_end()).into_owned())
    }

    /// Reads a line and hands it to `reader`, whose errors point to the line's start.
    pub fn with_line<T>(&mut self, reader: impl FnOnce(&str, Position) -> Result<T>) -> Result<T> {
        let at = self.position();
        self.read_line().and_then(|line| reader(&line, at)).map_err(|error| error.at(at))
    }

    /// Reads a count or a coordinate's digits, if any are next.
    pub fn read_number(&mut self) -> Result<Option<u64>> {
        let mut number = None;
        while let Some(digit @ b'0'..=b'9') = self.peek()? {
            number = Some(append_digit(number.unwrap_or(0), digit)?);
            self.consume(1);
        }
        Ok(number)
    }

    /// The start of the unread input, reaching well past the opening comments.
    pub fn sample(&mut self) -> Result<&[u8]> {
        let mut wanted = SAMPLE_BYTES;
        loop {
            let start = self.fill(wanted)?;
            let lines = start.split_inclusive(|&byte| byte == b'\n');
            let is_comment =
                |line: &[u8]| matches!(line, [] | [b'!', ..]) || has_comment_mark(line);
            let comments: usize =
                lines.take_while(|line| is_comment(trim(line))).map(<[u8]>::len).sum();
            if start.len() < wanted
                || comments + SAMPLE_BYTES / 2 <= wanted
                || wanted > limits::COMMENT_BYTES
            {
                // However the bytes arrive, the same ones are judged.
                let length = start.len().min(wanted);
                return Ok(&self.buffer[self.start..][..length]);
            }
            wanted = (2 * wanted).min(limits::COMMENT_BYTES + SAMPLE_BYTES);
        }
    }

    /// The rest of the line, or as much as the limit on a line allows, without consuming it.
    pub fn peek_line(&mut self) -> Result<&[u8]> {
        let mut wanted = 1;
        loop {
            let rest = self.fill(wanted)?;
            let rest = &rest[..rest.len().min(limits::LINE_BYTES)];
            let end = memchr::memchr(b'\n', rest);
            if end.is_some() || rest.len() < wanted {
                let length = end.unwrap_or(rest.len());
                return Ok(&self.buffer[self.start..][..length]);
            }
            wanted = (2 * rest.len()).min(limits::LINE_BYTES + 1);
        }
    }

    /// All the unread input, unless it is more than `limit` bytes.
    pub fn fill_all(&mut self, limit: usize) -> Result<Option<&[u8]>> {
        while !self.exhausted && self.end - self.start <= limit {
            self.refill((2 * (self.end - self.start)).min(limit) + 1)?;
        }
        Ok(Some(&self.buffer[self.start..self.end]).filter(|rest| rest.len() <= limit))
    }

    /// Ends the input early, after `fill_all`.
    pub fn end_after(&mut self, length: usize) {
        self.end = self.start + length;
    }

    /// Whether a comment's mark is next.
    #[inline]
    pub fn at_comment(&mut self) -> Result<bool> {
        Ok(has_comment_mark(self.fill(2)?))
    }

    pub fn is_text(&self) -> bool {
        self.decoded.is_text
    }

    /// The place of the next byte.
    pub fn position(&mut self) -> Position {
        let mut passed = &self.buffer[self.counted..self.start];
        if let Some(last) = memchr::memrchr(b'\n', passed) {
            self.position.line += memchr::memchr_iter(b'\n', passed).count() as u64;
            self.position.column = 1;
            passed = &passed[last + 1..];
        }
        let is_continuation = |byte: u8| byte & 0xc0 == 0x80;
        self.position.column += passed.iter().filter(|&&b| !is_continuation(b)).count() as u64;
        self.counted = self.start;
        self.position
    }

    /// Points an error that has no place of its own to the next byte.
    pub fn locate(&mut self, error: Error) -> Error {
        if self.decoded.is_text && error.kind() != ErrorKind::Io {
            error.at(self.position())
        } else {
            error
        }
    }

    /// The error for finding the next character where `expected` should be.
    pub fn unexpected(&mut self, expected: &str) -> Error {
        let found = match self.fill(4) {
            Err(error) => return error,
            Ok([]) => "the end of the file: it may be truncated".to_owned(),
            Ok([b'\n', ..]) => "the end of the line".to_owned(),
            Ok(rest) => {
                let text = String::from_utf8_lossy(&rest[..rest.len().min(4)]);
                quoted(text.chars().take(1).collect::<String>())
            }
        };
        Error::invalid(format_args!("expected {expected}, found {found}"))
    }

    /// Lets compressed input expand further, because it holds this many more cells of a board.
    pub fn allow_cells(&mut self, cells: u64) {
        let bytes = cells.saturating_mul(limits::GZIP_BYTES_PER_CELL);
        self.bytes_allowed = self.bytes_allowed.saturating_add(bytes);
    }

    #[cold]
    fn refill(&mut self, wanted: usize) -> Result<()> {
        self.position();
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.counted, self.end) = (0, 0, self.end - self.start);
        if self.buffer.len() < wanted {
            self.buffer.resize(wanted, 0);
        }
        // A Ctrl-Z is held back until it is known whether the file ends there.
        while !self.exhausted && (self.end < wanted || self.final_ctrl_z() > 0) {
            if self.end == self.buffer.len() {
                self.buffer.resize(self.end + BLOCK_BYTES, 0);
            }
            let length = match self.decoded.source.read(&mut self.buffer[self.end..]) {
                Ok(length) => length,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) if self.decoded.compressed_bytes.is_some() => Err(gzip_error(error))?,
                Err(error) => Err(Error::reading(error))?,
            };
            self.exhausted = length == 0;
            self.bytes_decoded += length as u64;
            self.check_expansion()?;
            self.end += if self.decoded.is_text { self.unify_line_ends(length) } else { length };
        }
        while self.final_ctrl_z() > 0 {
            self.end -= self.final_ctrl_z();
        }
        Ok(())
    }

    /// The length of the Ctrl-Z, with any line end, that the text at hand ends with.
    fn final_ctrl_z(&self) -> usize {
        match self.buffer[..self.end] {
            [.., CTRL_Z] if self.decoded.is_text => 1,
            [.., CTRL_Z, b'\n'] if self.decoded.is_text => 2,
            _ => 0,
        }
    }

    fn check_expansion(&self) -> Result<()> {
        let Some(compressed) = &self.decoded.compressed_bytes else { return Ok(()) };
        let allowed = self.bytes_allowed.saturating_add(compressed.get() * limits::GZIP_RATIO);
        if self.bytes_decoded <= allowed {
            return Ok(());
        }
        Err(Error::limit(format_args!(
            "the gzip data expands past the limit of {} times its size: if it really is a board, \
             decompress it first",
            limits::GZIP_RATIO
        )))
    }

    /// Turns CR and CRLF into LF in the `length` bytes just read, and gives their new length.
    fn unify_line_ends(&mut self, length: usize) -> usize {
        let fresh = &mut self.buffer[self.end..][..length];
        let (mut read, mut kept) = (0, 0);
        while read < length {
            if std::mem::take(&mut self.after_carriage_return) && fresh[read] == b'\n' {
                read += 1;
            }
            let carriage_return = memchr::memchr(b'\r', &fresh[read..]);
            let piece = carriage_return.map_or(length - read, |offset| offset + 1);
            if read != kept {
                fresh.copy_within(read..read + piece, kept);
            }
            (read, kept) = (read + piece, kept + piece);
            if carriage_return.is_some() {
                fresh[kept - 1] = b'\n';
                self.after_carriage_return = true;
            }
        }
        kept
    }
}

/// `number` with one more decimal digit, within the limit on counts and coordinates.
#[inline]
pub fn append_digit(number: u64, digit: u8) -> Result<u64> {
    within_limit(number.saturating_mul(10).saturating_add((digit - b'0').into()))
}

#[inline]
pub fn within_limit(coordinate: u64) -> Result<u64> {
    if coordinate > limits::COORDINATE {
        return Err(Error::limit(
            "a count, size or coordinate is too large: the limit is 2^61 - 1",
        ));
    }
    Ok(coordinate)
}
