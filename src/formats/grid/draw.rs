//! Draws a board as rows, with its notes below.

use super::sudoku::boxes_go_without_saying;
use crate::diagnostic::joined;
use crate::formats::build;
use crate::formats::notes::{self, caption_notes};
use crate::formats::text::{CharCounts, Class};
use crate::rules::{Board, Cell, Direction, Shape, Sudoku};

/// A board as `show` prints it. A grid whose boxes would be misread has its game's name above.
pub(crate) fn drawing(board: &Board) -> String {
    let (lines, facts) = lines_and_facts(board);
    lines + &notes::written(&facts)
}

/// A board as it is saved: with its title and story as notes, and its game's name if it needs that.
pub(crate) fn write(board: &Board) -> String {
    let (lines, facts) = lines_and_facts(board);
    let heading = if facts.is_empty() { maze_heading(board, &lines) } else { "" };
    heading.to_owned() + &lines + &notes::written(&[caption_notes(board.caption()), facts].concat())
}

/// The line `maze`, if a maze's rows are only digits and dashes, as a sudoku's are.
pub(crate) fn maze_heading(board: &Board, rows: &str) -> &'static str {
    let is_bare = || CharCounts::of(rows).has_only(&[Class::Digit, Class::Dash]);
    if board.maze().is_some() && is_bare() { "maze\n" } else { "" }
}

fn lines_and_facts(board: &Board) -> (String, Vec<String>) {
    match board {
        Board::Maze(maze) => {
            (joined(notes::maze::rows(maze), "\n") + "\n", notes::maze::notes(maze))
        }
        Board::Sudoku(sudoku) => {
            let has_usual_boxes = Shape::sudoku(sudoku.size()) == Some(sudoku.shape());
            let is_plain = sudoku.size() <= 9 && !sudoku.has_signs();
            let mut lines = if is_plain { build::rows(board) } else { spaced_out(sudoku) };
            if !has_usual_boxes || !boxes_go_without_saying(sudoku) {
                lines.insert(0, board.kind().name().to_owned());
            }
            (lines.join("\n") + "\n", notes::sudoku::notes(sudoku))
        }
    }
}

/// The rows, with room for signs between the cells and between the rows.
fn spaced_out(sudoku: &Sudoku) -> Vec<String> {
    let size = sudoku.size() as i16;
    let width = if size > 9 { 2 } else { 1 };
    let sign = |cell: Cell, direction: Direction, [less, greater]: [char; 2]| {
        let order = sudoku.sign(cell, cell.step(direction));
        order.map_or(' ', |order| if order.is_lt() { less } else { greater })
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
    lines.take(2 * sudoku.size() - 1).collect()
}
