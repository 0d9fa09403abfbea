//! What the terrain does to a sliding piece.

use super::{BARRIER, FLOOR, GOAL, Terrain};
use crate::rules::maze::{Answer, Player, Tile};
use crate::rules::{Cell, Direction};

/// What a piece comes to rest against.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    Barrier,
    Player(Player),
    Edge,
    Wall,
    Crate,
}

/// What a cell does to a piece that has entered it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    None,
    Stop,
    Fall,
    Turn(Direction),
    /// It stops the piece, if the rules say so.
    Goal,
    /// It sends the piece to this cell, if that is empty.
    Portal(Cell),
}

impl Terrain {
    /// One step of a slide, as if there were no pieces: the cell that it enters and what that does.
    #[inline(always)]
    pub fn step(&self, from: Cell, direction: Direction) -> Result<(Cell, Effect), Obstacle> {
        let to = from.step(direction);
        if !to.is_within(self.rows, self.cols) {
            return Err(Obstacle::Edge);
        }
        if self.has_wall(from, direction) {
            return Err(Obstacle::Wall);
        }
        let effect = match self.codes[to.index(self.cols)] {
            FLOOR => Effect::None,
            BARRIER => return Err(Obstacle::Barrier),
            GOAL => Effect::Goal,
            code => match self.grounds[usize::from(code)].tile {
                Tile::Custom(answers) => match answers[direction as usize] {
                    Answer::Ice => Effect::None,
                    Answer::Stop => Effect::Stop,
                    Answer::Barrier => return Err(Obstacle::Barrier),
                    Answer::Hole => Effect::Fall,
                    Answer::Turn(direction) => Effect::Turn(direction),
                },
                _ => self.twin(to).map_or(Effect::None, Effect::Portal),
            },
        };
        Ok((to, effect))
    }

    /// How many steps from a cell surely meet nothing but plain ice.
    #[inline]
    pub(in crate::rules::maze) fn ice_ahead(&self, from: Cell, direction: Direction) -> i16 {
        if self.has_walls() {
            return 0;
        }
        let (to_the_edge, stride) = match direction {
            Direction::Up => (from.row - 1, -(self.cols as isize)),
            Direction::Down => (self.rows as i16 - from.row, self.cols as isize),
            Direction::Left => (from.col - 1, -1),
            Direction::Right => (self.cols as i16 - from.col, 1),
        };
        let mut index = from.index(self.cols);
        let is_no_ice = |_: &i16| {
            index = index.wrapping_add_signed(stride);
            self.codes[index] != FLOOR
        };
        (0..to_the_edge).find(is_no_ice).unwrap_or(to_the_edge)
    }
}
