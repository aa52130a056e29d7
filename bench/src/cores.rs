//! HashLife on two threads against one, and on more threads than there are cores.

use crate::contenders::{PATTERNS, name, ours};
use crate::timing::{figure, geometric_mean, header, seconds, time};

/// Golly's HashLife folder, each pattern for a power of two generations that takes one thread
/// about a second. metapixel-galaxy, mosquito5 and wolfram22 go 2^60 in less.
const WORKLOADS: [(&str, u32); 23] = [
    ("broken-lines.mc", 22),
    ("catacryst.mc", 37),
    ("demonoid-c512-hashlife-friendly.mc.gz", 20),
    ("gotts-dots.mc", 43),
    ("hashlife-oddity1.mc", 28),
    ("hashlife-oddity2.mc", 30),
    ("hexadecimal.mc.gz", 19),
    ("jagged.mc", 23),
    ("jagged2.mc", 19),
    ("linear-propagator-p237228340.mc.gz", 24),
    ("loafer-gun-p8388608-linear.mc.gz", 21),
    ("logarithmic-width.mc", 26),
    ("metacatacryst.mc", 32),
    ("metapixel-p216-gun.mc.gz", 23),
    ("metapixel-parity64.mc.gz", 23),
    ("nick-gotts-1.mc", 22),
    ("nick-gotts-2.mc", 27),
    ("puzzle.mc", 30),
    ("ruler.mc", 51),
    ("totalperiodic.mc", 21),
    ("triple-Snark-wick-extruder.rle.gz", 14),
    ("unlimited-novelty.mc", 20),
    ("wedge-grow.mc", 48),
];

/// One thread and two take this many turns each, and their best times count.
const ROUNDS: usize = 3;
/// One in this many patterns is also run twice at once, and on too many threads.
const SAMPLE: usize = 5;

/// The seconds of a whole run, and the population.
fn run_on(threads: usize, (file, exponent): (&str, u32)) -> (f64, String) {
    let (path, count) = (format!("{PATTERNS}/HashLife/{file}"), (1_u64 << exponent).to_string());
    let entry = ours(&path, &count, &["--engine", "hashlife", "--threads", &threads.to_string()]);
    entry.map(|entry| (entry.seconds, entry.population)).expect("the run finishes")
}

pub fn run() {
    header(&["Pattern", "Generations", "1 thread", "2 threads", "Speed-up"]);
    let cores = gliderun::Resources::default().threads();
    let (mut speed_ups, mut sample) = (Vec::new(), Vec::new());
    for (index, workload @ (file, exponent)) in WORKLOADS.into_iter().enumerate() {
        let (first, population) = run_on(1, workload);
        let on = |threads| {
            let (seconds, found) = run_on(threads, workload);
            assert_eq!(found, population, "{file} on {threads} threads");
            seconds
        };
        let (mut one, mut two) = (first, on(2));
        for _ in 1..ROUNDS {
            (one, two) = (one.min(on(1)), two.min(on(2)));
        }
        speed_ups.push(one / two);
        let (label, speed_up) = (name(file), figure(one / two));
        println!("| {label} | 2^{exponent} | {} | {} | {speed_up}x |", time(one), time(two));
        if index % SAMPLE == 0 {
            let pair = seconds(|| {
                std::thread::scope(|scope| {
                    scope.spawn(|| on(1));
                    on(1);
                });
            });
            let times = [pair / 2.0, two, on(2 * cores), on(16 * cores)];
            sample.push((label, times.map(|seconds| one / seconds)));
        }
    }
    println!("\nGeometric mean of the speed-ups: {}x.\n", figure(geometric_mean(&speed_ups)));

    let [some, many] = [2, 16].map(|times| format!("{} threads", times * cores));
    header(&["Speed-up on 1 thread", "Two independent runs", "2 threads", &some, &many]);
    let mean =
        |column: usize| geometric_mean(&Vec::from_iter(sample.iter().map(|it| it.1[column])));
    for (label, ratios) in sample.iter().chain([&("Geometric mean", [0, 1, 2, 3].map(mean))]) {
        println!("| {label} | {}x |", ratios.map(figure).join("x | "));
    }
}
