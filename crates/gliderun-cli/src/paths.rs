//! What the paths among the arguments stand for.

use std::path::Path;

/// `path`, unless it is the `-` that stands for a standard stream.
pub fn named_file(path: Option<&Path>) -> Option<&Path> {
    path.filter(|path| path.as_os_str() != "-")
}

/// Whether two paths, which need not exist yet, name one regular file.
pub fn is_same_file(first: &Path, second: &Path) -> bool {
    let resolve = |path: &Path| {
        path.canonicalize().ok().or_else(|| {
            let path = std::path::absolute(path).ok()?;
            Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
        })
    };
    let is_stream = first.metadata().is_ok_and(|metadata| !metadata.is_file());
    !is_stream && resolve(first).is_some_and(|first| Some(first) == resolve(second))
}
