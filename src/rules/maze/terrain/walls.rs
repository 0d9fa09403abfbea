//! Thin walls.

use super::{Terrain, mix};
use crate::rules::{Cell, Direction};

const WALL_SALT: u64 = 0xd6e8_feb8_6659_fd93;

impl Terrain {
    pub const fn has_walls(&self) -> bool {
        self.wall_count > 0
    }

    #[inline]
    pub fn has_wall(&self, cell: Cell, side: Direction) -> bool {
        self.walls.get(cell.index(self.cols)).is_some_and(|sides| sides & (1 << side as u8) != 0)
    }

    /// The two cells beside each thin wall, sorted.
    pub fn walls(&self) -> impl Iterator<Item = (Cell, Cell)> {
        let walled = self.walls.iter().enumerate().filter(|(_, sides)| **sides != 0);
        walled.flat_map(move |(index, _)| {
            let cell = Cell::from_index(index, self.cols);
            let sides = [Direction::Right, Direction::Down].into_iter();
            sides
                .filter(move |&side| self.has_wall(cell, side))
                .map(move |to| (cell, cell.step(to)))
        })
    }

    /// Puts a thin wall on a side of a cell that has a neighbour there, or takes it away.
    pub(in crate::rules::maze) fn set_wall(&mut self, cell: Cell, side: Direction, stands: bool) {
        if self.has_wall(cell, side) == stands {
            return;
        }
        self.walls.resize(self.codes.len(), 0);
        for (cell, side) in [(cell, side), (cell.step(side), side.opposite())] {
            self.walls[cell.index(self.cols)] ^= 1 << side as u8;
            self.fingerprint ^= mix(cell.index(self.cols), WALL_SALT.rotate_left(side as u32));
        }
        self.wall_count = if stands { self.wall_count + 1 } else { self.wall_count - 1 };
    }
}
