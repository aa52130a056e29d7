//! A grid of your own cell type, under a rule built from its counts.

use gliderun::{Edge, Flat, Rule, Stepper, TwoState};

/// A cell that knows for how many calls it has been live.
#[derive(Clone, Copy, Default)]
struct Aged(u32);

impl TwoState for Aged {
    fn is_live(&self) -> bool {
        self.0 > 0
    }

    fn set_live(&mut self, live: bool) {
        self.0 = if live { self.0 + 1 } else { 0 };
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    const WIDTH: usize = 5;
    let mut cells = [Aged::default(); WIDTH * 5];
    cells[2 * WIDTH + 1..][..3].fill(Aged(1));

    let high_life = Rule::from_counts(&[3, 6], &[2, 3])?;
    let stepper = Stepper::new().rule(high_life).edge(Edge::Wrap);
    for _ in 0..4 {
        stepper.step(&mut Flat::new(&mut cells, WIDTH))?;
    }
    // A blinker's middle cell never dies.
    assert_eq!(cells[2 * WIDTH + 2].0, 5);
    for row in cells.chunks(WIDTH) {
        println!("{:?}", row.iter().map(|cell| cell.0).collect::<Vec<_>>());
    }
    Ok(())
}
