//! Holds the `no_std` build to the reference, and a 128x64 display to 4 KiB of stack. Linux only.
//!
//! Run it alone, as `cargo run -p gliderun-embedded`: any other package would turn `std` on.

use std::hint::black_box;
use std::os::unix::fs::FileExt;
use std::sync::atomic::{AtomicUsize, Ordering};

use gliderun::{Edge, Flat, Matrix, Packed, Stepper};
use gliderun_reference::{Grid, Rule, bounded, random};

const PAINTED: usize = 256 << 10;
const PAINT: u8 = 0xA5;

/// Paints the stack below the caller, and returns where the paint starts.
#[inline(never)]
fn paint() -> usize {
    black_box(&mut [PAINT; PAINTED]).as_ptr().addr()
}

/// The bytes of stack that stepping takes. Another thread looks, so that looking takes none.
fn stack_used(stepper: Stepper, mut matrix: impl Matrix + Send) -> usize {
    #[inline(never)]
    fn step(stepper: &Stepper, matrix: &mut impl Matrix) {
        stepper.step(matrix).expect("the matrix is valid");
    }
    // The first call of a C function may look it up, on the stack.
    step(&stepper, &mut matrix);
    let start = AtomicUsize::new(0);
    std::thread::scope(|scope| {
        scope.spawn(|| {
            let painted = paint();
            step(&stepper, &mut matrix);
            start.store(painted, Ordering::SeqCst);
            while start.load(Ordering::SeqCst) != 0 {}
        });
        while start.load(Ordering::SeqCst) == 0 {
            std::thread::yield_now();
        }
        let (mut stack, memory) = (vec![0; PAINTED], std::fs::File::open("/proc/self/mem"));
        let read = memory.and_then(|memory| {
            memory.read_exact_at(&mut stack, start.load(Ordering::SeqCst) as u64)
        });
        start.store(0, Ordering::SeqCst);
        read.expect("a process can read itself");
        stack.iter().skip_while(|&&byte| byte == PAINT).count()
    })
}

fn main() {
    for (width, height) in
        [(3, 4), (5, 700), (128, 64), (320, 240), (1100, 200), (16_384, 5), (33_000, 4)]
    {
        for (generations, grid) in
            [(1, Grid::Dead), (2, true.into()), (3, Grid::Cross), (40, Grid::Dead)]
        {
            // Past 16,384 a twist needs the heap.
            let grid = if width > 16_384 && grid == Grid::Cross { Grid::WrapX } else { grid };
            let mut board = random::board(width, height, 0.5, 1);
            let expected = bounded::run(&board, Rule::LIFE, grid, generations);
            let topology = grid.suffix(width, height).parse().expect("it is a grid");
            Stepper::new()
                .generations(generations)
                .topology(topology)
                .step(&mut board.iter_mut().map(Vec::as_mut_slice).collect::<Vec<_>>()[..])
                .expect("it is valid");
            assert!(board == expected, "{width}x{height} {grid:?} {generations}");
        }
    }

    let used = |rule: &str, edge: Edge| -> usize {
        let stepper = Stepper::new().edge(edge).rule(rule.parse().expect("it is a rule"));
        let each = [1, 100].map(|generations| stepper.generations(generations)).map(|stepper| {
            let packed = stack_used(stepper, Packed::msb_first(&mut [0x5A_u8; 16 * 64], 128));
            let bytes = stack_used(stepper, Flat::new(&mut [1_u8; 128 * 64], 128));
            packed.max(bytes).max(stack_used(stepper, [[true; 128]; 64]))
        });
        println!("128x64, {rule}, {edge}: {} bytes of stack", each[0].max(each[1]));
        each[0].max(each[1])
    };
    let plain =
        ["B3/S23", "B36/S125"].map(|rule| [Edge::Dead, Edge::Wrap].map(|edge| used(rule, edge)));
    let twisted = ["tlife", "B2/S34H"].map(|rule| used(rule, Edge::Klein));
    assert!(plain.as_flattened().iter().all(|&bytes| bytes <= 4096));
    assert!(twisted.iter().all(|&bytes| bytes <= 6144));
}
