mod step;
mod walls;

use std::hash::{Hash, Hasher};

pub(crate) use step::{Effect, Obstacle};

use super::{Limit, Tile};
use crate::rules::Cell;

/// The part of a maze that play never changes: barriers, goals, tiles, portals and thin walls.
/// Gems and pieces lie on it, and are no part of it.
#[derive(Clone, Debug)]
pub struct Terrain {
    rows: usize,
    cols: usize,
    /// For each cell, row by row, which of the `grounds` it is.
    codes: Vec<u8>,
    grounds: Vec<Ground>,
    /// For each cell, a bit for each side that has a thin wall. Empty until there is one.
    walls: Vec<u8>,
    wall_count: usize,
    /// Sorted.
    goals: Vec<Cell>,
    /// Stands in for the barriers, tiles and walls in a hash, and tells most terrains apart at once.
    fingerprint: u64,
}

/// A kind of cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Ground {
    tile: Tile,
    cells: usize,
    /// Of a portal, its ends' indexes xored together: either end then gives the other.
    ends: usize,
}

const FLOOR: u8 = 0;
const BARRIER: u8 = 1;
const GOAL: u8 = 2;
/// How many grounds every terrain has.
const PLAIN: usize = 3;

impl Terrain {
    pub(super) fn open(rows: usize, cols: usize) -> Self {
        let grounds = [(Tile::Floor, rows * cols), (Tile::Barrier, 0), (Tile::Goal, 0)];
        Self {
            rows,
            cols,
            codes: vec![FLOOR; rows * cols],
            grounds: grounds.map(|(tile, cells)| Ground { tile, cells, ends: 0 }).to_vec(),
            walls: Vec::new(),
            wall_count: 0,
            goals: Vec::new(),
            fingerprint: 0,
        }
    }

    pub const fn rows(&self) -> usize {
        self.rows
    }

    pub const fn cols(&self) -> usize {
        self.cols
    }

    pub fn tile(&self, cell: Cell) -> Tile {
        self.ground(cell.index(self.cols)).tile
    }

    /// The tiles of a row, which is counted from 0.
    pub fn row(&self, row: usize) -> impl Iterator<Item = Tile> {
        self.row_as(row, |tile| tile)
    }

    /// The same, with each kind of tile converted only once.
    pub fn row_as<T: Copy>(
        &self,
        row: usize,
        convert: impl Fn(Tile) -> T,
    ) -> impl Iterator<Item = T> {
        let converted: Vec<T> = self.grounds.iter().map(|ground| convert(ground.tile)).collect();
        self.codes[row * self.cols..][..self.cols]
            .iter()
            .map(move |&code| converted[usize::from(code)])
    }

    pub fn is_barrier(&self, cell: Cell) -> bool {
        self.codes[cell.index(self.cols)] == BARRIER
    }

    pub fn is_goal(&self, cell: Cell) -> bool {
        self.codes[cell.index(self.cols)] == GOAL
    }

    /// Sorted.
    pub fn goals(&self) -> &[Cell] {
        &self.goals
    }

    /// The custom tiles and the portals that are on it, each once.
    pub fn kinds(&self) -> impl Iterator<Item = Tile> {
        self.grounds[PLAIN..].iter().filter(|ground| ground.cells > 0).map(|ground| ground.tile)
    }

    /// Whether it has a custom tile or a portal.
    pub fn has_tiles(&self) -> bool {
        self.kinds().next().is_some()
    }

    /// The cells that are this tile, row by row.
    pub fn cells_of(&self, tile: Tile) -> impl Iterator<Item = Cell> {
        let code = self.code_of(tile);
        let count = code.map_or(0, |code| self.grounds[usize::from(code)].cells);
        let found = self.codes.iter().enumerate().filter(move |&(_, &other)| Some(other) == code);
        found.take(count).map(|(index, _)| Cell::from_index(index, self.cols))
    }

    /// The other end, if this cell is a portal.
    pub fn twin(&self, cell: Cell) -> Option<Cell> {
        let index = cell.index(self.cols);
        let ground = self.ground(index);
        matches!(ground.tile, Tile::Portal(_))
            .then(|| Cell::from_index(ground.ends ^ index, self.cols))
    }

