//! Boards to text. A format that would lose a part of the puzzle is refused.

use std::fmt::Display;

use super::build::{maze_rows, sudoku_rows};
use super::{
    Format, SvgOptions, csv, fpuzzles, grid, json, line, prolog, result, sokoban, svg, tuple,
    unequal,
};
use crate::diagnostic::{Code, Diagnostic, joined, one_of};
use crate::rules::{Board, Shape};

/// The text of a board, ending in a newline.
pub(crate) fn write(board: &Board, format: Format) -> Result<String, Diagnostic> {
    check(board, format, false)?;
    match (format, board) {
        (Format::Grid, _) => Ok(grid::write(board)),
        (Format::Rows, Board::Maze(maze)) => Ok(joined(maze_rows(maze), "\n") + "\n"),
        (Format::Rows, Board::Sudoku(sudoku)) => Ok(joined(sudoku_rows(sudoku), "\n") + "\n"),
        (Format::Result, _) => Ok(result::write(board)),
        (Format::Json, _) => Ok(json::write(board)),
        (Format::Svg, _) => Ok(svg(board, &[], &SvgOptions::default())),
        (Format::Tuple, _) => Ok(tuple::write(board)),
        (Format::Prolog, _) => Ok(prolog::write(board)),
        (Format::Csv, Board::Sudoku(sudoku)) if sudoku.has_signs() => Err(Diagnostic::new(
            Code::LossyFormat,
            "one `csv` file can't hold signs",
        )
        .help(
            "save it as `csv` under a name such as `NAME.game.gts`, and they go in files beside it",
        )),
        (Format::Csv, _) => Ok(csv::write(board)),
        (Format::Sokoban, Board::Maze(maze)) => sokoban::write(maze).ok_or_else(|| {
            lossy(
                format,
                "this maze: it needs walls, one player, boxes, `- is stop` and `win crates`",
            )
        }),
        (Format::Line, Board::Sudoku(sudoku)) => Ok(line::write(sudoku)),
        (Format::Unequal, Board::Sudoku(sudoku)) => Ok(unequal::write(sudoku)),
        (Format::Fpuzzles, Board::Sudoku(sudoku)) => {
            fpuzzles::write(sudoku).map_err(|clue| lossy(format, clue.name()))
        }
        _ => {
            let others = Format::ALL.into_iter().filter(|&it| it.is_writable() && it != format);
            let message = format!("a board can't be written as `{}`", format.name());
            Err(Diagnostic::new(Code::UnknownFormat, message)
                .help(format!("write it as {}", one_of(others.map(Format::name), "or"))))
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
    check(board, format, true)?;
    match (format == Format::Csv).then(|| csv::files(board, path)).flatten() {
        Some(family) => Ok(family),
        None => Ok(vec![(path.to_owned(), write(board, format)?)]),
    }
}

/// Refuses a board that has a feature which the format lacks. A file must read back as the same
/// game, so saving is stricter than printing.
fn check(board: &Board, format: Format, is_saved: bool) -> Result<(), Diagnostic> {
    use Format::{
        Csv, Fpuzzles, Grid, Html, Json, Line, Prolog, Rows, Script, Svg, Tuple, Unequal,
    };
    if [Grid, Json, Html, Script, Svg].contains(&format)
        || format == Rows && !is_saved
        || !format.is_writable()
    {
        return Ok(());
    }
    // Whether the board has a feature, and which other formats hold it.
    let require = |has: bool, holders: &[Format], what: &dyn Display| {
        if has && !holders.contains(&format) { Err(lossy(format, what)) } else { Ok(()) }
    };
    let sudoku = match board {
        Board::Maze(_) if format == Format::Sokoban => return Ok(()),
        Board::Maze(maze) => {
            require(true, &[Tuple, Csv, Prolog, Format::Result, Rows], &"a maze")?;
            let is_bare = format == Rows && grid::looks_like_a_sudoku(&joined(maze_rows(maze), ""));
            require(is_bare, &[], &"a maze with no barrier and no goal")?;
            return maze
                .novelty()
                .map_or(Ok(()), |it| require(true, &[], &format_args!("a maze with {it}")));
        }
        Board::Sudoku(sudoku) => sudoku,
    };
    let (shape, size) = (sudoku.shape(), sudoku.size());
    require(
        true,
        &[Tuple, Csv, Prolog, Format::Result, Rows, Line, Unequal, Fpuzzles],
        &"a sudoku",
    )?;
    require(sudoku.has_clues(), &[Fpuzzles], &"clues")?;
    // The course's output leaves out the signs that its input had.
    require(
        sudoku.has_signs(),
        &[Tuple, Csv, Prolog, Format::Result, Unequal, Fpuzzles],
        &"signs",
    )?;
    require(format == Unequal && shape.boxes().is_some(), &[], &"boxes")?;
    require(format == Unequal && size == 2, &[], &"a 2×2 grid: Unequal starts at 3×3")?;
    require(
        format == Line && shape.boxes().is_none(),
        &[],
        &"a futoshiki: it is for grids with boxes",
    )?;
    let would_gain_boxes =
        Shape::sudoku(size) != Some(shape) && (is_saved || format != Format::Result);
    require(
        would_gain_boxes,
        &[Unequal, Fpuzzles],
        &format_args!("a {size}×{size} futoshiki: it would gain boxes"),
    )
}

fn lossy(format: Format, lost: impl Display) -> Diagnostic {
    Diagnostic::new(Code::LossyFormat, format!("the `{}` format can't hold {lost}", format.name()))
        .help("`grid` (.txt) and `json` (.json) hold every puzzle")
}
