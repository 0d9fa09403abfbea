//! The two games: boards, moves and outcomes. No I/O, no text formats, no language.

mod board;
mod caption;
mod cell;
mod course;
mod edit_error;
mod maze;
mod moves;
#[cfg(test)]
pub mod samples;
mod sudoku;
#[cfg(test)]
mod tests;

pub use board::{Board, Edit, Edited, Kind, Move, Played};
pub use caption::Caption;
pub use cell::{Cell, Direction};
pub use course::CourseFunction;
pub use edit_error::EditError;
pub use maze::{
    Answer, Ending, Glide, Halt, Limit, Maze, MazeBuilder, MazeEdit, MazeError, Mode, Motion,
    Obstacle, Piece, Pieces, Player, Rules, Slid, Slide, SlideOutcome, Stride, Symbols, Tile, Win,
};
pub use moves::Moves;
pub use sudoku::{
    Address, Clue, ClueError, ClueKind, Constraint, Figure, Fpuzzles, Numbers, Part, PlaceOutcome,
    Placed, Placement, Set, Shape, Square, Sudoku, Table, Unit,
};
