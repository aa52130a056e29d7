//! A matrix kept in a temporary file at one bit a cell, from which any band of rows can be loaded.

use super::bits::Bits;
use super::header::Header;
use super::matrix::{self, MatrixBits, Order, Shape};
use super::options::ReadOptions;
use crate::error::{Error, Result};
use gliderun::{Size, Universe};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use tempfile::SpooledTempFile;

/// A matrix of fewer bytes stays in memory.
const UNWRITTEN_BYTES: usize = 1 << 16;

pub struct Spool {
    /// It has no name, so that nothing is left behind however the process ends.
    file: SpooledTempFile,
    pub folder: PathBuf,
    pub shape: Shape,
}

impl Spool {
    /// Keeps in `folder` the matrix that `fill` adds.
    pub fn new(
        folder: &Path,
        options: &ReadOptions,
        fill: impl FnOnce(&mut MatrixBits<'_>) -> Result<Shape>,
    ) -> Result<Self> {
        let mut file = tempfile::spooled_tempfile_in(UNWRITTEN_BYTES, folder);
        let mut write =
            |bytes: &[u8]| file.write_all(bytes).map_err(|e| Error::spooling(e, folder));
        let mut cells = MatrixBits::new(options, Some(&mut write));
        let shape = fill(&mut cells)?;
        cells.finish_spool()?;
        Ok(Self { file, folder: folder.to_owned(), shape })
    }

    /// These rows alone, as a board.
    pub fn load(&mut self, rows: Range<u64>, options: &ReadOptions) -> Result<Universe> {
        let Size { width, height } = self.shape.size;
        let size = Size::new(width, rows.end - rows.start);
        let mut bits = Bits::default();
        let (order, copied) = match self.shape.order {
            Order::Rows { start, stride } => {
                // A row's label, which `stride` counts, comes before the row.
                let count = (size.height * stride).saturating_sub(stride - width);
                let copied = self.copy(start + rows.start * stride, count, &mut bits);
                (Order::Rows { start: 0, stride }, copied)
            }
            Order::Columns => {
                let copy_column = |x| self.copy(x * height + rows.start, size.height, &mut bits);
                (Order::Columns, (0..width).try_for_each(copy_column))
            }
        };
        copied.map_err(|error| Error::spooling(error, &self.folder))?;
        let shape = Shape { size, order, separator: None };
        Ok(matrix::load(&bits, shape, Header::default(), options)?.into_universe())
    }

    /// Appends to `bits` the `count` from bit `start` of the file on.
    fn copy(&mut self, start: u64, count: u64, bits: &mut Bits) -> io::Result<()> {
        let mut bytes = vec![0; 8 * (start % 64 + count).div_ceil(64) as usize];
        self.file.seek(SeekFrom::Start(start / 64 * 8))?;
        self.file.read_exact(&mut bytes)?;
        let mut whole = Bits::default();
        bytes.as_chunks().0.iter().for_each(|&word| whole.append(u64::from_le_bytes(word), 64));
        for done in (0..count).step_by(64) {
            let left = count - done;
            bits.append(whole.word_at(start % 64 + done, left), left.min(64) as u32);
        }
        Ok(())
    }
}
