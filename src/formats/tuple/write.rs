//! A board as the course's tuple.

use crate::diagnostic::joined;
use crate::formats::build::{Axis, maze_rows, sudoku_rows};
use crate::rules::{Board, Sudoku};

pub(crate) fn write(board: &Board) -> String {
    let parts = match board {
        Board::Maze(maze) => {
            let moves = maze.spelled_moves();
            vec![in_quotes(moves), one_a_line(maze_rows(maze).map(in_quotes))]
        }
        Board::Sudoku(sudoku) => vec![
            on_one_line(sudoku.moves.iter().map(|&(space, _)| space)),
            on_one_line(sudoku.moves.iter().map(|&(_, value)| value)),
            one_a_line(sudoku_rows(sudoku).map(in_quotes)),
            sign_table(sudoku, Axis::Vertical),
            sign_table(sudoku, Axis::Horizontal),
        ],
    };
    format!("(\n{}\n)\n", parts.join(",\n"))
}

fn sign_table(sudoku: &Sudoku, axis: Axis) -> String {
    one_a_line(axis.rows(sudoku).into_iter().map(|row| format!("[{row}]")))
}

fn in_quotes(text: String) -> String {
    format!("\"{text}\"")
}

fn on_one_line(numbers: impl Iterator<Item = i64>) -> String {
    format!("[{}]", joined(numbers, ","))
}

fn one_a_line(items: impl Iterator<Item = String>) -> String {
    format!("[\n{}\n]", joined(items, ",\n"))
}
