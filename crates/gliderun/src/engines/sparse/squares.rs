//! The tiles' cells as a quadtree, with no copy of them on the way.

use std::vec::Vec;

use super::Sparse;
use super::tile::{self, SIDE};
use super::tile_map::TileId;
use crate::base::big_int::BigInt;
use crate::base::error::Error;
use crate::base::quadtree::{BLOCK_LEVEL, Block, SquareBuilder, quarters};

/// Squares up to this level are placed with machine integers.
const NEAR_LEVEL: u32 = 100;

impl Sparse {
    /// The level of a square that is centred on the origin and holds every tile.
    pub fn level(&self) -> u32 {
        let places = self.map.occupied().flat_map(|((column, row), _)| [column, row]);
        let reach = places.map(i64::unsigned_abs).max().unwrap_or(0) + 1;
        (reach * SIDE as u64).ilog2() + 2
    }

    /// Builds the square of `level` whose top-left cell is `corner`, children first.
    pub fn build(
        &self,
        corner: &[BigInt; 2],
        level: u32,
        builder: &mut dyn SquareBuilder,
    ) -> Result<u32, Error> {
        if level > NEAR_LEVEL {
            let side = BigInt::power_of_two(level);
            if corner.iter().any(|at| *at > i64::MAX.into() || at + &side < i64::MIN.into()) {
                return Ok(0);
            }
            let children = quarters(corner, level, |it| self.build(it, level - 1, builder))?;
            return builder.branch(level, children);
        }
        let tiles = (0..).zip(&self.map.tiles).filter(|(_, tile)| tile.cells.is_some());
        let mut ids: Vec<TileId> = tiles.map(|(id, _)| id).collect();
        let corner = corner.each_ref().map(|at| at.saturate(2 << NEAR_LEVEL));
        self.build_near(corner, level, &mut ids, builder)
    }

    /// `ids` include the tiles that overlap the square, and are reordered.
    fn build_near(
        &self,
        [x, y]: [i128; 2],
        level: u32,
        ids: &mut [TileId],
        builder: &mut dyn SquareBuilder,
    ) -> Result<u32, Error> {
        let offset = |id: TileId| {
            let (column, row) = self.map.tiles[id as usize].place;
            [i128::from(column * SIDE as i64) - x, i128::from(row * SIDE as i64) - y]
        };
        let (overlapping, mut count) = (1 - SIDE as i128..1 << level, 0);
        for index in 0..ids.len() {
            if offset(ids[index]).iter().all(|at| overlapping.contains(at)) {
                ids.swap(count, index);
                count += 1;
            }
        }
        if count == 0 {
            return Ok(0);
        } else if level == BLOCK_LEVEL {
            let mut block = Block::default();
            for &id in &ids[..count] {
                let [dx, dy] = offset(id).map(|at| at as isize);
                let rows = &tile::rows(self.map.cells(id))[-dy.min(0) as usize..];
                for (row, cells) in block[dy.max(0) as usize..].iter_mut().zip(rows) {
                    *row |= (cells >> -dx.min(0) << dx.max(0)) as u32;
                }
            }
            return builder.block(&block);
        }
        let (half, mut children) = (1 << (level - 1), [0; 4]);
        for (index, child) in (0..).zip(&mut children) {
            let corner = [x + index % 2 * half, y + index / 2 * half];
            *child = self.build_near(corner, level - 1, &mut ids[..count], builder)?;
        }
        builder.branch(level, children)
    }
}
