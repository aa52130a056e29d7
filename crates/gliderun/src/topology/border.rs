//! The cells along a board's four sides as plain bits, and from them those just outside.

use super::{Side, Topology};
use crate::base::bits;

/// Each side runs right or down.
pub struct Border<'a> {
    topology: Topology,
    inside: [&'a mut [u64]; 4],
    outside: [&'a mut [u64]; 4],
    /// Left and right, of the top and of the bottom.
    corners: [[bool; 2]; 2],
}

impl<'a> Border<'a> {
    /// The words that [`Self::new`] takes; 0 for a grid with no twist, which needs no border.
    #[inline]
    pub fn space(topology: &Topology) -> usize {
        if !topology.is_twisted() {
            return 0;
        }
        4 * (topology.width.div_ceil(64) + topology.height.div_ceil(64)) as usize
    }

    pub fn new(topology: Topology, mut space: &'a mut [u64]) -> Self {
        let mut take = |side: Side| {
            let words = topology.length(side).div_ceil(64) as usize;
            space.split_off_mut(..words).expect("the space was sized for this")
        };
        let (inside, outside) = (Side::ALL.map(&mut take), Side::ALL.map(take));
        Border { topology, inside, outside, corners: [[false; 2]; 2] }
    }

    /// Has `read` set the live cells of each side that is wanted, and works out what lies beyond.
    /// The left and right are left out unless `has_sides`.
    pub fn fill(&mut self, has_sides: bool, mut read: impl FnMut(Side, &mut [u64])) {
        let sides = &Side::ALL[..if has_sides { 4 } else { 2 }];
        for (&side, cells) in sides.iter().zip(&mut self.inside) {
            cells.fill(0);
            read(side, cells);
        }
        for (&side, places) in sides.iter().zip(&mut self.outside) {
            let seam = self.topology.seam(side).expect("a twisted grid has no dead edge");
            seam.copy(self.inside[seam.from as usize], places);
        }
        if has_sides {
            let (width, height) = (self.topology.width, self.topology.height);
            let corner = |x: i64, y: i64| match self.topology.locate(x, y) {
                Some((x, y)) if y == 0 || y == height - 1 => {
                    bits::get(self.inside[usize::from(y > 0)], x as usize)
                }
                Some((x, y)) => bits::get(self.inside[2 + usize::from(x > 0)], y as usize),
                None => false,
            };
            self.corners = [-1, height as i64].map(|y| [-1, width as i64].map(|x| corner(x, y)));
        }
    }

    pub fn outside(&self, side: Side) -> &[u64] {
        self.outside[side as usize]
    }

    /// The cells left and right of row `y`, for `y` from -1 to the height.
    #[inline]
    pub fn beside(&self, y: isize) -> [bool; 2] {
        match usize::try_from(y) {
            Err(_) => self.corners[0],
            Ok(y) if y as u64 == self.topology.height => self.corners[1],
            Ok(y) => [bits::get(self.outside[2], y), bits::get(self.outside[3], y)],
        }
    }
}