    /// A portal that is the only one with its number, or the third.
    pub(super) fn odd_portal(&self) -> Option<Cell> {
        let is_odd = |it: &&Ground| matches!(it.tile, Tile::Portal(_)) && it.cells != 2;
        self.cells_of(self.grounds.iter().find(is_odd)?.tile).take(3).last()
    }

    /// Lays a tile that is no gem or piece.
    #[inline]
    pub(super) fn set(&mut self, index: usize, tile: Tile) -> Result<(), Limit> {
        let old = self.codes[index];
        let new = self.code_for(tile, old).ok_or(Limit::Kinds)?;
        self.count(index, old, false);
        self.grounds[usize::from(new)].tile = tile;
        self.count(index, new, true);
        self.codes[index] = new;
        Ok(())
    }

    /// [`Self::set`] for the commonest case, a barrier on ice.
    #[inline]
    pub(super) fn raise_barrier(&mut self, index: usize) {
        self.codes[index] = BARRIER;
        self.grounds[usize::from(FLOOR)].cells -= 1;
        self.grounds[usize::from(BARRIER)].cells += 1;
        self.fingerprint ^= mix(index, 0);
    }

    /// Whether the two differ in nothing but their goals and the numbers of their portals.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        let summary = |it: &Self| (it.fingerprint, it.rows, it.cols, it.wall_count);
        let meaning = |ground: &Ground| match ground.tile {
            Tile::Goal => (Tile::Floor, 0),
            Tile::Portal(_) => (Tile::Portal(0), ground.ends),
            tile => (tile, 0),
        };
        let same_cells = || {
            (0..self.codes.len()).all(|at| meaning(self.ground(at)) == meaning(other.ground(at)))
        };
        summary(self) == summary(other)
            && (!self.has_walls() || self.walls == other.walls)
            && (self.grounds == other.grounds && self.codes == other.codes || same_cells())
    }

    pub(super) const fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    fn ground(&self, index: usize) -> &Ground {
        &self.grounds[usize::from(self.codes[index])]
    }

    #[inline]
    fn code_of(&self, tile: Tile) -> Option<u8> {
        match tile {
            Tile::Floor => Some(FLOOR),
            Tile::Barrier => Some(BARRIER),
            _ => self.grounds.iter().position(|ground| ground.tile == tile).map(|code| code as u8),
        }
    }

    /// The tile's own code, or else one that is spare once a cell of the `leaving` code has gone.
    #[inline]
    fn code_for(&mut self, tile: Tile, leaving: u8) -> Option<u8> {
        self.code_of(tile).or_else(|| {
            let is_spare = |&code: &usize| {
                self.grounds[code].cells == usize::from(code == usize::from(leaving))
            };
            let code = (PLAIN..self.grounds.len()).find(is_spare).unwrap_or(self.grounds.len());
            if code == self.grounds.len() && code < PLAIN + Limit::Kinds.most() {
                self.grounds.push(Ground { tile, cells: 0, ends: 0 });
            }
            (code < self.grounds.len()).then_some(code as u8)
        })
    }

    /// Keeps the books as a cell comes to be of a kind, or ceases to.
    #[inline]
    fn count(&mut self, index: usize, code: u8, joins: bool) {
        let ground = &mut self.grounds[usize::from(code)];
        ground.cells = if joins { ground.cells + 1 } else { ground.cells - 1 };
        match ground.tile {
            Tile::Floor => {}
            Tile::Barrier => self.fingerprint ^= mix(index, 0),
            Tile::Goal => {
                let cell = Cell::from_index(index, self.cols);
                match self.goals.binary_search(&cell) {
                    Ok(at) => _ = self.goals.remove(at),
                    Err(at) => self.goals.insert(at, cell),
                }
            }
            Tile::Portal(_) => ground.ends ^= index,
            tile => {
                let mut hasher = rustc_hash::FxHasher::default();
                tile.hash(&mut hasher);
                self.fingerprint ^= mix(index, hasher.finish());
            }
        }
    }
}

const fn mix(index: usize, salt: u64) -> u64 {
    let spread = ((index as u64 + 1) ^ salt.rotate_left(32)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    spread ^ (spread >> 29)
}
