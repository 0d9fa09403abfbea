//! The two games: boards, moves and outcomes. No I/O, no text formats, no language.

mod board;
mod caption;
mod cell;
mod course;
mod edit_error;
mod maze;
mod moves;
#[cfg(test)]
pub(crate) mod samples;
mod sudoku;
#[cfg(test)]
mod tests;

pub(crate) use board::{Board, Edit, Edited, Kind, Move, Played};
pub(crate) use caption::Caption;
pub(crate) use cell::{Cell, Direction};
pub(crate) use course::CourseFunction;
pub(crate) use edit_error::EditError;
pub(crate) use maze::{
    Answer, Ending, Glide, Halt, Limit, Maze, MazeBuilder, MazeEdit, MazeError, Mode, Motion,
    Obstacle, Piece, Pieces, Player, Rules, Slid, Slide, SlideOutcome, Stride, Symbols, Tile, Win,
};
pub(crate) use moves::Moves;
pub(crate) use sudoku::{
    Address, Clue, ClueKind, Constraint, Figure, Fpuzzles, Numbers, Part, PlaceOutcome, Placed,
    Placement, Set, Shape, Square, Sudoku, Table, Unit,
};
