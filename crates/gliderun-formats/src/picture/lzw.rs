//! The compressed pixels of a GIF frame, written as they come. The `gif` crate's own encoder needs
//! the whole frame in memory.

use std::io::{self, Write};
use weezl::encode::Encoder;
use weezl::{BitOrder, LzwStatus};

/// The data of a GIF comes in blocks of at most this many bytes, each after its length.
const BLOCK_BYTES: usize = 255;

pub struct LzwWriter<W> {
    out: W,
    encoder: Encoder,
    block: [u8; BLOCK_BYTES],
    length: usize,
}

impl<W: Write> LzwWriter<W> {
    /// Starts the data for pixels of `bits` bits, from 2 to 8.
    pub fn new(mut out: W, bits: u8) -> io::Result<Self> {
        out.write_all(&[bits])?;
        let encoder = Encoder::new(BitOrder::Lsb, bits);
        Ok(Self { out, encoder, block: [0; BLOCK_BYTES], length: 0 })
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.encoder.finish();
        while !matches!(self.encode(&[])?, (_, LzwStatus::Done)) {}
        if self.length > 0 {
            self.write_block()?;
        }
        // An empty block ends the data.
        self.write_block()
    }

    /// Returns how many of the pixels it took.
    fn encode(&mut self, pixels: &[u8]) -> io::Result<(usize, LzwStatus)> {
        let result = self.encoder.encode_bytes(pixels, &mut self.block[self.length..]);
        self.length += result.consumed_out;
        if self.length == BLOCK_BYTES {
            self.write_block()?;
        }
        Ok((result.consumed_in, result.status.map_err(io::Error::other)?))
    }

    fn write_block(&mut self) -> io::Result<()> {
        let length = std::mem::take(&mut self.length);
        self.out.write_all(&[length as u8])?;
        self.out.write_all(&self.block[..length])
    }
}

impl<W: Write> Write for LzwWriter<W> {
    fn write(&mut self, pixels: &[u8]) -> io::Result<usize> {
        let mut rest = pixels;
        while !rest.is_empty() {
            rest = &rest[self.encode(rest)?.0..];
        }
        Ok(pixels.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
