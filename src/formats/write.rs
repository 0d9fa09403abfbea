//! Boards to text. A format that would lose a part of the puzzle is refused.

use super::course::write as course;
use super::{Format, SvgOptions, build, fpuzzles, grid, json, line, sokoban, svg, unequal};
use crate::diagnostic::{Code, Diagnostic, Result};
use crate::rules::{Board, Shape};

const SHARE_A_PAGE: &str =
    "f-puzzles has no way to state this clue; to share the puzzle, save it as a page (.html)";

/// The text of a board, ending in a newline.
pub(crate) fn write(board: &Board, format: Format) -> Result<String> {
    check(board, format, false)?;
    Ok(match (format, board) {
        (Format::Grid, _) => grid::write(board),
        (Format::Rows, _) => build::rows(board).join("\n") + "\n",
        (Format::Result, _) => course::output(board),
        (Format::Json, _) => json::write(board),
        (Format::Svg, _) => svg(board, &[], &SvgOptions::default()),
        (Format::Tuple, _) => course::tuple(board),
        (Format::Prolog, _) => course::prolog(board),
        (Format::Csv, Board::Sudoku(sudoku)) if sudoku.has_signs() => {
            let help = "save it as `NAME.game.gts` with `as csv`, and they go in files beside that";
            return Err(lossy(format, "signs in one file").help(help));
        }
        (Format::Csv, _) => course::csv(board),
        (Format::Sokoban, Board::Maze(maze)) => sokoban::write(maze).ok_or_else(|| {
            lossy(format, "this maze")
                .help("it needs walls all round, one player, boxes, `- is stop` and `win crates`")
        })?,
        (Format::Line, Board::Sudoku(sudoku)) => line::write(sudoku),
        (Format::Unequal, Board::Sudoku(sudoku)) => unequal::write(sudoku),
        (Format::Fpuzzles, Board::Sudoku(sudoku)) => fpuzzles::write(sudoku)
            .map_err(|clue| lossy(format, &clue.name()).help(SHARE_A_PAGE))?,
        _ => return Err(format.unfit_for("written", Format::is_writable)),
    })
}

/// The files that hold a board saved at `path`, each as its path and its text. Only `csv` has
/// several, when `path` is such as `NAME.maze.scm` or `NAME.game.gts`; that one comes last.
pub(crate) fn files(board: &Board, format: Format, path: &str) -> Result<Vec<(String, String)>> {
    check(board, format, true)?;
    let family = (format == Format::Csv).then(|| course::csv_files(board, path)).flatten();
    family.map_or_else(|| Ok(vec![(path.to_owned(), write(board, format)?)]), Ok)
}

/// Refuses a board that has a feature which the format lacks. A file must read back as the same
/// game, so saving is stricter than printing.
fn check(board: &Board, format: Format, is_saved: bool) -> Result {
    use Format::{Fpuzzles, Grid, Html, Json, Line, Rows, Script, Sokoban, Svg, Unequal};
    let has_usual_boxes = Shape::sudoku(board.rows()) == board.sudoku().map(|it| it.shape());
    let lost = match (format, board) {
        (Grid | Json | Html | Script | Svg, _) | (Sokoban, Board::Maze(_)) => return Ok(()),
        _ if !format.is_writable() || format == Rows && !is_saved => return Ok(()),
        (Line | Unequal | Fpuzzles, Board::Maze(_)) => "a maze",
        (Rows, _) if !grid::maze_heading(board, &build::rows(board).concat()).is_empty() => {
            "a maze with no barrier and no goal"
        }
        (_, Board::Maze(maze)) if let Some(it) = maze.novelty() => &format!("a maze with {it}"),
        (_, Board::Maze(_)) | (Fpuzzles, _) => return Ok(()),
        (Sokoban, _) => "a sudoku",
        (_, Board::Sudoku(sudoku)) if sudoku.has_clues() => "clues",
        // `result` leaves out the signs, as the course's output does.
        (Rows | Line, Board::Sudoku(sudoku)) if sudoku.has_signs() => "signs",
        (Unequal, Board::Sudoku(sudoku)) if sudoku.shape().boxes().is_some() => "boxes",
        (Unequal, _) if board.rows() == 2 => "a 2×2 grid: Unequal starts at 3×3",
        (Line, Board::Sudoku(sudoku)) if sudoku.shape().boxes().is_none() => "a futoshiki",
        _ if has_usual_boxes || format == Unequal || format == Format::Result && !is_saved => {
            return Ok(());
        }
        _ => &format!("a {0}×{0} futoshiki: it would gain boxes", board.rows()),
    };
    Err(lossy(format, lost))
}

fn lossy(format: Format, lost: &str) -> Diagnostic {
    Diagnostic::new(Code::LossyFormat, format!("the `{}` format can't hold {lost}", format.name()))
        .help("`grid` (.txt) and `json` (.json) hold every puzzle")
}
