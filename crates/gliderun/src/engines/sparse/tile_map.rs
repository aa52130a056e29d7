//! The tiles that exist, each linked to its neighbours.

use std::boxed::Box;
use std::vec;
use std::vec::Vec;

use hashbrown::HashMap;

use super::tile::{BLANK, DIRECTIONS, OWN, TileRows};

/// A tile's index. [`ABSENT`] is a tile that stays empty and stands for all that do not exist.
pub type TileId = u32;
pub const ABSENT: TileId = 0;

/// A tile's column and row, counted in tiles.
pub type Place = (i64, i64);

#[derive(Clone, Default)]
pub struct Tile {
    /// `None` while it has no live cell.
    pub cells: Option<Box<TileRows>>,
    pub place: Place,
    pub near: [TileId; DIRECTIONS],
    /// Whether it is on the list for the next step.
    pub awake: bool,
}

#[derive(Clone)]
pub struct TileMap {
    pub tiles: Vec<Tile>,
    ids: HashMap<Place, TileId>,
    vacant: Vec<TileId>,
}

impl TileMap {
    pub fn new() -> Self {
        TileMap { tiles: vec![Tile::default()], ids: HashMap::new(), vacant: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.ids.len()
    }

    /// Bytes in use, less the cells.
    pub fn bytes(&self) -> usize {
        self.tiles.capacity() * size_of::<Tile>() + self.ids.allocation_size()
    }

    #[inline(always)]
    pub fn cells(&self, id: TileId) -> &TileRows {
        self.tiles[id as usize].cells.as_deref().unwrap_or(&BLANK)
    }

    /// The cells of a tile and of those around it.
    #[inline(always)]
    pub fn cells_near(&self, id: TileId) -> [&TileRows; DIRECTIONS] {
        let mut near = [&BLANK; DIRECTIONS];
        for (cells, &neighbour) in near.iter_mut().zip(&self.tiles[id as usize].near) {
            *cells = self.cells(neighbour);
        }
        near
    }

    pub fn find(&self, place: Place) -> TileId {
        self.ids.get(&place).copied().unwrap_or(ABSENT)
    }

    pub fn find_or_create(&mut self, place: Place) -> TileId {
        match self.find(place) {
            ABSENT => self.create(place),
            id => id,
        }
    }

    #[inline]
    pub fn neighbour_or_create(&mut self, id: TileId, direction: usize) -> TileId {
        let tile = &self.tiles[id as usize];
        match tile.near[direction] {
            ABSENT => self.create(beside(tile.place, direction)),
            neighbour => neighbour,
        }
    }

    fn create(&mut self, place: Place) -> TileId {
        let id = self.vacant.pop().unwrap_or_else(|| {
            // Spare room counts against the memory limit, so the list does not double.
            if self.tiles.len() == self.tiles.capacity() {
                self.tiles.reserve_exact(self.tiles.len() / 8 + 32);
            }
            self.tiles.push(Tile::default());
            (self.tiles.len() - 1) as TileId
        });
        let near = core::array::from_fn(|direction| match direction {
            OWN => id,
            _ => self.find(beside(place, direction)),
        });
        self.ids.insert(place, id);
        self.tiles[id as usize] = Tile { cells: None, place, near, awake: false };
        self.point_neighbours(near, id);
        id
    }

    /// Removes a tile that is empty and asleep.
    pub fn remove(&mut self, id: TileId) {
        let Tile { place, near, .. } = self.tiles[id as usize];
        self.ids.remove(&place);
        self.point_neighbours(near, ABSENT);
        self.vacant.push(id);
    }

    fn point_neighbours(&mut self, near: [TileId; DIRECTIONS], at: TileId) {
        for (direction, neighbour) in near.into_iter().enumerate() {
            if neighbour != ABSENT {
                self.tiles[neighbour as usize].near[DIRECTIONS - 1 - direction] = at;
            }
        }
    }

    /// The tiles with live cells, in no particular order.
    pub fn occupied(&self) -> impl Iterator<Item = (Place, &TileRows)> + Clone {
        self.tiles.iter().filter_map(|tile| Some((tile.place, tile.cells.as_deref()?)))
    }
}

fn beside((x, y): Place, direction: usize) -> Place {
    (x + direction as i64 % 3 - 1, y + direction as i64 / 3 - 1)
}
