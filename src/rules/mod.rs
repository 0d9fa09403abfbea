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
    Answer, Change, ChangeLog, Charge, CountId, Effect, Ending, Engine, Entity, EntityKind, Gait,
    Glide, Halt, Limit, Looks, Maze, MazeBuilder, MazeEdit, MazeError, MazeState, Mode, Observer,
    Obstacle, Piece, PieceId, Pieces, Player, Reaction, Rulebook, Rules, Selector, Slide,
    SlideOutcome, SlideRecord, Stride, Symbols, Term, Terrain, Tile, TileCode, Track, Trigger, Way,
    Who, Win,
};
pub(crate) use moves::Moves;
pub(crate) use sudoku::{
    Address, Clue, ClueKind, CluePart, ClueStyle, Constraint, Figure, Fpuzzles, LineEnds, Mdd,
    Numbers, Patch, PlaceOutcome, Placed, Placement, Set, Shape, Square, Sudoku, Unit,
};
