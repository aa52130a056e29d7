//! What the paths among the arguments stand for.

use std::iter;
use std::path::{Path, PathBuf};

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

/// A name beside `path` that no file has: its own, with `label` and perhaps a number before the
/// extension. That is `path`'s own, such as `.rle.gz`, unless another is given.
pub fn unused_beside(path: &Path, label: &str, extension: Option<&str>) -> PathBuf {
    // Most file systems allow 255 bytes in all.
    const MAX_STEM_BYTES: usize = 200;
    let is_gzip = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("gz"));
    let plain = if is_gzip { path.with_extension("") } else { path.to_owned() };
    let stem = plain.file_stem().unwrap_or_default().to_string_lossy();
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let extension = extension.or(name.strip_prefix(&*stem)).unwrap_or_default();
    let stem = &stem[..stem.floor_char_boundary(MAX_STEM_BYTES)];
    let mut numbers = iter::once(String::new()).chain((2_u64..).map(|number| format!("-{number}")));
    let unused = numbers.find_map(|number| {
        let path = path.with_file_name(format!("{stem}{label}{number}{extension}"));
        path.symlink_metadata().is_err().then_some(path)
    });
    unused.expect("the numbers do not run out")
}
