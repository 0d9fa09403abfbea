use super::spelling::string;
use super::{maze, sudoku};
use crate::diagnostic::joined;
use crate::rules::Board;

pub fn write(board: &Board) -> String {
    let header = [("version", 1.to_string()), ("game", string(board.kind().name()))];
    let body = match board {
        Board::Maze(board) => maze::entries(board),
        Board::Sudoku(board) => sudoku::entries(board),
    };
    let entries =
        header.into_iter().chain(body).map(|(key, value)| format!("  \"{key}\": {value}"));
    format!("{{\n{}\n}}\n", joined(entries, ",\n"))
}
