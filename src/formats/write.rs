use std::fmt::Display;

use super::feature::Feature;
use super::{
    Format, SvgOptions, csv, fpuzzles, grid, json, line, prolog, result, svg, tuple, unequal,
};
use crate::diagnostic::{Code, Diagnostic, one_of};
use crate::rules::Board;

/// The text of a board, ending in a newline. A format that would lose part of the puzzle is refused.
pub(crate) fn write(board: &Board, format: Format) -> Result<String, Diagnostic> {
    check(board, format)?;
    match (format, board) {
        (Format::Grid, _) => Ok(grid::write(board)),
        (Format::Result, _) => Ok(result::write(board)),
        (Format::Json, _) => Ok(json::write(board)),
        (Format::Svg, _) => Ok(svg(board, &[], &SvgOptions::default())),
        (Format::Tuple, _) => Ok(tuple::write(board)),
        (Format::Prolog, _) => Ok(prolog::write(board)),
        (Format::Csv, Board::Sudoku(sudoku)) if sudoku.has_signs() => Err(signs_need_files()),
        (Format::Csv, _) => Ok(csv::write(board)),
        (Format::Line, Board::Sudoku(sudoku)) => Ok(line::write(sudoku)),
        (Format::Unequal, Board::Sudoku(sudoku)) => Ok(unequal::write(sudoku)),
        (Format::Fpuzzles, Board::Sudoku(sudoku)) => {
            fpuzzles::write(sudoku).map_err(|clue| lossy(format, clue.name()))
        }
        (Format::Line | Format::Unequal | Format::Fpuzzles, Board::Maze(_)) => {
            Err(lossy(format, Feature::Maze))
        }
        (Format::Ice | Format::Lists | Format::Partial | Format::Html | Format::Script, _) => {
            Err(unwritable(format))
        }
    }
}

/// The files that hold a board saved at `path`, each as its path and its text. Only `csv` has
/// several, when `path` is such as `NAME.maze.scm` or `NAME.game.gts`; that one comes last.
pub(crate) fn files(
    board: &Board,
    format: Format,
    path: &str,
) -> Result<Vec<(String, String)>, Diagnostic> {
    check(board, format)?;
    // A result may be printed for any grid, but a file of one is read back with boxes.
    let is_omitted = |feature: &Feature| matches!(feature, Feature::OmittedBoxes { .. });
    if format == Format::Result
        && let Some(lost) = Feature::of(board).into_iter().find(is_omitted)
    {
        return Err(lossy(format, lost));
    }
    match (format == Format::Csv).then(|| csv::files(board, path)).flatten() {
        Some(family) => Ok(family),
        None => Ok(vec![(path.to_owned(), write(board, format)?)]),
    }
}

fn check(board: &Board, format: Format) -> Result<(), Diagnostic> {
    if !format.is_writable() {
        return Err(unwritable(format));
    }
    let lost = Feature::of(board).into_iter().find(|feature| !feature.fits(format));
    lost.map_or(Ok(()), |lost| Err(lossy(format, lost)))
}

fn signs_need_files() -> Diagnostic {
    Diagnostic::new(Code::LossyFormat, "one `csv` file can't hold signs").help(
        "save it as `csv` under a name such as `NAME.game.gts`, and they go in files beside it",
    )
}

fn lossy(format: Format, lost: impl Display) -> Diagnostic {
    Diagnostic::new(Code::LossyFormat, format!("the `{}` format can't hold {lost}", format.name()))
        .help("`grid` (.txt) and `json` (.json) hold every puzzle")
}

fn unwritable(format: Format) -> Diagnostic {
    let others = Format::ALL.into_iter().filter(|&other| other.is_writable() && other != format);
    Diagnostic::new(Code::UnknownFormat, format!("a board can't be written as `{}`", format.name()))
        .help(format!("write it as {}", one_of(others.map(Format::name), "or")))
}
