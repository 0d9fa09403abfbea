//! Draws a board as rows, with its notes below.

use std::cmp::Ordering;

use super::sudoku::boxes_go_without_saying;
use crate::diagnostic::joined;
use crate::formats::build::sudoku_rows;
use crate::formats::notes::{self, caption_notes};
use crate::formats::text::{CharCounts, Class};
use crate::rules::{Board, Cell, Direction, Shape, Sudoku};

/// A board as `show` prints it. A grid whose boxes would be misread has its game's name above.
pub(crate) fn drawing(board: &Board) -> String {
    let Parts { lines, notes } = Parts::of(board);
    lines + &notes::written(&notes)
}

/// A board as it is saved: with its title and story as notes, and its game's name if it could be misread.
pub(crate) fn write(board: &Board) -> String {
    let (Parts { lines, notes: facts }, caption) = (Parts::of(board), board.caption());
    let is_nameless_maze =
        matches!(board, Board::Maze(_)) && facts.is_empty() && looks_like_a_sudoku(&lines);
    let name = if is_nameless_maze { name_line(board) } else { String::new() };
    name + &lines + &notes::written(&[caption_notes(caption), facts].concat())
}

struct Parts {
    lines: String,
    notes: Vec<String>,
}

impl Parts {
    fn of(board: &Board) -> Self {
        match board {
            Board::Maze(maze) => Self {
                lines: joined(notes::maze::rows(maze), "\n") + "\n",
                notes: notes::maze::notes(maze),
            },
            Board::Sudoku(sudoku) => {
                let has_usual_boxes = Shape::sudoku(sudoku.size()) == Some(sudoku.shape());
                let speaks_for_itself = has_usual_boxes && boxes_go_without_saying(sudoku);
                let name = if speaks_for_itself { String::new() } else { name_line(board) };
                Self { lines: name + &grid(sudoku) + "\n", notes: notes::sudoku::notes(sudoku) }
            }
        }
    }
}

/// Whether a maze's rows are only digits and dashes, so that they need the line `maze` above.
pub(crate) fn looks_like_a_sudoku(rows: &str) -> bool {
    CharCounts::of(rows).has_only(&[Class::Digit, Class::Dash])
}

fn name_line(board: &Board) -> String {
    format!("{}\n", board.kind().name())
}

fn grid(sudoku: &Sudoku) -> String {
    let size = sudoku.size() as i16;
    if size <= 9 && !sudoku.has_signs() {
        return joined(sudoku_rows(sudoku), "\n");
    }
    let width = if size > 9 { 2 } else { 1 };
    let sign = |cell: Cell, direction: Direction, [less, greater]: [char; 2]| match sudoku
        .sign(cell, cell.step(direction))
    {
        Some(Ordering::Less) => less,
        Some(_) => greater,
        None => ' ',
    };
    let value_and_sign = |cell| {
        let value = sudoku.value(cell).map_or("-".to_owned(), |value| value.to_string());
        format!("{value:>width$} {} ", sign(cell, Direction::Right, ['<', '>']))
    };
    let sign_below = |cell| format!("{:>width$}   ", sign(cell, Direction::Down, ['^', 'v']));
    let line = |row, draw: &dyn Fn(Cell) -> String| {
        joined((1..=size).map(|col| draw(Cell::new(row, col))), "").trim_end().to_owned()
    };
    let lines = (1..=size).flat_map(|row| [line(row, &value_and_sign), line(row, &sign_below)]);
    joined(lines.take(2 * sudoku.size() - 1), "\n")
}
