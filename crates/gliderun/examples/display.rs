//! The frame buffer of a 128x64 monochrome display, stepped as it is. This needs no `std`.

use gliderun::{Edge, MatrixError, Packed, Stepper};

const WIDTH: usize = 128;
const ROW_BYTES: usize = WIDTH / 8;

fn main() -> Result<(), MatrixError> {
    let mut frame = [0_u8; ROW_BYTES * 64];
    for (y, glider_row) in [0b0100_0000, 0b0010_0000, 0b1110_0000].into_iter().enumerate() {
        frame[y * ROW_BYTES] = glider_row;
    }
    let (start, stepper) = (frame, Stepper::new().edge(Edge::Wrap));
    for _ in 0..4 * WIDTH {
        stepper.step(&mut Packed::msb_first(&mut frame, WIDTH))?;
    }
    assert_eq!(frame, start);
    println!("the glider is back after {} frames", 4 * WIDTH);
    Ok(())
}
