//! The course's output: `"Result"`, the rows in quotes, then `"END"` for a maze or `""` for a sudoku.

use super::haskell::{CourseToken, lex};
use super::tuple::unquoted;
use crate::diagnostic::{Code, Diagnostic, Result};
use crate::formats::build::{self, Drawing, too_many_rows};
use crate::formats::collector::Collector;
use crate::formats::text::{Dialect, Slice, is_padding};
use crate::rules::{Board, Maze};

pub(crate) fn starts(line: Slice<'_>) -> bool {
    lex(line)
        .next()
        .is_some_and(|(token, first)| token == CourseToken::Quoted && says(first, "Result"))
}

pub(crate) fn read(mut rest: Slice<'_>, found: &mut Collector<'_>) -> Result {
    while found.wants_more()
        && let Some(line) = rest.lines_until(found.stop).map(Slice::trim).find(|&line| starts(line))
    {
        rest = rest.after(read_one(rest.from(line), found)?);
    }
    Ok(())
}

/// Reads the result that `text` starts with, and gives that part of the text.
fn read_one<'a>(text: Slice<'a>, found: &mut Collector<'_>) -> Result<Slice<'a>> {
    let mut rows = Vec::new();
    for (token, slice) in lex(text).skip(1).filter(|&(token, _)| token != CourseToken::Comma) {
        let (whole, dialect) = (text.through(slice), Dialect::Characters);
        let board = if token != CourseToken::Quoted {
            return Err(broken(slice, "a row of this result is not in quotes"));
        } else if rows.len() > Maze::MAX_SIDE {
            return Err(too_many_rows(slice));
        } else if says(slice, "END") {
            Board::Maze(Drawing::new(&rows, dialect, whole.span()).maze()?)
        } else if says(slice, "") {
            Board::Sudoku(build::sudoku_in(rows.into_iter(), &dialect, whole, found.kind)?)
        } else {
            rows.push(unquoted(slice, found)?);
            continue;
        };
        found.warnings.note_typography(whole);
        return found.add(board, whole.span()).map(|()| whole);
    }
    Err(broken(rows.pop().unwrap_or(text.trim()), "this result stops before its end"))
}

fn says(quoted: Slice<'_>, word: &str) -> bool {
    quoted.trim_by(is_padding).text.eq_ignore_ascii_case(word)
}

fn broken(place: Slice<'_>, message: &str) -> Diagnostic {
    Diagnostic::at(Code::BadFile, place, message)
        .help(r#"after "Result" come the rows in quotes, then "END" for a maze or "" for a sudoku"#)
}
