//! Written by hand, so that a row of the board is a line of the file. No string needs escaping.

use super::VERSION;
use crate::formats::build::maze_rows;
use crate::formats::write::joined;
use crate::rules::{Board, Maze, Square, Sudoku};

pub fn write(board: &Board) -> String {
    let header =
        [("version", VERSION.to_string()), ("game", format!("\"{}\"", board.kind().name()))];
    let body = match board {
        Board::Maze(maze) => maze_entries(maze),
        Board::Sudoku(sudoku) => sudoku_entries(sudoku),
    };
    let entries =
        header.into_iter().chain(body).map(|(key, value)| format!("  \"{key}\": {value}"));
    format!("{{\n{}\n}}\n", joined(entries, ",\n"))
}

fn maze_entries(maze: &Maze) -> [(&'static str, String); 4] {
    let moves = maze.spelled_moves();
    [
        ("rows", one_a_line(maze_rows(maze).map(|row| format!("\"{row}\"")))),
        ("turn", maze.turn().number().to_string()),
        ("winner", maze.winner().map_or("null".to_owned(), |winner| winner.number().to_string())),
        ("moves", format!("\"{moves}\"")),
    ]
}

fn sudoku_entries(sudoku: &Sudoku) -> [(&'static str, String); 4] {
    let values = |is_shown: fn(&Square) -> bool| {
        let number =
            move |square: &Square| square.value().filter(|_| is_shown(square)).unwrap_or(0);
        let rows = sudoku.squares().chunks(sudoku.size());
        one_a_line(rows.map(|row| format!("[{}]", joined(row.iter().map(number), ", "))))
    };
    let signs = sudoku.signs().map(|(a, b)| {
        format!("{{\"lesser\": [{}, {}], \"greater\": [{}, {}]}}", a.row, a.col, b.row, b.col)
    });
    let moves = sudoku.moves.iter().map(|(space, value)| format!("[{space}, {value}]"));
    [
        ("givens", values(|square| matches!(square, Square::Given(_)))),
        ("placed", values(|square| matches!(square, Square::Placed(_)))),
        ("signs", one_a_line(signs)),
        ("moves", format!("[{}]", joined(moves, ", "))),
    ]
}

fn one_a_line(items: impl Iterator<Item = String>) -> String {
    match joined(items, ",\n    ") {
        lines if lines.is_empty() => "[]".to_owned(),
        lines => format!("[\n    {lines}\n  ]"),
    }
}
