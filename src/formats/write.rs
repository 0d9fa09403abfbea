use std::fmt::{Display, Write};

use super::{Format, drawing, json, line, result, svg, tuple, unequal};
use crate::diagnostic::{Code, Diagnostic, one_of};
use crate::rules::{Board, Shape, Sudoku};

/// The text of a board, ending in a newline. A format that would lose part of the puzzle is refused.
pub fn write(board: &Board, format: Format) -> Result<String, Diagnostic> {
    let lossy = |lost: &str| {
        let message = format!("the `{}` format can't hold {lost}", format.name());
        Err(Diagnostic::new(Code::LossyFormat, message)
            .help("`grid` (.txt) and `json` (.json) hold every puzzle"))
    };
    match (format, board) {
        // Only digits and dashes: without its name, this would be read as a sudoku.
        (Format::Grid, Board::Maze(maze)) if maze.is_over() && !maze.barriers().contains(&true) => {
            Ok(format!("maze\n{}", drawing(board)))
        }
        (Format::Grid, _) => Ok(drawing(board)),
        (Format::Result, _) => Ok(result::write(board)),
        (Format::Json, _) => Ok(json::write(board)),
        (Format::Svg, _) => Ok(svg(board, &[])),
        (Format::Tuple, Board::Sudoku(sudoku)) if lacks_its_boxes(sudoku) => {
            lossy(&format!("a {0}×{0} futoshiki: it would gain boxes", sudoku.size()))
        }
        (Format::Tuple, _) => Ok(tuple::write(board)),
        (Format::Line | Format::Unequal, Board::Maze(_)) => lossy("a maze"),
        (Format::Line, Board::Sudoku(sudoku)) => match sudoku.shape().boxes() {
            _ if sudoku.has_signs() => lossy("signs"),
            None => lossy("a futoshiki: it is for grids with boxes"),
            Some(_) => Ok(line::write(sudoku)),
        },
        (Format::Unequal, Board::Sudoku(sudoku)) => match sudoku.shape().boxes() {
            Some(_) => lossy("boxes"),
            None => Ok(unequal::write(sudoku)),
        },
        (Format::Csv | Format::Prolog | Format::Ice | Format::Script, _) => Err(unwritable(format)),
    }
}

fn lacks_its_boxes(sudoku: &Sudoku) -> bool {
    Shape::sudoku(sudoku.size()) != Some(sudoku.shape())
}

fn unwritable(format: Format) -> Diagnostic {
    let others = Format::ALL.into_iter().filter(|&other| other.is_writable() && other != format);
    Diagnostic::new(Code::UnknownFormat, format!("a board can't be written as `{}`", format.name()))
        .help(format!("write it as {}", one_of(others.map(Format::name), "or")))
}

/// The items with a separator between every two.
pub fn joined(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    let mut text = String::new();
    for (index, item) in items.into_iter().enumerate() {
        // Writing to a string can't fail.
        let _ = write!(text, "{}{item}", if index == 0 { "" } else { separator });
    }
    text
}
