use std::cmp::Ordering;

use super::sudoku::boxes_go_without_saying;
use crate::diagnostic::joined;
use crate::formats::build::{maze_rows, sudoku_rows};
use crate::rules::{Board, Cell, Direction, Shape, Sudoku};

/// A board as it is saved.
pub fn write(board: &Board) -> String {
    match board {
        // Only digits and dashes: without its name, this would be read as a sudoku.
        Board::Maze(maze) if maze.is_over() && !maze.terrain().has_barriers() => {
            format!("maze\n{}", drawing(board))
        }
        Board::Maze(_) | Board::Sudoku(_) => drawing(board),
    }
}

/// A board as `show` prints it. A grid whose boxes would be misread has its game's name above.
pub fn drawing(board: &Board) -> String {
    match board {
        Board::Maze(maze) => joined(maze_rows(maze), "\n") + "\n",
        Board::Sudoku(sudoku) => {
            let has_usual_boxes = Shape::sudoku(sudoku.size()) == Some(sudoku.shape());
            let speaks_for_itself = has_usual_boxes && boxes_go_without_saying(sudoku);
            let name = if speaks_for_itself {
                String::new()
            } else {
                format!("{}\n", board.kind().name())
            };
            name + &grid(sudoku) + "\n"
        }
    }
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
