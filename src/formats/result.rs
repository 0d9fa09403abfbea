//! The course's output: `"Result"`, the rows in quotes, then `"END"` for a maze or `""` for a sudoku.

use super::build::{self, Drawing, maze_rows, sudoku_rows, too_many_rows};
use super::collector::Collector;
use super::text::{Dialect, Slice, is_padding};
use super::tuple::{TupleToken, lex, unquoted};
use crate::diagnostic::{Code, Diagnostic, joined};
use crate::rules::{Board, Maze};

pub(crate) fn starts(line: Slice<'_>) -> bool {
    lex(line)
        .next()
        .is_some_and(|(token, first)| token == TupleToken::Quoted && says(first, "Result"))
}

pub(crate) fn read(text: Slice<'_>, found: &mut Collector<'_>) -> Result<(), Diagnostic> {
    let mut rest = text;
    while found.wants_more()
        && let Some(line) = rest.lines_until(found.stop).map(Slice::trim).find(|&line| starts(line))
    {
        let end = read_one(text.from(line), found)?;
        rest = text.after(end);
    }
    Ok(())
}

pub(crate) fn write(board: &Board) -> String {
    let (rows, end) = match board {
        Board::Maze(maze) => (joined(maze_rows(maze), "\"\n\""), "END"),
        Board::Sudoku(sudoku) => (joined(sudoku_rows(sudoku), "\"\n\""), ""),
    };
    format!("\"Result\"\n\"{rows}\"\n\"{end}\"\n")
}

/// Reads the result that `text` starts with, and gives the token that ends it.
fn read_one<'a>(text: Slice<'a>, found: &mut Collector<'_>) -> Result<Slice<'a>, Diagnostic> {
    let mut rows = Vec::new();
    for (token, slice) in lex(text).skip(1).filter(|&(token, _)| token != TupleToken::Comma) {
        if token != TupleToken::Quoted {
            return Err(broken(slice, "a row of this result is not in quotes"));
        } else if rows.len() > Maze::MAX_SIDE {
            return Err(too_many_rows(slice));
        }
        let (whole, dialect) = (text.through(slice), &Dialect::Characters);
        let board = if says(slice, "END") {
            Board::Maze(Drawing::new(&rows, dialect.clone(), whole.span()).maze()?)
        } else if says(slice, "") {
            Board::Sudoku(build::sudoku_in_dialect(&rows, whole.span(), dialect, found.kind)?)
        } else {
            rows.push(unquoted(slice, found)?);
            continue;
        };
        found.warnings.note_typography(whole);
        return found.add(board, whole.span()).map(|()| slice);
    }
    Err(broken(rows.pop().unwrap_or(text.trim()), "this result stops before its end"))
}

fn says(quoted: Slice<'_>, word: &str) -> bool {
    quoted.trim_by(is_padding).text.eq_ignore_ascii_case(word)
}

fn broken(place: Slice<'_>, message: &str) -> Diagnostic {
    Diagnostic::new(Code::BadFile, message).label(place, "here").help(
        "after \"Result\" come the rows in quotes, then \"END\" for a maze or \"\" for a sudoku",
    )
}
