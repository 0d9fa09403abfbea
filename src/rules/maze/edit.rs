use std::sync::Arc;

use super::{Maze, Pieces, Tile};
use crate::rules::{Cell, EditError};

/// What an edit overwrote.
#[derive(Clone, Debug)]
pub struct Overwritten {
    cell: Cell,
    barrier: bool,
    pieces: Pieces,
}

impl Maze {
    /// Puts a tile on a cell of the maze. The goal or a player moves there; a covered player leaves.
    pub fn edit(&mut self, cell: Cell, tile: Tile) -> Result<Overwritten, EditError> {
        let before =
            Overwritten { cell, barrier: self.walls.is_barrier(cell), pieces: self.pieces };
        if self.tile(cell) == tile {
            return Ok(before);
        }
        if self.pieces.goal == Some(cell) && tile != Tile::Goal {
            return Err(EditError::CoversGoal);
        }
        if let Some(covered) = self.player_at(cell) {
            if self.players().count() == 1 {
                return Err(EditError::CoversLastPlayer(covered));
            }
            self.pieces.positions[covered.index()] = None;
        }
        match tile {
            Tile::Goal => self.pieces.goal = Some(cell),
            Tile::Player(player) => self.pieces.positions[player.index()] = Some(cell),
            Tile::Barrier | Tile::Floor => {}
        }
        if self.position(self.pieces.turn).is_none() {
            self.pieces.turn = self.player_after(self.pieces.turn);
        }
        self.set_barrier(cell, tile == Tile::Barrier);
        Ok(before)
    }

    /// Reverses the latest edit.
    pub fn restore(&mut self, before: &Overwritten) {
        self.pieces = before.pieces;
        self.set_barrier(before.cell, before.barrier);
    }

    fn set_barrier(&mut self, cell: Cell, barrier: bool) {
        // Only a real change is worth unsharing the walls.
        if self.walls.is_barrier(cell) != barrier {
            let index = cell.index(self.cols());
            Arc::make_mut(&mut self.walls).set(index, barrier);
        }
    }
}
