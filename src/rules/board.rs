//! A board, a move and an edit of either game, as enums that pass each call on to that game.

use std::cmp::Ordering;

use super::maze::Overwritten;
use super::{
    Caption, Cell, Clue, EditError, Maze, MazeEdit, Placed, Placement, Player, Slide, SlideRecord,
    Square, Sudoku,
};

/// A board of either game.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Board {
    Maze(Maze),
    Sudoku(Sudoku),
}

/// The games by the names that users know them by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Maze,
    Sudoku,
    Futoshiki,
}

impl Kind {
    pub const ALL: [Self; 3] = [Self::Maze, Self::Sudoku, Self::Futoshiki];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Maze => "maze",
            Self::Sudoku => "sudoku",
            Self::Futoshiki => "futoshiki",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    Slide(Slide),
    Place(Placement),
}

/// A move that was tried, and what came of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Played {
    Slid(SlideRecord),
    Placed(Placed),
}

impl Played {
    pub const fn as_move(&self) -> Move {
        match self {
            Self::Slid(slid) => Move::Slide(slid.slide),
            Self::Placed(placed) => Move::Place(placed.placement),
        }
    }

    pub const fn outcome(&self) -> &'static str {
        match self {
            Self::Slid(slid) => slid.outcome.name(),
            Self::Placed(placed) => placed.outcome.name(),
        }
    }
}

/// A change to the puzzle itself, past the rules of play. Its cells and values are on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Edit {
    Maze(MazeEdit),
    Given(Cell, Option<u8>),
    /// Takes a placed value out. A given stays.
    Erase(Cell),
    /// How the first cell must compare with the second.
    Sign(Cell, Cell, Option<Ordering>),
    AddClue(Clue),
    RemoveClue(Clue),
}

/// An edit that was made, with what it replaced.
#[derive(Clone, Debug)]
pub struct Edited {
    pub edit: Edit,
    before: Before,
}

#[derive(Clone, Debug)]
enum Before {
    Maze(Box<Overwritten>),
    Square(Cell, Square),
    Sign(Cell, Cell, Option<Ordering>),
    /// A clue as the grid had it, and where in its list, if at all.
    Clue(Clue, Option<usize>),
}

impl Board {
    pub const fn kind(&self) -> Kind {
        match self {
            Self::Maze(_) => Kind::Maze,
            Self::Sudoku(sudoku) if sudoku.shape().boxes().is_some() => Kind::Sudoku,
            Self::Sudoku(_) => Kind::Futoshiki,
        }
    }

    pub const fn maze(&self) -> Option<&Maze> {
        if let Self::Maze(maze) = self { Some(maze) } else { None }
    }

    pub const fn sudoku(&self) -> Option<&Sudoku> {
        if let Self::Sudoku(sudoku) = self { Some(sudoku) } else { None }
    }

    pub fn rows(&self) -> usize {
        match self {
            Self::Maze(maze) => maze.rows(),
            Self::Sudoku(sudoku) => sudoku.size(),
        }
    }

    pub fn cols(&self) -> usize {
        match self {
            Self::Maze(maze) => maze.cols(),
            Self::Sudoku(sudoku) => sudoku.size(),
        }
    }

    pub fn contains(&self, cell: Cell) -> bool {
        cell.is_within(self.rows(), self.cols())
    }

    pub const fn caption(&self) -> &Caption {
        match self {
            Self::Maze(maze) => &maze.caption,
            Self::Sudoku(sudoku) => &sudoku.caption,
        }
    }

    pub fn set_caption(&mut self, caption: Caption) {
        match self {
            Self::Maze(maze) => maze.caption = caption,
            Self::Sudoku(sudoku) => sudoku.caption = caption,
        }
    }

    /// How many moves came with the board.
    pub fn listed_moves(&self) -> usize {
        match self {
            Self::Maze(maze) => maze.moves.len(),
            Self::Sudoku(sudoku) => sudoku.moves.len(),
        }
    }

    /// Whose turn it is, in a game that has turns.
    pub fn turn(&self) -> Option<Player> {
        self.maze().map(Maze::turn)
    }

    pub fn is_over(&self) -> bool {
        match self {
            Self::Maze(maze) => maze.is_over(),
            Self::Sudoku(sudoku) => sudoku.is_over(),
        }
    }

    /// Tries a move. `None` if it belongs to the other game or to a player who may not move.
    pub fn play(&mut self, attempt: Move) -> Option<Played> {
        match (self, attempt) {
            (Self::Maze(maze), Move::Slide(slide)) => maze.slide(slide).map(Played::Slid),
            (Self::Sudoku(sudoku), Move::Place(put)) => Some(Played::Placed(sudoku.place(put))),
            _ => None,
        }
    }

    /// Reverses the latest move on this board.
    #[inline]
    pub fn take_back(&mut self, played: &Played) {
        match (self, played) {
            (Self::Maze(maze), Played::Slid(slid)) => maze.take_back(slid),
            (Self::Sudoku(sudoku), Played::Placed(placed)) => sudoku.take_back(placed),
            _ => {}
        }
    }

    pub fn edit(&mut self, edit: Edit) -> Result<Edited, EditError> {
        let before = match (self, &edit) {
            (Self::Maze(maze), Edit::Maze(edit)) => Before::Maze(maze.edit(edit.clone())?.into()),
            (Self::Sudoku(sudoku), &Edit::Erase(cell)) => {
                let before = sudoku.square(cell);
                if matches!(before, Square::Placed(_)) {
                    sudoku.set_square(cell, Square::Empty);
                }
                Before::Square(cell, before)
            }
            (Self::Sudoku(sudoku), &Edit::Given(cell, value)) => {
                let before = Before::Square(cell, sudoku.square(cell));
                sudoku.set_square(cell, value.map_or(Square::Empty, Square::Given));
                before
            }
            (Self::Sudoku(sudoku), &Edit::Sign(a, b, order)) => {
                a.direction_to(b).ok_or(EditError::NotNeighbours(a, b))?;
                let before = Before::Sign(a, b, sudoku.sign(a, b));
                sudoku.set_sign(a, b, order);
                before
            }
            (Self::Sudoku(sudoku), Edit::AddClue(clue) | Edit::RemoveClue(clue)) => {
                let position = sudoku.position_of(clue);
                let before =
                    Before::Clue(position.map_or(clue, |at| &sudoku.clues()[at]).clone(), position);
                match edit {
                    Edit::AddClue(_) => sudoku.add_clue(clue.clone()),
                    _ => sudoku.remove_clue(clue),
                }
                before
            }
            _ => return Err(EditError::OtherGame),
        };
        Ok(Edited { edit, before })
    }

    /// Reverses the latest edit of this board.
    pub fn restore(&mut self, edited: &Edited) {
        match (self, &edited.before) {
            (Self::Maze(maze), Before::Maze(before)) => maze.restore(before),
            (Self::Sudoku(sudoku), &Before::Square(cell, square)) => {
                sudoku.set_square(cell, square);
            }
            (Self::Sudoku(sudoku), &Before::Sign(a, b, order)) => sudoku.set_sign(a, b, order),
            (Self::Sudoku(sudoku), Before::Clue(clue, position)) => {
                sudoku.restore_clue(clue, *position);
            }
            _ => {}
        }
    }
}
