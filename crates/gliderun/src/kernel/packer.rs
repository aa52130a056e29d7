//! What turns integers that hold 0 or 1 into bits and back.

/// Converts integers, given as their bytes.
pub trait Packer: Copy {
    /// Bytes in one integer.
    const SIZE: usize;

    /// One bit for each of up to 64 `cells`, and whether they were all 0 or 1.
    fn pack_word(self, cells: &[u8]) -> (u64, bool);

    /// Writes the low bits of `bits` to up to 64 `cells`.
    fn unpack_word(self, bits: u64, cells: &mut [u8]);

    /// Packs any number of cells, and says whether they were all 0 or 1. Meanwhile it prefetches as
    /// many bytes from `ahead`.
    fn pack(self, cells: &[u8], words: &mut [u64], ahead: Option<*const u8>) -> bool;

    /// The inverse of [`Self::pack`].
    fn unpack(self, words: &[u64], cells: &mut [u8], ahead: Option<*const u8>);
}

/// Work that is compiled once for each instruction set and integer size.
pub trait PackerJob {
    type Output;
    fn run<P: Packer>(self, packer: P) -> Self::Output;
}
