//! Packing and unpacking rows of integers with vectors, compiled once for every type of matrix.

use super::grid::{Area, Invalid, Measures};
use crate::kernel::integers;
use crate::kernel::packer::{Packer, PackerJob};

/// The memory of each row.
pub trait RowBytes {
    fn shared(&mut self, y: usize) -> &[u8];
    fn exclusive(&mut self, y: usize) -> &mut [u8];
}

struct Convert<'a, W> {
    table: &'a mut dyn RowBytes,
    measures: &'a Measures,
    area: &'a Area,
    words: W,
}

impl<W> Convert<'_, W> {
    /// Where the cells to prefetch beside row `y` start.
    #[inline(always)]
    fn ahead(&mut self, y: usize, size: usize) -> Option<*const u8> {
        let Convert { table, measures, area, .. } = self;
        let is_wanted = area.ahead > 0 && y + area.ahead < measures.height;
        is_wanted
            .then(|| table.shared(y + area.ahead).as_ptr().wrapping_add(area.columns.start * size))
    }
}

pub fn read(
    table: &mut dyn RowBytes,
    size: usize,
    measures: &Measures,
    area: &Area,
    words: &mut [u64],
) -> Result<(), Invalid> {
    integers::run(measures.instructions, size, Convert { table, measures, area, words })
}

impl PackerJob for Convert<'_, &mut [u64]> {
    type Output = Result<(), Invalid>;

    #[inline(always)]
    fn run<P: Packer>(mut self, packer: P) -> Self::Output {
        let (Area { rows, columns, stride, .. }, length) =
            (self.area.clone(), self.measures.width * P::SIZE);
        let bytes = columns.start * P::SIZE..columns.end * P::SIZE;
        let mut is_valid = true;
        if columns.len() <= 64 {
            for (index, y) in rows.enumerate() {
                let row =
                    Some(self.table.shared(y)).filter(|row| row.len() == length).ok_or(Invalid)?;
                let (bits, row_is_valid) = packer.pack_word(&row[bytes.clone()]);
                (self.words[index * stride], is_valid) = (bits, is_valid & row_is_valid);
            }
        } else {
            for (index, y) in rows.enumerate() {
                let ahead = self.ahead(y, P::SIZE);
                let row =
                    Some(self.table.shared(y)).filter(|row| row.len() == length).ok_or(Invalid)?;
                is_valid &=
                    packer.pack(&row[bytes.clone()], &mut self.words[index * stride..], ahead);
            }
        }
        if is_valid { Ok(()) } else { Err(Invalid) }
    }
}

pub fn write(
    table: &mut dyn RowBytes,
    size: usize,
    measures: &Measures,
    area: &Area,
    words: &[u64],
) {
    integers::run(measures.instructions, size, Convert { table, measures, area, words });
}

impl PackerJob for Convert<'_, &[u64]> {
    type Output = ();

    #[inline(always)]
    fn run<P: Packer>(mut self, packer: P) {
        let Area { rows, columns, stride, .. } = self.area.clone();
        let bytes = columns.start * P::SIZE..columns.end * P::SIZE;
        if columns.len() <= 64 {
            for (index, y) in rows.enumerate() {
                let word = self.words[index * stride];
                packer.unpack_word(word, &mut self.table.exclusive(y)[bytes.clone()]);
            }
        } else {
            for (index, y) in rows.enumerate() {
                let ahead = self.ahead(y, P::SIZE);
                packer.unpack(
                    &self.words[index * stride..],
                    &mut self.table.exclusive(y)[bytes.clone()],
                    ahead,
                );
            }
        }
    }
}
