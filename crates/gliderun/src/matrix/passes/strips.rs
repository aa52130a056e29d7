//! One generation in strips of columns, each stepped between the old cells on either side of it.
//!
//! That serves rows too wide for the scratch, and twisted edges, whose cells come from anywhere.

use super::blocks::Pass;
use crate::base::bits;
use crate::kernel::rows::Shape;
use crate::matrix::grid::{Grid, Invalid, Measures};
use crate::matrix::scratch::take;
use crate::topology::border::Border;
use crate::topology::{Beyond, Side, Topology};

pub const WIDTH: usize = 1 << 14;
/// Wider rows would leave the scratch too few of them.
const WIDEST_WHOLE: u64 = if cfg!(unoptimized) { 1 << 14 } else { 1 << 15 };
/// More words than this are kept on the heap.
pub const MOST_ON_STACK: usize = 2048;

/// The words for the old cells; 0 if the board needs no strips.
pub fn space(topology: &Topology) -> usize {
    let columns = 4 * topology.height.div_ceil(64) as usize;
    match topology.is_twisted() {
        true => Border::space(topology) + if topology.width > WIDTH as u64 { columns } else { 0 },
        false if topology.width > WIDEST_WHOLE => columns,
        false => 0,
    }
}

pub fn run(
    grid: &mut Grid<'_>,
    topology: &Topology,
    whole: &Pass<'_>,
    mut space: &mut [u64],
    run_pass: &mut dyn FnMut(&mut Grid<'_>, &Pass<'_>) -> Result<(), Invalid>,
) -> Result<(), Invalid> {
    let Measures { width, height, .. } = grid.measures;
    let border = topology
        .is_twisted()
        .then(|| read_border(grid, topology, take(&mut space, Border::space(topology))));
    let ends =
        border.as_ref().map(|border| [Side::Top, Side::Bottom].map(|side| border.outside(side)));
    let column_words = space.len().min(height.div_ceil(64) * usize::from(width > WIDTH));
    let [mut left, mut next_left, right, past_last] =
        [(); 4].map(|()| take(&mut space, column_words));
    if border.is_none() && topology.sides() == Beyond::Opposite {
        grid.read_column(width - 1, left)?;
        grid.read_column(0, past_last)?;
    } else {
        left.fill(0);
        past_last.fill(0);
    }
    for start in (0..width).step_by(WIDTH) {
        let end = width.min(start + WIDTH);
        if end < width {
            grid.read_column(end - 1, next_left)?;
            grid.read_column(end, right)?;
        }
        let columns: [&[u64]; 2] = [left, if end < width { right } else { past_last }];
        let cell = |side: usize, y: isize| match (&border, ends) {
            (Some(border), _) if [start == 0, end == width][side] => border.beside(y)[side],
            (_, Some(ends)) if !(0..height as isize).contains(&y) => {
                bits::get(ends[usize::from(y > 0)], [start.wrapping_sub(1), end][side])
            }
            _ => bits::get(columns[side], y.rem_euclid(height as isize) as usize),
        };
        let (shape, sides) =
            (Shape { width: end - start, ..whole.shape }, &|y| [cell(0, y), cell(1, y)]);
        run_pass(grid, &Pass { columns: start..end, shape, sides, ends, ..*whole })?;
        (left, next_left) = (next_left, left);
    }
    Ok(())
}

fn read_border<'a>(grid: &mut Grid<'_>, topology: &Topology, space: &'a mut [u64]) -> Border<'a> {
    let mut border = Border::new(*topology, space);
    border.fill(true, |side, cells| {
        let read = match side {
            Side::Top => grid.read(&grid.area(0..1, cells.len()), cells),
            Side::Bottom => grid.read(&grid.area(grid.height - 1..grid.height, cells.len()), cells),
            Side::Left => grid.read_column(0, cells),
            Side::Right => grid.read_column(grid.width - 1, cells),
        };
        read.expect("the cells were checked");
    });
    border
}
