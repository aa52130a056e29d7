//! Files that appear whole or not at all.

use crate::error::{Error, Result};
use crate::format::names_gzip;
use atomic_write_file::AtomicWriteFile;
use flate2::{Compression, write::GzEncoder};
use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

/// A file being written, which takes the place of any old one only at [`commit`](Self::commit).
/// If it is dropped, or the process dies first, the old file is untouched.
///
/// A name that ends in `.gz` compresses. A symbolic link is followed and kept. A pipe or a
/// device, which cannot be replaced, is written directly.
#[derive(Debug)]
pub struct OutputFile {
    path: PathBuf,
    encoder: Encoder,
}

#[derive(Debug)]
enum Encoder {
    Plain(BufWriter<Target>),
    Gzip(Box<BufWriter<GzEncoder<Target>>>),
}

#[derive(Debug)]
enum Target {
    Replacement(AtomicWriteFile),
    Stream(File),
}

impl OutputFile {
    /// Starts to write `path`.
    pub fn create(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let target = replacement(path).and_then(|file| match file {
            Some(file) => Ok(Target::Replacement(file)),
            None => OpenOptions::new().append(true).open(path).map(Target::Stream),
        });
        let target = target.map_err(|error| Error::writing(error).with_path(path))?;
        let encoder = if names_gzip(path) {
            Encoder::Gzip(Box::new(BufWriter::new(GzEncoder::new(target, Compression::new(3)))))
        } else {
            Encoder::Plain(BufWriter::new(target))
        };
        Ok(Self { path: path.to_owned(), encoder })
    }

    /// Finds out whether `path` can be written, and leaves it as it is: for use before long work.
    pub fn check(path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let trial = replacement(path).and_then(|file| match file {
            // One byte shows up a disk that is already full.
            Some(mut file) => file.write_all(b"\n").and_then(|()| file.discard()),
            None => Ok(()),
        });
        trial.map_err(|error| Error::writing(error).with_path(path))
    }

    /// Flushes the file to the disk and puts it in place.
    pub fn commit(self) -> Result<()> {
        let target = match self.encoder {
            Encoder::Plain(writer) => writer.into_inner().map_err(|error| error.into_error()),
            Encoder::Gzip(writer) => {
                writer.into_inner().map_err(|error| error.into_error()).and_then(GzEncoder::finish)
            }
        };
        let committed = target.and_then(|target| match target {
            Target::Replacement(file) => file.commit(),
            Target::Stream(_) => Ok(()),
        });
        committed.map_err(|error| Error::writing(error).with_path(self.path))
    }

    fn writer(&mut self) -> &mut dyn Write {
        match &mut self.encoder {
            Encoder::Plain(writer) => writer,
            Encoder::Gzip(writer) => writer,
        }
    }
}

/// Opens the file that will replace `path`, or gives `None` if `path` is a stream.
fn replacement(path: &Path) -> io::Result<Option<AtomicWriteFile>> {
    let existing = match fs::metadata(path) {
        Ok(metadata) => Some(metadata),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let last_byte = path.as_os_str().as_encoded_bytes().last();
    if last_byte.is_some_and(|&byte| std::path::is_separator(byte.into()))
        || existing.as_ref().is_some_and(fs::Metadata::is_dir)
    {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        return Ok(None);
    }
    // `metadata` has refused a loop of links, so this ends.
    let mut path = path.to_owned();
    while let Ok(link) = fs::read_link(&path) {
        if path.starts_with("/proc") || path.starts_with("/dev/fd") {
            // An open descriptor such as /dev/stdout: the shell's `>>` must keep its meaning.
            return Ok(None);
        }
        path.pop();
        path.push(link);
    }
    if existing.is_some() {
        // Renaming would get past a file's own write protection.
        OpenOptions::new().append(true).open(&path)?;
    }
    AtomicWriteFile::open(path).map(Some)
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}

impl Write for Target {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Replacement(file) => file.write(bytes),
            Self::Stream(file) => file.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
