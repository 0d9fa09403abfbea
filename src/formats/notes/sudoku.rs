//! A grid's clues: a kind, its numbers, then its cells.

use super::note::Note;
use crate::diagnostic::{Code, Diagnostic, count};
use crate::formats::build::quoted;
use crate::formats::text::Slice;
use crate::meter::Stop;
use crate::rules::{Cell, Clue, ClueKind, Numbers, Part, Sudoku};

pub(crate) fn keywords() -> impl Iterator<Item = &'static str> {
    ClueKind::all().map(|kind| kind.name)
}

/// Whether a line has the shape of a clue, even with a wrong value. A sentence has not.
pub(crate) fn claims(note: &Note<'_>) -> bool {
    let is_number = |word: Slice<'_>| word.text.parse::<i64>().is_ok();
    ClueKind::named(note.words[0].text).is_some()
        && (parts(note).any(|word| Cell::named(word.text).is_some()) || parts(note).all(is_number))
}

pub(crate) fn apply(
    sudoku: &mut Sudoku,
    notes: &[Note<'_>],
    stop: &Stop,
) -> Result<(), Diagnostic> {
    for note in notes {
        stop.check()?;
        let kind = ClueKind::named(note.words[0].text).ok_or_else(|| note.unknown(keywords()))?;
        let clue = clue(kind, note, sudoku).map_err(|error| error.help(kind.how_to_write()))?;
        sudoku.add_clue(clue);
    }
    Ok(())
}

pub(crate) fn notes(sudoku: &Sudoku) -> Vec<String> {
    sudoku.clues().iter().map(Clue::to_string).collect()
}

/// The numbers and cells of a note, as they are written.
fn parts<'a>(note: &Note<'a>) -> impl Iterator<Item = Slice<'a>> {
    note.words[1..].iter().flat_map(|word| word.words(|c| c == ','))
}

fn clue(kind: &'static ClueKind, note: &Note<'_>, sudoku: &Sudoku) -> Result<Clue, Diagnostic> {
    let numbers: Vec<i64> = parts(note).map_while(|word| word.text.parse().ok()).collect();
    let cell = |word: Slice<'_>| {
        Cell::named(word.text)
            .ok_or_else(|| bad_clue(word, format!("{} is not a cell, such as r2c3", quoted(word))))
    };
    let cells: Vec<Cell> = parts(note).skip(numbers.len()).map(cell).collect::<Result<_, _>>()?;
    if kind.numbers == Numbers::Rows && !cells.is_empty() {
        check_rows(note, cells.len())?;
    }
    sudoku.new_clue(kind, &numbers, cells).map_err(|error| {
        let place = match error.part {
            Part::Whole => None,
            Part::Number(at) => parts(note).nth(at),
            Part::Cell(at) => parts(note).nth(numbers.len() + at),
        };
        error.at(place.unwrap_or(note.line))
    })
}

fn check_rows(note: &Note<'_>, cells: usize) -> Result<(), Diagnostic> {
    let rows = note.words[1..].iter().take_while(|word| !word.text.starts_with(['r', 'R']));
    let mut lengths = rows.map(|&row| (row, row.words(|c| c == ',').count()));
    lengths.find(|&(_, length)| length != cells).map_or(Ok(()), |(row, length)| {
        let (values, cells) = (count(length, "value"), count(cells, "cell"));
        Err(bad_clue(row, format!("this row has {values}, but the table has {cells}")))
    })
}

fn bad_clue(place: Slice<'_>, message: String) -> Diagnostic {
    Diagnostic::new(Code::BadClue, message).label(place, "here")
}
