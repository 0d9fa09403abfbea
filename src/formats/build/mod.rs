//! Boards out of rows and lists, with the errors that every format shares.

mod list;
mod maze;
mod sudoku;

pub(crate) use list::{Axis, ItemList, directions, placements, set_signs};
pub(crate) use maze::{Drawing, Legend, maze_rows, no_maze, no_pair, too_many_rows};
pub(crate) use sudoku::{
    Row, letter, shape, sudoku, sudoku_in_dialect, sudoku_of_digits, sudoku_rows, value,
};

use super::text::Slice;
use crate::diagnostic::{Code, Diagnostic, Span, count};

pub(crate) const MAX_NESTING: usize = 200;

pub(crate) fn too_deep(place: impl Into<Span>) -> Diagnostic {
    Diagnostic::new(Code::Limit, format!("brackets are nested more than {MAX_NESTING} deep"))
        .label(place, "this is one too many")
        .help("a puzzle needs only a few levels; look for brackets that are never closed")
}

/// Refuses a line too long to be a row or a title, before it is weighed as either.
pub(crate) fn check_line_lengths(text: Slice<'_>) -> Result<(), Diagnostic> {
    const LONGEST: usize = 4 << 20;
    let is_too_long = |text: &Slice<'_>| text.text.len() > LONGEST;
    let line = is_too_long(&text).then(|| text.lines().find(is_too_long)).flatten();
    line.and_then(|line| line.chars().next()).map_or(Ok(()), |(_, start)| {
        Err(Diagnostic::new(Code::Limit, "a row or a title may have at most 4 MiB")
            .label(start, "this line is longer")
            .help("put each row, or each puzzle, on a line of its own"))
    })
}

pub(crate) fn check_nesting(text: Slice<'_>) -> Result<(), Diagnostic> {
    let mut depth = 0_usize;
    for (at, byte) in text.text.bytes().enumerate() {
        match byte {
            b'(' | b'[' | b'{' if depth == MAX_NESTING => {
                return Err(too_deep(text.cut(at..at + 1)));
            }
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    Ok(())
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

/// Checks that every row is as wide as most are, and gives that width.
pub(crate) fn common_width(rows: impl Iterator<Item = (Span, usize)>) -> Result<usize, Diagnostic> {
    let rows: Vec<(Span, usize)> = rows.collect();
    let first = rows.first().map_or(0, |&(_, width)| width);
    if rows.iter().all(|&(_, width)| width == first) {
        return Ok(first);
    }
    let mut widths: Vec<usize> = rows.iter().map(|&(_, width)| width).collect();
    widths.sort_unstable();
    let commonest = widths.chunk_by(usize::eq).max_by_key(|run| (run.len(), run[0] == first));
    let usual = commonest.map_or(first, |run| run[0]);
    let odd = rows.iter().position(|&(_, width)| width != usual).unwrap_or(0);
    let (place, width) = rows[odd];
    let fault = if width < usual { "short" } else { "long" };
    Err(Diagnostic::new(Code::BadRow, format!("row {} is too {fault}", odd + 1))
        .label(place, format!("this has {}, not {usual}", count(width, "cell")))
        .help("give every row the same number of cells; an empty one is `-`"))
}
