//! Files are replaced whole or not at all.

use crate::common::*;
use gliderun_formats::{Format, OutputFile, ReadOptions};
use std::fs;
use std::io::Write;

#[test]
fn the_name_chooses_format_and_compression() {
    let folder = tempfile::tempdir().unwrap();
    let document = read("010\n001\n111\n");
    for (name, asked, expected) in [
        ("a.RLE", None, Format::Rle),
        ("a.mc.gz", None, Format::Macrocell),
        ("a.npy.GZ", None, Format::Npy),
        ("a.gz", None, Format::Txt),
        ("a.csv", Some(Format::Json), Format::Json),
    ] {
        let path = folder.path().join(name);
        document.save(&path, asked).unwrap();
        let is_gzip = fs::read(&path).unwrap().starts_with(b"\x1f\x8b");
        assert_eq!(is_gzip, name.to_lowercase().ends_with(".gz"), "{name}");
        let saved = ReadOptions::new().open(&path).unwrap();
        assert_eq!((saved.format(), cells(saved.universe())), (Some(expected), GLIDER.to_vec()));
    }
}

#[test]
fn nothing_changes_before_the_commit() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old.json");
    fs::write(&path, "old").unwrap();

    OutputFile::check(&path).unwrap();
    OutputFile::check(folder.path().join("new.json")).unwrap();
    let mut file = OutputFile::create(&path).unwrap();
    file.write_all(&[b'x'; 100_000]).and_then(|()| file.flush()).unwrap();
    assert_eq!(fs::read(&path).unwrap(), b"old");
    drop(file);
    let error = read("o1000000$1000000bo!").save(&path, None).unwrap_err();
    assert_eq!(error.path(), Some(&*path));

    assert_eq!(fs::read(&path).unwrap(), b"old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn places_that_cannot_be_written() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["", "missing/a.rle", "missing/", &"long".repeat(100)] {
        assert!(OutputFile::check(folder.path().join(name)).unwrap_err().io_error().is_some());
    }
}

#[test]
fn a_long_name_that_passes_the_check_can_be_saved() {
    let folder = tempfile::tempdir().unwrap();
    let mut saved = 0;
    for length in 240..260 {
        let path = folder.path().join("n".repeat(length));
        let is_accepted = OutputFile::check(&path).is_ok();
        assert_eq!(read("1").save(&path, None).is_ok(), is_accepted, "{length}");
        saved += usize::from(is_accepted);
    }
    assert!(saved > 0);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), saved);
}

#[cfg(unix)]
#[test]
fn links_and_permissions_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let (link, target) = (folder.path().join("link.txt"), folder.path().join("target"));
    symlink("target", &link).unwrap();
    read("10").save(&link, None).unwrap();
    fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
    read("01").save(&link, None).unwrap();

    assert!(link.is_symlink());
    assert_eq!(fs::read(&target).unwrap(), b"01\n");
    assert_eq!(target.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}
