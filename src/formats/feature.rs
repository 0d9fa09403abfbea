//! What a board has, and which formats hold it.
//!
//! No match here has a `_` arm: a new feature or format does not compile until each pair is decided.

use std::fmt;

use super::Format;
use crate::rules::{Board, Maze, Shape, Sudoku};

/// A part of a puzzle that some format can't hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Feature {
    Maze,
    /// What a maze has that the course's don't.
    Novelty(&'static str),
    Signs,
    Clues,
    Boxes,
    NoBoxes,
    /// No boxes, at a size that usually has them.
    OmittedBoxes {
        size: usize,
    },
    /// A size below the least that Unequal opens.
    TwoByTwo,
}

impl Feature {
    /// All that a board has. The first that a format lacks is the one to tell the user of.
    pub(crate) fn of(board: &Board) -> Vec<Self> {
        match board {
            Board::Maze(maze) => Self::of_maze(maze),
            Board::Sudoku(sudoku) => Self::of_sudoku(sudoku),
        }
    }

    fn of_maze(maze: &Maze) -> Vec<Self> {
        [Self::Maze].into_iter().chain(maze.novelty().map(Self::Novelty)).collect()
    }

    fn of_sudoku(sudoku: &Sudoku) -> Vec<Self> {
        let (shape, size) = (sudoku.shape(), sudoku.size());
        present([
            (Self::Clues, sudoku.has_clues()),
            (Self::Signs, sudoku.has_signs()),
            (Self::Boxes, shape.boxes().is_some()),
            (Self::NoBoxes, shape.boxes().is_none()),
            (Self::OmittedBoxes { size }, Shape::sudoku(size) != Some(shape)),
            (Self::TwoByTwo, size == 2),
        ])
    }

    /// Whether a board that has it may be written in a format.
    pub(crate) const fn fits(self, format: Format) -> bool {
        use Feature::{Boxes, Clues, Maze, NoBoxes, Novelty, OmittedBoxes, Signs, TwoByTwo};
        match format {
            // A picture is for the eye, and takes any board.
            Format::Svg => true,
            // The course's output leaves out what its input told, and that had no notes.
            Format::Result => match self {
                Maze | Signs | Boxes | NoBoxes | OmittedBoxes { .. } | TwoByTwo => true,
                Novelty(_) | Clues => false,
            },
            Format::Grid | Format::Json | Format::Html | Format::Script => match self {
                Maze
                | Novelty(_)
                | Signs
                | Clues
                | Boxes
                | NoBoxes
                | OmittedBoxes { .. }
                | TwoByTwo => true,
            },
            Format::Tuple | Format::Csv | Format::Prolog => match self {
                Maze | Signs | Boxes | NoBoxes | TwoByTwo => true,
                Novelty(_) | Clues | OmittedBoxes { .. } => false,
            },
            // These are only read.
            Format::Ice | Format::Lists | Format::Partial => false,
            Format::Line => match self {
                Boxes => true,
                Maze | Novelty(_) | Signs | Clues | NoBoxes | OmittedBoxes { .. } | TwoByTwo => {
                    false
                }
            },
            // Its writer refuses the few clues that it has no way to state.
            Format::Fpuzzles => match self {
                Signs | Clues | Boxes | NoBoxes | OmittedBoxes { .. } | TwoByTwo => true,
                Maze | Novelty(_) => false,
            },
            Format::Unequal => match self {
                Signs | NoBoxes | OmittedBoxes { .. } => true,
                Maze | Novelty(_) | Clues | Boxes | TwoByTwo => false,
            },
        }
    }
}

/// The words that follow "can't hold".
impl fmt::Display for Feature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Maze => f.write_str("a maze"),
            Self::Novelty(novelty) => write!(f, "a maze with {novelty}"),
            Self::Signs => f.write_str("signs"),
            Self::Clues => f.write_str("clues"),
            Self::Boxes => f.write_str("boxes"),
            Self::NoBoxes => f.write_str("a futoshiki: it is for grids with boxes"),
            Self::TwoByTwo => f.write_str("a 2×2 grid: Unequal starts at 3×3"),
            Self::OmittedBoxes { size } => {
                write!(f, "a {size}×{size} futoshiki: it would gain boxes")
            }
        }
    }
}

fn present(candidates: impl IntoIterator<Item = (Feature, bool)>) -> Vec<Feature> {
    candidates.into_iter().filter_map(|(feature, is_there)| is_there.then_some(feature)).collect()
}
