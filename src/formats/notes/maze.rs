//! A maze's facts, and the drawing that they explain.

use super::note::Note;
use crate::diagnostic::{Diagnostic, Span};
use crate::formats::build::{self, Legend, maze_rows};
use crate::formats::text::{Dialect, Slice};
use crate::rules::Maze;

pub fn keywords() -> impl Iterator<Item = &'static str> {
    [].into_iter()
}

/// Whether a line has the shape of one of a maze's notes, even with a wrong value.
pub fn claims(note: &Note<'_>) -> bool {
    keywords().any(|keyword| keyword == note.words[0].text)
}

/// Whether lines that start with `+` and `|` are a maze, rather than a ruled sudoku.
pub fn is_fenced(_lines: &[Slice<'_>]) -> bool {
    false
}

pub fn read(rows: &[Slice<'_>], notes: &[Note<'_>], place: Span) -> Result<Maze, Diagnostic> {
    notes.first().map_or(Ok(()), |note| Err(note.unknown(keywords())))?;
    build::maze(rows, place, &Dialect::Characters, Legend::Course)
}

pub fn rows(maze: &Maze) -> Vec<String> {
    maze_rows(maze).collect()
}

pub fn notes(_maze: &Maze) -> Vec<String> {
    Vec::new()
}
