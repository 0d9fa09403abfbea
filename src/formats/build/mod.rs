//! Boards out of rows and lists, with the errors that every format shares.

mod maze;
mod sudoku;

pub(crate) use maze::{Drawing, Legend, maze_rows, no_maze, no_pair, too_many_rows};
pub(crate) use sudoku::{Row, letter, shape, sudoku, sudoku_in, sudoku_of_digits, value};

use super::text::Slice;
use crate::diagnostic::{Code, Diagnostic, Result, Span, count};
use crate::rules::{Board, Square};

pub(crate) const MAX_NESTING: usize = 200;

/// The rows of a board, one character a cell.
pub(crate) fn rows(board: &Board) -> Vec<String> {
    let text = |row: &[Square]| row.iter().map(|it| it.value().map_or('-', letter)).collect();
    match board {
        Board::Maze(maze) => maze_rows(maze).collect(),
        Board::Sudoku(sudoku) => sudoku.squares().chunks(sudoku.size()).map(text).collect(),
    }
}

pub(crate) fn too_deep(place: impl Into<Span>) -> Diagnostic {
    Diagnostic::at(Code::Limit, place, format!("brackets are nested more than {MAX_NESTING} deep"))
        .help("a puzzle needs only a few levels; look for brackets that are never closed")
}

/// Refuses a line too long to be a row or a title, before it is weighed as either.
pub(crate) fn check_line_lengths(text: Slice<'_>) -> Result {
    const LONGEST: usize = 4 << 20;
    let is_too_long = |text: &Slice<'_>| text.text.len() > LONGEST;
    let line = is_too_long(&text).then(|| text.lines().find(is_too_long)).flatten();
    line.and_then(|line| line.find(|_| true)).map_or(Ok(()), |start| {
        Err(Diagnostic::at(Code::Limit, start, "this line is longer than the limit of 4 MiB")
            .help("put each row, or each puzzle, on a line of its own"))
    })
}

pub(crate) fn check_nesting(text: Slice<'_>) -> Result {
    let mut depth = 0_usize;
    let mut bytes = text.text.bytes();
    let opener = bytes.position(|byte| {
        depth += usize::from(b"([{".contains(&byte));
        depth = depth.saturating_sub(usize::from(b")]}".contains(&byte)));
        depth > MAX_NESTING
    });
    opener.map_or(Ok(()), |at| Err(too_deep(text.cut(at..at + 1))))
}

/// Some text of a file, short enough for a message and with nothing invisible in it.
pub(crate) fn quoted(slice: Slice<'_>) -> String {
    const LONGEST: usize = 20;
    let shown = slice.text.chars().take(LONGEST).map(|c| match c {
        '"' | '\'' | '\\' => c.to_string(),
        _ => c.escape_debug().to_string(),
    });
    let more = if slice.text.chars().nth(LONGEST).is_some() { "…" } else { "" };
    format!("`{}{more}`", shown.collect::<String>())
}

/// Refuses the first row that is not as wide as most are. Each is given as its place and its width.
pub(crate) fn common_width(rows: impl Iterator<Item = (Span, usize)>) -> Result<usize> {
    let rows: Vec<(Span, usize)> = rows.collect();
    let mut widths: Vec<usize> = rows.iter().map(|&(_, width)| width).collect();
    widths.sort_unstable();
    let commonest = widths.chunk_by(usize::eq).max_by_key(|run| (run.len(), run[0] == rows[0].1));
    let usual = commonest.map_or(0, |run| run[0]);
    let Some(odd) = rows.iter().position(|&(_, width)| width != usual) else { return Ok(usual) };
    let (place, width) = rows[odd];
    let fault = if width < usual { "short" } else { "long" };
    Err(Diagnostic::new(Code::BadRow, format!("row {} is too {fault}", odd + 1))
        .label(place, format!("this has {}, not {usual}", count(width, "cell")))
        .help("give every row the same number of cells; an empty one is `-`"))
}
