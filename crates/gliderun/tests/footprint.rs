//! Stepping a matrix takes no heap and little stack.
//!
//! The counter is global, to see every thread, so this test runs without a harness beside it.

use gliderun::{Edge, Flat, Packed, Stepper};
use gliderun_reference::{Rule, bounded, random};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, Stats, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<std::alloc::System> = &INSTRUMENTED_SYSTEM;

fn step_every_path() {
    let shapes =
        [(0, 0), (4, 3), (25, 25), (40, 900), (3, 20_000), (40_000, 3), (300, 300), (1100, 800)];
    for ((width, height), rule) in
        shapes.into_iter().flat_map(|shape| [(shape, "Life"), (shape, "B36/S125")])
    {
        let mut nested = random::board(width, height, 0.5, 1);
        let mut flat: Vec<i64> = nested.iter().flatten().map(|&cell| cell.into()).collect();
        let (mut bad, expected) = (nested.clone(), bounded::step(&nested, Rule::LIFE, false));
        let mut bits = vec![0x5A_u8; width.div_ceil(8) * height];
        bad.push(vec![2; width.max(1)]);

        let region = Region::new(ALLOCATOR);
        gliderun::step(&mut nested).unwrap();
        let stepper = Stepper::new().generations(3).edge(Edge::Wrap).rule(rule.parse().unwrap());
        stepper.step(&mut Flat::new(&mut flat, width)).unwrap();
        stepper.step(&mut bad).unwrap_err();
        stepper.generations(100).step(&mut Flat::new(&mut flat, width)).unwrap();
        if width <= 16_384 && height <= 16_384 {
            let twisted = stepper
                .edge(Edge::Cross)
                .rule(gliderun::Rule::from_fn(|block| block[0][1] ^ block[2][2]));
            twisted.step(&mut Flat::new(&mut flat, width)).unwrap();
            twisted.rule("tlife".parse().unwrap()).step(&mut Flat::new(&mut flat, width)).unwrap();
            twisted.generations(100).step(&mut Flat::new(&mut flat, width)).unwrap();
        }
        stepper.step(&mut Packed::msb_first(&mut bits, width)).unwrap();
        assert_eq!(region.change(), Stats::default(), "{width}x{height}");
        assert!(nested == expected);
    }
}

fn main() {
    let thread = std::thread::Builder::new().stack_size(128 << 10);
    thread.spawn(step_every_path).unwrap().join().unwrap();
    println!("footprint: 1 passed, 0 failed");
}
