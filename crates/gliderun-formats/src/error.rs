//! What went wrong, and where.

use crate::printable::escaped;
use std::path::{Path, PathBuf};
use std::{fmt, io};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A place in a text file. Both numbers start at 1, and columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub line: u64,
    pub column: u64,
}

/// The broad cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The operating system failed a read or a write.
    Io,
    /// The input is not a board, or does not fit its grid.
    Invalid,
    /// A rule, grid or format that gliderun does not handle.
    Unsupported,
    /// More than the memory limit, or one of the documented limits, allows.
    Limit,
    /// The options contradict each other.
    Options,
}

/// A failed read or write. It displays as one line, `file:line:column: cause`, free of control
/// characters.
#[derive(Debug)]
pub struct Error(Box<Details>);

#[derive(Debug)]
struct Details {
    kind: ErrorKind,
    cause: String,
    path: Option<PathBuf>,
    position: Option<Position>,
    /// The position is settled, even if there is none.
    is_placed: bool,
    io: Option<io::Error>,
}

impl Error {
    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The file at fault, if it has a name.
    pub fn path(&self) -> Option<&Path> {
        self.0.path.as_deref()
    }

    /// The line at fault, counted from 1.
    pub fn line(&self) -> Option<u64> {
        self.0.position.map(|position| position.line)
    }

    /// The column at fault, counted in characters from 1.
    pub fn column(&self) -> Option<u64> {
        self.0.position.map(|position| position.column)
    }

    /// The operating system's error, when the kind is [`ErrorKind::Io`].
    pub fn io_error(&self) -> Option<&io::Error> {
        self.0.io.as_ref()
    }

    /// Names the file at fault, unless the error already does.
    #[must_use]
    pub fn with_path(mut self, path: impl Into<PathBuf>) -> Self {
        self.0.path.get_or_insert_with(|| path.into());
        self
    }

    #[cold]
    pub(crate) fn new(kind: ErrorKind, cause: impl fmt::Display) -> Self {
        let cause = escaped(&cause.to_string());
        let is_placed = kind == ErrorKind::Options;
        Self(Box::new(Details { kind, cause, path: None, position: None, is_placed, io: None }))
    }

    pub(crate) fn invalid(cause: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Invalid, cause)
    }

    pub(crate) fn unsupported(cause: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Unsupported, cause)
    }

    pub(crate) fn limit(cause: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Limit, cause)
    }

    pub(crate) fn options(cause: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Options, cause)
    }

    pub(crate) fn reading(error: io::Error) -> Self {
        Self::io("cannot read", error)
    }

    pub(crate) fn writing(error: io::Error) -> Self {
        Self::io("cannot write", error)
    }

    pub(crate) fn spooling(error: io::Error) -> Self {
        Self::io("cannot keep a temporary file here", error)
    }

    fn io(action: &str, error: io::Error) -> Self {
        let mut this = Self::new(ErrorKind::Io, format_args!("{action}: {error}"));
        this.0.io = Some(error);
        this
    }

    /// Adds what the user can do about it.
    pub(crate) fn advise(mut self, advice: &str) -> Self {
        self.0.cause = format!("{}; {advice}", self.0.cause);
        self
    }

    /// Gives the place at fault, unless the error already has one, or is about another file or
    /// about the options.
    pub(crate) fn at(self, position: Position) -> Self {
        self.placed(Some(position))
    }

    /// As [`at`](Self::at). `None` says that no place in the file is at fault.
    pub(crate) fn placed(mut self, position: Option<Position>) -> Self {
        if self.0.path.is_none() && !self.0.is_placed {
            (self.0.position, self.0.is_placed) = (position, true);
        }
        self
    }
}

impl From<gliderun::Error> for Error {
    fn from(error: gliderun::Error) -> Self {
        use gliderun::Error::{
            BirthsFromNothing, Invalid, NoSuchState, OutsideBoard, OutsideStrip, WrongEngine,
        };
        match error {
            OutsideBoard { .. } | OutsideStrip { .. } | Invalid { .. } | NoSuchState { .. } => {
                Self::invalid(error)
            }
            WrongEngine { .. } | BirthsFromNothing { .. } => Self::unsupported(error),
            _ => Self::limit(error),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let path = self.path().map(|path| escaped(&path.to_string_lossy()));
        match (path, self.0.position) {
            (Some(path), Some(Position { line, column })) => write!(f, "{path}:{line}:{column}: ")?,
            (Some(path), None) => write!(f, "{path}: ")?,
            (None, Some(Position { line, column })) => write!(f, "line {line}, column {column}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.0.cause)
    }
}

impl std::error::Error for Error {}
