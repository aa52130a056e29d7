//! Keeping a file that holds work which this run would not do again.

use crate::exit::{Failure, Outcome, note};
use crate::paths::unused_beside;
use std::fs;
use std::path::Path;

/// Calls `write` to make a new file at `path`. With a `reason`, the old one is first renamed, and
/// is put back if `write` fails.
pub fn replace<T>(
    path: &Path,
    reason: Option<&str>,
    write: impl FnOnce() -> Outcome<T>,
) -> Outcome<T> {
    // A symbolic link stays, and the file that it leads to moves.
    let old = if path.is_symlink() { path.canonicalize().ok() } else { Some(path.to_owned()) };
    let Some((reason, old)) = reason.zip(old.filter(|old| old.exists())) else { return write() };
    let aside = unused_beside(&old, "-old", None);
    fs::rename(&old, &aside)
        .map_err(|error| Failure::Error(format!("{}: cannot write: {error}", aside.display())))?;
    let written = write();
    if written.is_ok() || fs::rename(&aside, &old).is_err() {
        note(format_args!("{} {reason}; it is now {}", path.display(), aside.display()));
    }
    written
}
