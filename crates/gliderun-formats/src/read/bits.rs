//! A growing string of bits.

#[derive(Default)]
pub struct Bits {
    /// Bits past `length` are zero.
    words: Vec<u64>,
    length: u64,
}

impl Bits {
    pub fn len(&self) -> u64 {
        self.length
    }

    pub fn words(&self) -> &[u64] {
        &self.words
    }

    #[inline]
    pub fn push(&mut self, bit: bool) {
        self.append(bit.into(), 1);
    }

    /// Appends the low `count` bits of `bits`, whose other bits must be zero.
    #[inline]
    pub fn append(&mut self, bits: u64, count: u32) {
        let used = (self.length % 64) as u32;
        match self.words.last_mut() {
            Some(last) if used > 0 => {
                *last |= bits << used;
                if used + count > 64 {
                    self.words.push(bits >> (64 - used));
                }
            }
            _ if count > 0 => self.words.push(bits),
            _ => {}
        }
        self.length += u64::from(count);
    }

    #[inline]
    pub fn append_run(&mut self, bit: bool, mut count: u64) {
        while count > 0 {
            let piece = count.min(64) as u32;
            self.append(if bit { u64::MAX >> (64 - piece) } else { 0 }, piece);
            count -= u64::from(piece);
        }
    }

    /// Removes the words that are full, and gives them.
    pub fn drain_full_words(&mut self) -> impl Iterator<Item = u64> {
        let full = (self.length / 64) as usize;
        self.length %= 64;
        self.words.drain(..full)
    }

    pub fn truncate(&mut self, length: u64) {
        self.words.truncate(length.div_ceil(64) as usize);
        if let Some(last) = self.words.last_mut() {
            *last &= u64::MAX >> (length.wrapping_neg() % 64);
        }
        self.length = length;
    }

    /// The first `count` bits from `start`, or the first 64 if those are fewer. `count` is not 0.
    pub fn word_at(&self, start: u64, count: u64) -> u64 {
        let word = |index: u64| u128::from(self.words.get(index as usize).copied().unwrap_or(0));
        let pair = word(start / 64) | word(start / 64 + 1) << 64;
        (pair >> (start % 64)) as u64 & u64::MAX >> (64 - count.min(64))
    }
}
