//! f-puzzles, which setters share and SudokuPad opens: its JSON, that packed, or that in a link.

mod clues;
mod entry;
mod import;
mod omission;
mod packing;
mod presentation;
mod solution;
#[cfg(test)]
mod tests;
mod write;

pub(crate) use omission::Omission;
pub(crate) use write::write;

use super::collector::Collector;
use super::json::{self, Object};
use super::options::MAX_FILE_SIZE;
use super::text::{Slice, is_space};
use crate::diagnostic::{Code, Diagnostic, Result, one_of};
use crate::rules::Board;
use import::Importer;

/// How all packed JSON objects begin.
const PACKED_START: &str = "N4";
/// No puzzle packs into fewer characters.
const SHORTEST_PACKED: usize = 24;
/// What stands right before the packed text, in the links of f-puzzles and of SudokuPad.
const LINK_ENDS: [&str; 3] = ["load=", "fpuzzles", "fpuz"];

/// Whether a text starts with f-puzzles' JSON.
pub(crate) fn starts(text: Slice<'_>) -> bool {
    json::starts(text)
        && Object::first_in(text).is_ok_and(|keys| keys.has("grid") && !keys.has("version"))
}

/// Reads a puzzle from each link and each object. The lines between them are titles.
///
/// With `is_partial`, what pz can't read is left out with a warning.
pub(crate) fn read(text: Slice<'_>, is_partial: bool, found: &mut Collector<'_>) -> Result {
    let (mut rest, mut room) = (text, MAX_FILE_SIZE);
    while found.wants_more()
        && let Some(first) = rest.find(|c| !is_space(c))
    {
        rest = rest.from(first);
        if first.text == "{" {
            let keys = Object::first_in(rest)?;
            rest = text.after(keys.whole);
            add(Importer::read(&keys, is_partial, found.stop)?, keys.whole, found)?;
        } else if let Some(line) = rest.take_line().map(Slice::trim)
            && (is_link(line) || is_meant_as_link(line))
        {
            let json = unpacked(line, &mut room)?;
            let in_link = |mut error: Diagnostic| {
                error.labels.clear();
                error.label(line, "in this link")
            };
            let keys = Object::first_in(Slice::whole(&json)).map_err(in_link)?;
            add(Importer::read(&keys, is_partial, found.stop).map_err(in_link)?, line, found)?;
        }
    }
    Ok(())
}

fn add(puzzle: Importer<'_>, place: Slice<'_>, found: &mut Collector<'_>) -> Result {
    if !puzzle.left_out.is_empty() {
        let (board, parts) = (found.boards.len(), one_of(puzzle.left_out, "and"));
        let omission = Omission { board, parts, place: place.span(), stored: puzzle.stored };
        if puzzle.is_partial {
            found.warnings.add(omission.warning());
        } else {
            found.omissions.push(omission);
        }
    }
    found.add(Board::Sudoku(puzzle.sudoku), place.span())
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

fn unpacked(line: Slice<'_>, room: &mut usize) -> Result<String> {
    let packed = packed_in(line).ok_or_else(|| {
        Diagnostic::new(Code::BadFile, "this link does not hold an f-puzzles puzzle")
            .label(line, "pz fetches nothing")
            .help("open it in a browser, and copy the long link that has `?load=` in it")
    })?;
    packing::unpack(packed, room).map_err(|error| error.label(line, "this link"))
}
