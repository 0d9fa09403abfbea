//! The course's output: `"Result"`, the rows in quotes, then `"END"` for a maze or `""` for a sudoku.

use super::build::{self, Legend, Row, maze_rows, sudoku_rows, too_many_rows};
use super::collector::Collector;
use super::text::{Layout, Slice, is_padding, is_quote};
use super::tuple::{Token, lex, unquoted};
use super::write::joined;
use crate::diagnostic::{Code, Diagnostic};
use crate::rules::{Board, Maze};

pub fn starts(line: Slice<'_>) -> bool {
    line.text.starts_with(is_quote)
        && line
            .words(is_padding)
            .next()
            .is_some_and(|word| word.text.eq_ignore_ascii_case("Result"))
        && lex(line).next().is_some_and(|(_, first)| says(first, "Result"))
}

pub fn read(text: Slice<'_>, found: &mut Collector<'_>) -> Result<(), Diagnostic> {
    let mut rest = text;
    while found.wants_more()
        && let Some(line) = rest.lines().map(Slice::trim).find(|&line| starts(line))
    {
        let end = read_one(text.from(line), found)?;
        rest = text.after(end);
    }
    Ok(())
}

pub fn write(board: &Board) -> String {
    let (rows, end) = match board {
        Board::Maze(maze) => (joined(maze_rows(maze), "\"\n\""), "END"),
        Board::Sudoku(sudoku) => (joined(sudoku_rows(sudoku), "\"\n\""), ""),
    };
    format!("\"Result\"\n\"{rows}\"\n\"{end}\"\n")
}

/// Reads the result that `text` starts with, and gives the token that ends it.
fn read_one<'a>(text: Slice<'a>, found: &mut Collector<'_>) -> Result<Slice<'a>, Diagnostic> {
    let (mut rows, mut last) = (Vec::new(), text.cut(0..0));
    for (index, (token, slice)) in lex(text).filter(|&(token, _)| token != Token::Comma).enumerate()
    {
        last = slice;
        found.note_typography(slice);
        let place = text.through(slice).span();
        let board = match token {
            _ if index == 0 => continue,
            _ if rows.len() > Maze::MAX_SIDE => return Err(too_many_rows(slice)),
            Token::Quoted if says(slice, "END") => {
                Board::Maze(build::maze(&rows, place, &Layout::Characters, Legend::Course)?)
            }
            Token::Quoted if says(slice, "") => {
                let rows = rows.iter().map(|&row| Row::new(row, Layout::Characters.cells(row)));
                Board::Sudoku(build::sudoku(
                    &rows.collect::<Result<Vec<_>, _>>()?,
                    place,
                    found.kind,
                )?)
            }
            Token::Quoted => {
                rows.push(unquoted(slice, found)?);
                continue;
            }
            _ => return Err(broken(slice, "a row of this result is not in quotes")),
        };
        return found.add(board, place).map(|()| slice);
    }
    Err(broken(last, "this result stops before its end"))
}

fn says(quoted: Slice<'_>, word: &str) -> bool {
    quoted.trim_by(is_padding).text.eq_ignore_ascii_case(word)
}

fn broken(place: Slice<'_>, message: &str) -> Diagnostic {
    Diagnostic::new(Code::BadFile, message).label(place, "here").help(
        "after \"Result\" come the rows in quotes, then \"END\" for a maze or \"\" for a sudoku",
    )
}
