//! f-puzzles, which setters share and SudokuPad opens: its JSON, that packed, or that in a link.

mod clues;
mod entry;
mod keys;
mod packing;
mod puzzle;
#[cfg(test)]
mod tests;
mod write;

pub(crate) use write::write;

use super::collector::Collector;
use super::json;
use super::options::MAX_FILE_SIZE;
use super::text::{Slice, is_space};
use crate::diagnostic::{Code, Diagnostic};
use crate::meter::Stop;
use crate::rules::Board;
use keys::Keys;
use puzzle::Imported;

/// How all packed JSON objects begin.
const PACKED_START: &str = "N4";
/// No puzzle packs into fewer characters.
const SHORTEST_PACKED: usize = 24;
/// What stands right before the packed text, in the links of f-puzzles and of SudokuPad.
const LINK_ENDS: [&str; 3] = ["load=", "fpuzzles", "fpuz"];

/// Whether a text starts with f-puzzles' JSON.
pub(crate) fn starts(text: Slice<'_>) -> bool {
    json::starts(text)
        && Keys::first_in(text).is_ok_and(|keys| keys.has("grid") && !keys.has("version"))
}

/// Reads a puzzle from each link and each object. The lines between them are titles.
pub(crate) fn read(text: Slice<'_>, found: &mut Collector<'_>) -> Result<(), Diagnostic> {
    let (mut rest, mut room) = (text, MAX_FILE_SIZE);
    while found.wants_more()
        && let Some(first) = rest.find(|c| !is_space(c))
    {
        rest = rest.from(first);
        let (place, imported) = if first.text == "{" {
            let keys = Keys::first_in(rest)?;
            rest = text.after(keys.whole);
            (keys.whole, puzzle::read(&keys, found.stop)?)
        } else if let Some(line) = rest.take_line().map(Slice::trim)
            && (is_link(line) || is_meant_as_link(line))
        {
            (line, read_link(line, &mut room, found.stop)?)
        } else {
            continue;
        };
        if let Some(decoration) = imported.decoration {
            found.warnings.add(decorated(&decoration, place));
        }
        found.add(Board::Sudoku(imported.sudoku), place.span())?;
    }
    Ok(())
}

pub(crate) fn is_link(line: Slice<'_>) -> bool {
    let is_short_link = line.text.starts_with("http") && line.text.contains("f-puzzles.com/?");
    is_short_link || packed_in(line).is_some()
}

/// Among links, such a line is one that is damaged or leads elsewhere.
fn is_meant_as_link(line: Slice<'_>) -> bool {
    let is_one_word = !line.text.contains(' ') && !line.text.starts_with('#');
    is_one_word && (line.text.starts_with("http") || line.text.len() > 4 * SHORTEST_PACKED)
}

fn packed_in(line: Slice<'_>) -> Option<&str> {
    let is_digit = |c: char| c.is_ascii_alphanumeric() || "+/-%".contains(c);
    let starts = line.text.match_indices(PACKED_START).map(|(at, _)| line.text.split_at(at));
    (starts.filter(|_| !line.text.starts_with('#')))
        .find(|(before, _)| before.is_empty() || LINK_ENDS.iter().any(|end| before.ends_with(end)))
        .map(|(_, packed)| packed)
        .filter(|packed| {
            packed.get(..SHORTEST_PACKED).is_some_and(|start| start.chars().all(is_digit))
        })
}

fn read_link(line: Slice<'_>, room: &mut usize, stop: &Stop) -> Result<Imported, Diagnostic> {
    let packed = packed_in(line).ok_or_else(|| {
        Diagnostic::new(Code::BadFile, "this link does not hold an f-puzzles puzzle")
            .label(line, "pz fetches nothing")
            .help("open it in a browser, and copy the long link that has `?load=` in it")
    })?;
    let json = packing::unpack(packed, room).map_err(|error| error.label(line, "this link"))?;
    Keys::first_in(Slice::whole(&json)).and_then(|keys| puzzle::read(&keys, stop)).map_err(
        |mut error| {
            error.labels.clear();
            error.label(line, "in this link")
        },
    )
}

fn decorated(keys: &str, place: Slice<'_>) -> Diagnostic {
    Diagnostic::new(Code::ScratchText, format!("this puzzle's decoration ({keys}) was left out"))
        .label(place, "it may stand for a rule that is only told in words")
        .help("`print story` shows the setter's words, and `clue` adds a rule")
}
