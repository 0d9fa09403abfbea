//! A board as the course's comma-separated tables, which `csv` and `prolog` lay out.

use super::build::{Axis, maze_rows};
use crate::diagnostic::joined;
use crate::rules::{Board, Square};

pub(crate) struct CourseTable {
    /// The word for it in a file's name.
    pub name: &'static str,
    /// Each with commas between its items.
    pub rows: Vec<String>,
}

impl CourseTable {
    /// Every part of a board, in the course's order.
    pub(crate) fn of(board: &Board) -> Vec<Self> {
        let list = |name, items| Self { name, rows: vec![items] };
        match board {
            Board::Maze(maze) => {
                vec![list("moves", joined(maze.spelled_moves().chars(), ",")), Self::of_rows(board)]
            }
            Board::Sudoku(sudoku) => {
                let signs = |axis: Axis| Self { name: axis.name(), rows: axis.rows(sudoku) };
                vec![
                    list("spaces", joined(sudoku.moves.iter().map(|&(space, _)| space), ",")),
                    list("values", joined(sudoku.moves.iter().map(|&(_, value)| value), ",")),
                    Self::of_rows(board),
                    signs(Axis::Vertical),
                    signs(Axis::Horizontal),
                ]
            }
        }
    }

    pub(crate) fn of_rows(board: &Board) -> Self {
        let cell = |square: &Square| square.value().map_or("-".into(), |value| value.to_string());
        let rows = match board {
            Board::Maze(maze) => maze_rows(maze).map(|row| joined(row.chars(), ",")).collect(),
            Board::Sudoku(sudoku) => {
                let rows = sudoku.squares().chunks(sudoku.size());
                rows.map(|row| joined(row.iter().map(cell), ",")).collect()
            }
        };
        Self { name: Self::name_of_rows(board), rows }
    }

    pub(crate) const fn name_of_rows(board: &Board) -> &'static str {
        match board {
            Board::Maze(_) => "maze",
            Board::Sudoku(_) => "game",
        }
    }
}
