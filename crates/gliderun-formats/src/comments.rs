//! Comments, cleaned on the way in so that none can turn into data on the way out.

use crate::error::{Error, Result};
use crate::limits;
use crate::printable::is_control;
use std::io::{self, Write};

/// Golly reads a line in pieces of 20,000 bytes, and would take the second piece for cells.
const LONGEST_LINE: usize = 4000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Name,
    Author,
    Text,
}

/// How a format starts a line of each kind.
pub struct Markers {
    name: &'static str,
    author: &'static str,
    text: &'static str,
}

pub const HASH_MARKERS: Markers = Markers { name: "#N ", author: "#O ", text: "#C " };
pub const BANG_MARKERS: Markers = Markers { name: "!Name: ", author: "!Author: ", text: "!" };

#[derive(Clone, Debug, Default)]
pub struct Comments {
    lines: Vec<(Kind, String)>,
    bytes_read: usize,
}

impl Comments {
    /// Adds one line of text.
    pub fn add(&mut self, kind: Kind, text: &str) {
        let text = text.replace(|c| c != '\t' && is_control(c), " ");
        let mut rest = text.trim_end();
        if rest.is_empty() && self.lines.is_empty() {
            return;
        }
        loop {
            let (line, tail) = rest.split_at(rest.floor_char_boundary(LONGEST_LINE));
            self.lines.push((kind, line.trim_end().to_owned()));
            if tail.is_empty() {
                return;
            }
            rest = tail;
        }
    }

    /// Adds a line of a file, within the limit.
    pub fn read(&mut self, kind: Kind, text: &str) -> Result<()> {
        // Counting each line's bookkeeping bounds the memory that empty comments take.
        self.bytes_read += text.len() + size_of::<(Kind, String)>();
        if self.bytes_read > limits::COMMENT_BYTES {
            let limit = limits::COMMENT_BYTES >> 20;
            return Err(Error::limit(format_args!(
                "more than the limit of {limit} MiB of comments"
            )));
        }
        self.add(kind, text);
        Ok(())
    }

    /// Adds a line that starts with `#` or `//`.
    pub fn read_hash_line(&mut self, line: &str) -> Result<()> {
        if let Some(text) = line.strip_prefix("//") {
            return self.read(Kind::Text, text.trim_start());
        }
        let body = line.strip_prefix('#').unwrap_or(line);
        match body.split_once([' ', '\t']).unwrap_or((body, "")) {
            ("N" | "n", text) => self.read(Kind::Name, text),
            ("O" | "o", text) => self.read(Kind::Author, text),
            ("C" | "c" | "D" | "d" | "", text) => self.read(Kind::Text, text),
            _ => self.read(Kind::Text, body),
        }
    }

    /// Adds a line that starts with `!`.
    pub fn read_bang_line(&mut self, line: &str) -> Result<()> {
        let body = line.strip_prefix('!').unwrap_or(line);
        match body.trim_start().split_once(':') {
            Some(("Name", text)) => self.read(Kind::Name, text.trim_start()),
            Some(("Author", text)) => self.read(Kind::Author, text.trim_start()),
            _ => self.read(Kind::Text, body),
        }
    }

    pub fn retain(&mut self, mut keep: impl FnMut(&str) -> bool) {
        self.lines.retain(|(_, text)| keep(text));
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.lines.iter().map(|(_, text)| text.as_str())
    }

    pub fn write(&self, out: &mut dyn Write, markers: &Markers) -> io::Result<()> {
        for (kind, text) in &self.lines {
            let marker = match kind {
                Kind::Name => markers.name,
                Kind::Author => markers.author,
                Kind::Text => markers.text,
            };
            writeln!(out, "{}{text}", if text.is_empty() { marker.trim_end() } else { marker })?;
        }
        Ok(())
    }
}
