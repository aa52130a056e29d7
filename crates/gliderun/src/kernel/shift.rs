//! Moving every bit of a vector to a neighbouring position.

#[cfg(feature = "std")]
use super::Aligned;
use super::Isa;

/// Moves the whole vector up by one byte. The highest comes round to the bottom, a bit higher,
/// and the lowest bit is left meaningless.
#[inline(always)]
pub fn byte_up<I: Isa>(isa: I, vector: I::Vector) -> I::Vector {
    vector << 8 | isa.lanes_up(vector << 1, vector) >> 56
}

/// The mirror image of [`byte_up`].
#[inline(always)]
pub fn byte_down<I: Isa>(isa: I, vector: I::Vector) -> I::Vector {
    vector >> 8 | isa.lanes_down(vector, vector >> 1) << 56
}

/// Swaps bit `i` of each byte of vector `j` with bit `j` of that byte of vector `i`.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn transpose_bytes<I: Isa>(isa: I, words: &mut [I::Words; 8]) {
    // Written out, because the compiler may keep a loop, with its vectors in memory.
    seq_macro::seq!(J in 0..8 { let mut vectors = [#(isa.load(&words[J]),)*]; });
    macro_rules! swap_bits {
        ($distance:literal, $low_bits:literal, $($first:literal)*) => {$(
            let low_bits = isa.splat($low_bits * 0x0101_0101_0101_0101);
            let (a, b) = (vectors[$first], vectors[$first + $distance]);
            (vectors[$first], vectors[$first + $distance]) = if I::HAS_TERNARY {
                (isa.select(low_bits, a, b << $distance), isa.select(low_bits, a >> $distance, b))
            } else {
                let differing = (a >> $distance ^ b) & low_bits;
                (a ^ differing << $distance, b ^ differing)
            };
        )*};
    }
    swap_bits!(4, 0x0F, 0 1 2 3);
    swap_bits!(2, 0x33, 0 1 4 5);
    swap_bits!(1, 0x55, 0 2 4 6);
    seq_macro::seq!(J in 0..8 { words[J] = isa.to_words(vectors[J]); });
}

/// A move of every bit by a fixed distance within its group, as data that any back end runs.
#[cfg(feature = "std")]
#[derive(Clone, Copy, Debug)]
pub struct Shift {
    /// The result is `vector << left & from_left | vector >> right & from_right`, with the lanes
    /// permuted first on the side that crosses from one lane to another.
    left: u32,
    right: u32,
    from_left: Aligned,
    from_right: Aligned,
    crossing: Option<Aligned>,
}

#[cfg(feature = "std")]
impl Shift {
    /// The shifts up and down by `distance` bits within groups of `group` bits, both powers of
    /// two. Bits that leave a group come back at its other end if `wrap`.
    pub fn pair(lanes: usize, group: usize, distance: usize, wrap: bool) -> (Shift, Shift) {
        let span = group.min(64);
        // Whole lanes move when the distance is a lane or more: nothing then stays in its lane.
        let (staying, crossing) =
            if distance < span { (distance as u32, (span - distance) as u32) } else { (0, 0) };
        let build = |up: bool| -> Shift {
            let (mut stays, mut crosses, mut sources) =
                (Aligned::ZERO, Aligned::ZERO, Aligned::ZERO);
            for lane in 0..lanes {
                let mut source_lane = lane;
                for bit in 0..64 {
                    let position = 64 * lane + bit;
                    let within = position % group;
                    let wrapped = if up { within < distance } else { within + distance >= group };
                    let step = if up { group - distance } else { distance };
                    let source = position - within + (within + step) % group;
                    if distance < span && !wrapped && source / 64 == lane {
                        stays.0[lane] |= 1 << bit;
                    } else {
                        source_lane = source / 64;
                        crosses.0[lane] |= u64::from(wrap || !wrapped) << bit;
                    }
                }
                sources.0[lane] =
                    u64::from_ne_bytes(core::array::from_fn(|byte| (8 * source_lane + byte) as u8));
            }
            let (left, right, from_left, from_right) = match up {
                true => (staying, crossing, stays, crosses),
                false => (crossing, staying, crosses, stays),
            };
            Shift { left, right, from_left, from_right, crossing: (group > 64).then_some(sources) }
        };
        (build(true), build(false))
    }

    /// `UP` says which shift of the pair this is.
    #[inline(always)]
    pub fn apply<I: Isa, const UP: bool>(&self, isa: I, vector: I::Vector) -> I::Vector {
        let crossed = match &self.crossing {
            Some(sources) => isa.permute(vector, isa.load_slice(&sources.0)),
            None => vector,
        };
        let (for_left, for_right) = if UP { (vector, crossed) } else { (crossed, vector) };
        (for_left << self.left & isa.load_slice(&self.from_left.0))
            | (for_right >> self.right & isa.load_slice(&self.from_right.0))
    }
}
