//! Decodes the bulk of a dense pattern, `b` and `o` with counts below ten, without a branch that
//! depends on the cells.

use crate::read::bits::Bits;

/// Bytes that are decoded at once.
pub const GROUP: usize = 8;
/// The most cells that one group can hold: a count may be left over from the group before.
const GROUP_CELLS: u64 = 9 * (GROUP as u64 / 2);

// A byte's class is one of these, or the digit itself for 1 to 9.
const LINE_END: usize = 10;
const DEAD: usize = 11;
const LIVE: usize = 12;
const OTHER: usize = 0;

static CLASS: [u8; 256] = {
    let mut classes = [OTHER as u8; 256];
    let mut digit = 1;
    while digit <= 9 {
        classes[b'0' as usize + digit] = digit as u8;
        digit += 1;
    }
    classes[b'\n' as usize] = LINE_END as u8;
    classes[b'b' as usize] = DEAD as u8;
    classes[b'o' as usize] = LIVE as u8;
    classes
};

/// Stands for a length when a byte is not for this decoder, and shows in any sum of lengths.
const REFUSED: u16 = 0x100;

/// The cells that a byte adds and their number, at `16 * the class before + its own class`.
static STEP: [(u16, u16); 256] = {
    let mut steps = [(0, REFUSED); 256];
    let mut before = 1;
    while before <= LIVE {
        let counted = before <= 9;
        let length = if counted { before as u16 } else { 1 };
        steps[16 * before + DEAD] = (0, length);
        steps[16 * before + LIVE] = ((1 << length) - 1, length);
        let mut class = 1;
        while class <= LINE_END && !counted {
            steps[16 * before + class] = (0, 0);
            class += 1;
        }
        before += 1;
    }
    steps
};

/// Appends at most `room` cells to `row` from the start of `text`, which starts a token, and gives
/// the number of bytes used, which end one.
pub fn decode(text: &[u8], row: &mut Bits, room: u64) -> usize {
    let last_start = row.len().saturating_add(room).saturating_sub(GROUP_CELLS);
    let (mut used, mut before) = (0, LINE_END as u8);
    for group in text.as_chunks::<GROUP>().0 {
        let (mut cells, mut length, mut class_before) = (0, 0, before);
        for &byte in group {
            let class = CLASS[usize::from(byte)];
            let (added, count) = STEP[usize::from(class_before << 4 | class)];
            cells |= u64::from(added).wrapping_shl(length);
            length += u32::from(count);
            class_before = class;
        }
        if length >= REFUSED.into() || row.len() >= last_start {
            break;
        }
        row.append(cells, length);
        (used, before) = (used + GROUP, class_before);
    }
    // A count whose symbol was not reached is left to be read again.
    used - usize::from(before <= 9)
}
