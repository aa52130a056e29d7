//! Saving from the viewer.

use crate::losses::misread_by_golly;
use gliderun_formats::picture::{PictureFormat, RenderOptions};
use gliderun_formats::{Document, Format};
use std::path::{Path, PathBuf};

/// The file that a typed name means. No shell has expanded its `~`.
pub fn path_of(name: &str) -> PathBuf {
    match name.strip_prefix("~/").zip(std::env::home_dir()) {
        Some((rest, home)) => home.join(rest),
        None => name.into(),
    }
}

/// Saves in the format that the name asks for, and says for the status line how that went.
pub fn save(document: &mut Document, path: &Path) -> Result<String, String> {
    let saved = format!("saved {}", path.display());
    let outcome = if PictureFormat::from_extension(path).is_some() {
        RenderOptions::new().save(document.universe_mut(), path, None, |_| true).map(|_| saved)
    } else {
        let format = Format::from_extension(path).unwrap_or(document.default_format());
        document.save(path, Some(format)).map(|()| {
            match misread_by_golly(document.universe(), format) {
                Some(warning) => format!("{saved}; {warning}"),
                None if format.is_lossless() => saved,
                None => format!("{saved} as {format}, which keeps only the cells"),
            }
        })
    };
    outcome.map_err(|error| format!("not saved: {error}"))
}
