//! A grid's clues: a kind, its numbers, its cells, and then any options, as in `name: "snake"`.

use serde_json::json;

use super::note::Note;
use crate::diagnostic::{Code, Diagnostic, Result, count, joined};
use crate::formats::build::quoted;
use crate::formats::text::Slice;
use crate::meter::Stop;
use crate::rules::{Cell, Clue, ClueKind, CluePart, ClueStyle, Sudoku};

pub(crate) fn keywords() -> impl Iterator<Item = &'static str> {
    ClueKind::all().map(|kind| kind.name)
}

/// Whether a line has the shape of a clue, even with a wrong value. A sentence has not.
pub(crate) fn claims(note: &Note<'_>) -> bool {
    let is_number = |word: Slice<'_>| word.text.parse::<i64>().is_ok();
    ClueKind::named(note.words[0].text).is_some()
        && (parts(note).any(|word| Cell::named(word.text).is_some()) || parts(note).all(is_number))
}

pub(crate) fn apply(sudoku: &mut Sudoku, notes: &[Note<'_>], stop: &Stop) -> Result {
    for note in notes {
        stop.check()?;
        let kind = ClueKind::named(note.words[0].text).ok_or_else(|| note.unknown(keywords()))?;
        let clue = clue(kind, note, sudoku).map_err(|error| error.help(kind.how_to_write()))?;
        sudoku.add_clue(clue.styled(style(note)?));
    }
    Ok(())
}

pub(crate) fn notes(sudoku: &Sudoku) -> Vec<String> {
    // A `#` before a space would start a comment.
    let option = |(key, text): (&str, &str)| {
        format!(" {key}: {}", json!(text).to_string().replace("# ", "\\u0023 "))
    };
    let note = |clue: &Clue| format!("{clue}{}", joined(clue.style().entries().map(option), ""));
    sudoku.clues().iter().map(note).collect()
}

/// The words after a note's kind: those before its first option, and the rest.
fn split<'a, 'n>(note: &'n Note<'a>) -> (&'n [Slice<'a>], &'n [Slice<'a>]) {
    let words = &note.words[1..];
    words.split_at(words.iter().position(|word| word.text.contains(':')).unwrap_or(words.len()))
}

/// Each option is a key, a colon and a JSON string. Commas between options are allowed.
fn style(note: &Note<'_>) -> Result<ClueStyle> {
    let (mut style, (before, options)) = (ClueStyle::default(), split(note));
    let last_part = before.last().unwrap_or(&note.words[0]);
    let mut rest = if options.is_empty() { "" } else { note.line.after(*last_part).text.trim() };
    while !rest.is_empty() {
        let place = note.line.part(rest);
        let (key, after) = rest.split_once(':').unwrap_or((rest, ""));
        let mut texts = serde_json::Deserializer::from_str(after).into_iter::<String>();
        let text = texts.next().and_then(|text| text.ok()).ok_or_else(|| {
            bad_clue(place, "an option is a key, a colon and a text in double quotes".to_owned())
                .help("for example `name: \"snake\"`; inside the quotes, write a lone `#` as `\\u0023`")
        })?;
        style.set(key.trim(), &text).map_err(|message| bad_clue(place, message))?;
        rest = after[texts.byte_offset()..]
            .trim_start_matches(|c: char| c == ',' || c.is_whitespace());
    }
    Ok(style)
}

/// The numbers and cells of a note, as they are written.
fn parts<'a>(note: &Note<'a>) -> impl Iterator<Item = Slice<'a>> {
    split(note).0.iter().flat_map(|word| word.words(|c| c == ','))
}

fn clue(kind: &'static ClueKind, note: &Note<'_>, sudoku: &Sudoku) -> Result<Clue> {
    let numbers: Vec<i64> = parts(note).map_while(|word| word.text.parse().ok()).collect();
    let cell = |word: Slice<'_>| {
        Cell::named(word.text)
            .ok_or_else(|| bad_clue(word, format!("{} is not a cell, such as r2c3", quoted(word))))
    };
    let cells: Vec<Cell> = parts(note).skip(numbers.len()).map(cell).collect::<Result<_>>()?;
    let length = kind.row_length(cells.len(), sudoku.size()).filter(|_| !cells.is_empty());
    length.map_or(Ok(()), |length| check_rows(note, length))?;
    sudoku.new_clue(kind, &numbers, cells).map_err(|error| {
        let place = match error.part {
            CluePart::Whole => None,
            CluePart::Number(at) => parts(note).nth(at),
            CluePart::Cell(at) => parts(note).nth(numbers.len() + at),
        };
        error.at(place.unwrap_or(note.line))
    })
}

fn check_rows(note: &Note<'_>, wanted: usize) -> Result {
    let rows = note.words[1..].iter().take_while(|word| !word.text.starts_with(['r', 'R']));
    let mut lengths = rows.map(|&row| (row, row.words(|c| c == ',').count()));
    let Some((row, length)) = lengths.find(|&(_, length)| length != wanted) else { return Ok(()) };
    Err(bad_clue(row, format!("this row has {}, but each needs {wanted}", count(length, "value"))))
}

fn bad_clue(place: Slice<'_>, message: String) -> Diagnostic {
    Diagnostic::at(Code::BadClue, place, message)
}
