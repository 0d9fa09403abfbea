//! A grid's clues.

use super::note::Note;
use crate::diagnostic::Diagnostic;
use crate::rules::Sudoku;

pub fn keywords() -> impl Iterator<Item = &'static str> {
    [].into_iter()
}

/// Whether a line has the shape of a clue, even with a wrong value.
pub fn claims(note: &Note<'_>) -> bool {
    keywords().any(|keyword| keyword == note.words[0].text)
}

pub fn apply(_sudoku: &mut Sudoku, notes: &[Note<'_>]) -> Result<(), Diagnostic> {
    notes.first().map_or(Ok(()), |note| Err(note.unknown(keywords())))
}

pub fn notes(_sudoku: &Sudoku) -> Vec<String> {
    Vec::new()
}
