use super::feature::Feature;
use super::{Format, grid, json, line, result, svg, tuple, unequal};
use crate::diagnostic::{Code, Diagnostic, one_of};
use crate::rules::Board;

/// The text of a board, ending in a newline. A format that would lose part of the puzzle is refused.
pub fn write(board: &Board, format: Format) -> Result<String, Diagnostic> {
    if !format.is_writable() {
        return Err(unwritable(format));
    }
    if let Some(lost) = Feature::of(board).into_iter().find(|feature| !feature.fits(format)) {
        return Err(lossy(format, lost));
    }
    match (format, board) {
        (Format::Grid, _) => Ok(grid::write(board)),
        (Format::Result, _) => Ok(result::write(board)),
        (Format::Json, _) => Ok(json::write(board)),
        (Format::Svg, _) => Ok(svg(board, &[])),
        (Format::Tuple, _) => Ok(tuple::write(board)),
        (Format::Line, Board::Sudoku(sudoku)) => Ok(line::write(sudoku)),
        (Format::Unequal, Board::Sudoku(sudoku)) => Ok(unequal::write(sudoku)),
        (Format::Line | Format::Unequal, Board::Maze(_)) => Err(lossy(format, Feature::Maze)),
        (Format::Csv | Format::Prolog | Format::Ice | Format::Script, _) => Err(unwritable(format)),
    }
}

fn lossy(format: Format, lost: Feature) -> Diagnostic {
    Diagnostic::new(Code::LossyFormat, format!("the `{}` format can't hold {lost}", format.name()))
        .help("`grid` (.txt) and `json` (.json) hold every puzzle")
}

fn unwritable(format: Format) -> Diagnostic {
    let others = Format::ALL.into_iter().filter(|&other| other.is_writable() && other != format);
    Diagnostic::new(Code::UnknownFormat, format!("a board can't be written as `{}`", format.name()))
        .help(format!("write it as {}", one_of(others.map(Format::name), "or")))
}
