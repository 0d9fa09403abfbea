//! Writes a board in each of the course's formats.

use std::cmp::Ordering;

use super::csv::Family;
use super::parts::SignTable;
use crate::diagnostic::joined;
use crate::formats::build::rows;
use crate::formats::grid::maze_heading;
use crate::rules::{Board, Sudoku};

/// A part of a board: the word for it in a file's name, and its rows with commas between items.
type Table = (&'static str, Vec<String>);

pub(crate) fn tuple(board: &Board) -> String {
    let lines = |items: String| format!("[\n{items}\n]");
    let part = |(name, table): Table| match name {
        "moves" => format!("\"{}\"", table[0].replace(',', "")),
        "spaces" | "values" => format!("[{}]", table[0]),
        "rows" => lines(joined(rows(board).iter().map(|row| format!("\"{row}\"")), ",\n")),
        _ => lines(joined(table.iter().map(|row| format!("[{row}]")), ",\n")),
    };
    format!("(\n{}\n)\n", joined(tables(board, Vec::new()).into_iter().map(part), ",\n"))
}

pub(crate) fn prolog(board: &Board) -> String {
    let lists = tables(board, cell_rows(board)).into_iter().flat_map(|(_, table)| table);
    lists.map(|items| format!("[{items}].\n")).collect()
}

pub(crate) fn output(board: &Board) -> String {
    let end = if board.maze().is_some() { "END" } else { "" };
    format!("\"Result\"\n\"{}\"\n\"{end}\"\n", rows(board).join("\"\n\""))
}

/// The file of a board's rows alone.
pub(crate) fn csv(board: &Board) -> String {
    let rows = cell_rows(board).join("\n") + "\n";
    maze_heading(board, &rows).to_owned() + &rows
}

/// Every file of a board, as its path and its text, if `path` is named as the course names them.
pub(crate) fn csv_files(board: &Board, path: &str) -> Option<Vec<(String, String)>> {
    let family = Family::of(path, board)?;
    let companions = tables(board, Vec::new()).into_iter().filter(|&(name, _)| name != "rows");
    let companions = companions.map(|(name, table)| (family.path(name), table.join("\n") + "\n"));
    Some(companions.chain([(path.to_owned(), csv(board))]).collect())
}

/// The parts of a board in the course's order, with `rows` in their place.
fn tables(board: &Board, rows: Vec<String>) -> Vec<Table> {
    let sudoku = match board {
        Board::Maze(maze) => {
            return vec![
                ("moves", vec![joined(maze.spelled_moves().chars(), ",")]),
                ("rows", rows),
            ];
        }
        Board::Sudoku(sudoku) => sudoku,
    };
    let spaces = vec![joined(sudoku.moves.iter().map(|&(space, _)| space), ",")];
    let values = vec![joined(sudoku.moves.iter().map(|&(_, value)| value), ",")];
    let [vertical, horizontal] = SignTable::BOTH.map(|it| (it.name, sign_rows(sudoku, it)));
    vec![("spaces", spaces), ("values", values), ("rows", rows), vertical, horizontal]
}

fn sign_rows(sudoku: &Sudoku, table: SignTable) -> Vec<String> {
    let (height, width) = table.extent(sudoku.size());
    let rows = sudoku.sign_table().chunks(sudoku.size()).take(height);
    let entry = |sides: &[Option<Ordering>; 2]| sides[table.side].map_or(0, |order| -(order as i8));
    rows.map(|row| joined(row[..width].iter().map(entry), ",")).collect()
}

/// A sudoku's values above 9 are numbers here, not letters.
fn cell_rows(board: &Board) -> Vec<String> {
    let cell = |c: char| match c.to_digit(36).filter(|_| board.sudoku().is_some()) {
        Some(value) => value.to_string(),
        None => c.to_string(),
    };
    rows(board).iter().map(|row| joined(row.chars().map(cell), ",")).collect()
}
