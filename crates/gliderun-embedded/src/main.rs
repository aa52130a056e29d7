//! Holds the `no_std` build to the reference, and a 128x64 display to 4 KiB of stack. Linux only.
//!
//! Run it alone, as `cargo run -p gliderun-embedded`: any other package would turn `std` on.

use std::hint::black_box;
use std::os::unix::fs::FileExt;
use std::sync::atomic::{AtomicUsize, Ordering};

use gliderun::{Edge, Flat, Matrix, Packed, Stepper};
use gliderun_reference::{Rule, bounded, random};

const LIMIT: usize = 4096;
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
    for (width, height) in [(3, 4), (5, 700), (128, 64), (320, 240), (1100, 200), (40_000, 5)] {
        for (generations, edge) in [(1, Edge::Dead), (2, Edge::Wrap), (40, Edge::Dead)] {
            let mut board = random::board(width, height, 0.5, 1);
            let expected = bounded::run(&board, Rule::LIFE, edge == Edge::Wrap, generations);
            Stepper::new()
                .generations(generations)
                .edge(edge)
                .step(&mut board.iter_mut().map(Vec::as_mut_slice).collect::<Vec<_>>()[..])
                .expect("it is valid");
            assert!(board == expected, "{width}x{height} {edge} {generations}");
        }
    }

    let mut most = 0;
    for (generations, rule) in [(1, "B3/S23"), (100, "B3/S23"), (1, "B36/S125")] {
        for &edge in Edge::ALL.iter().filter(|&&edge| edge != Edge::Sphere) {
            let stepper = Stepper::new().generations(generations).edge(edge);
            let stepper = stepper.rule(rule.parse().expect("it is a rule"));
            let used = [
                stack_used(stepper, Packed::msb_first(&mut [0x5A_u8; 16 * 64], 128)),
                stack_used(stepper, Flat::new(&mut [1_u8; 128 * 64], 128)),
                stack_used(stepper, &mut [[true; 128]; 64]),
            ];
            assert!(used.iter().all(|&bytes| bytes <= LIMIT), "{stepper:?} took {used:?} bytes");
            most = used.into_iter().fold(most, usize::max);
        }
    }
    println!("a 128x64 display takes at most {most} bytes of stack");
}
