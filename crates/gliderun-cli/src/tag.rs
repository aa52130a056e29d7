//! The comment by which a checkpoint says which run it belongs to.

use crate::fingerprint::Fingerprint;
use gliderun_formats::Document;
use std::fmt;

const PREFIX: &str = "gliderun checkpoint: ";

#[derive(Clone, Copy)]
pub struct Tag {
    /// The board that the run started from, however often it has resumed.
    pub start: Fingerprint,
    /// The saved board. Editors keep comments, so the tag holds only while this matches.
    pub board: Fingerprint,
    /// The hash of the `--stats` rows before the saved generation.
    pub rows: Option<u64>,
}

impl Tag {
    /// Removes the tag from the comments, so that it is not handed on to a result.
    pub fn take_from(document: &mut Document) -> Option<Self> {
        let tag = document.comments().filter_map(Self::parse).last();
        document.retain_comments(|text| Self::parse(text).is_none());
        tag
    }

    fn parse(comment: &str) -> Option<Self> {
        let words = comment.strip_prefix(PREFIX)?.split(' ');
        let field = |name| words.clone().find_map(|word| word.strip_prefix(name));
        Some(Self {
            start: Fingerprint::parse(field("start=")?)?,
            board: Fingerprint::parse(field("board=")?)?,
            rows: field("rows=").and_then(|digits| u64::from_str_radix(digits, 16).ok()),
        })
    }
}

impl fmt::Display for Tag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{PREFIX}start={} board={}", self.start, self.board)?;
        self.rows.map_or(Ok(()), |rows| write!(f, " rows={rows:016x}"))
    }
}
