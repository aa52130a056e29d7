//! Moving every bit of a vector to a neighbouring position.

use super::vector::{Aligned, Isa};

/// A move of every bit by a fixed distance within its group, as data that any back end runs.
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
    #[cfg_attr(not(unoptimized), inline(always))]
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
