//! The two games: boards, moves and outcomes. No I/O, no text formats, no language.

mod board;
mod caption;
mod cell;
mod course;
mod maze;
#[cfg(test)]
pub mod samples;
mod sudoku;
#[cfg(test)]
mod tests;

pub use board::{Board, Edit, EditError, Edited, Kind, Move, Played};
pub use caption::Caption;
pub use cell::{Cell, Direction};
pub use course::CourseFunction;
pub use maze::{Maze, MazeError, Obstacle, Player, Slid, Slide, SlideOutcome, Tile};
pub use sudoku::{
    Address, Clue, ClueError, ClueKind, Constraint, Numbers, Part, PlaceOutcome, Placed, Placement,
    Set, Shape, Square, Sudoku, Table, Unit,
};
