//! The course's Prolog input: one list a line, each ending in a full stop.

use super::parts::{Part, add_board};
use crate::diagnostic::{Code, Diagnostic, Result, count};
use crate::formats::build::too_many_rows;
use crate::formats::collector::Collector;
use crate::formats::remarks::{self, Neighbours};
use crate::formats::text::{CharCounts, Dialect, LineRole, Slice, TextLine};
use crate::rules::{Kind, Maze};

/// The items of the list on a line, if it has one.
pub(crate) fn list_on(line: Slice<'_>) -> Option<Slice<'_>> {
    let (items, rest) = line.text.strip_prefix('[')?.split_once(']')?;
    let rest = rest.trim_start().strip_prefix('.')?.trim_start();
    let items = line.part(items).trim();
    let items = items.text.strip_suffix(',').map_or(items, |shorter| items.part(shorter));
    (rest.is_empty() || rest.starts_with(['%', '#']) || rest.starts_with("--")).then_some(items)
}

pub(crate) fn read(text: Slice<'_>, found: &mut Collector<'_>) -> Result {
    let mut lists = Vec::new();
    for line in text.lines_until(found.stop).map(Slice::trim) {
        match list_on(line) {
            Some(list) if lists.len() > Maze::MAX_SIDE => return Err(too_many_rows(list)),
            Some(list) => lists.push(list),
            None if is_damaged_list(&TextLine::new(line)) => {
                return Err(Diagnostic::at(Code::BadFile, line, "this line is not one whole list")
                    .help("write each list on a line of its own, as in `[x,-,1,g].`"));
            }
            None if lists.is_empty() => {}
            None => drop(remarks::check(line, Neighbours::default(), found.format, found.stop)?),
        }
    }
    let [first, rest @ ..] = &lists[..] else { return Ok(()) };
    let whole = text.from(*first).through(*rest.last().unwrap_or(first));
    // A sudoku's rows of horizontal signs are one item shorter than its other rows.
    let length = |list: &Slice<'_>| list.text.matches(',').count();
    let is_rectangle = !rest.is_empty() && rest.iter().all(|it| length(it) == length(&rest[0]));
    let is_maze = first.text.contains(char::is_alphabetic)
        || CharCounts::of_all(rest.iter().copied()).shows_maze()
        || first.text.is_empty() && is_rectangle
        || found.kind == Some(Kind::Maze);
    // How many lines each part takes.
    let size = lists.len() / 3;
    let heights =
        if is_maze { vec![1, rest.len()] } else { vec![1, 1, size, size.max(1) - 1, size] };
    if !is_maze && (lists.len() != 3 * size + 1 || size < 2) {
        let message = format!("no sudoku has {}", count(lists.len(), "list"));
        return Err(Diagnostic::new(Code::BadFile, message)
            .label(whole, "a 4×4 has 13, and a 9×9 has 28")
            .help("give the spaces, the values, the rows, and the vertical and horizontal signs"));
    }
    lists.iter().for_each(|&list| found.warnings.note_typography(list));
    let mut lists = lists.into_iter();
    let parts = heights.into_iter().map(|height| Part::list(whole, lists.by_ref().take(height)));
    add_board(&Part::list(whole, parts), Dialect::fields(b','), found)
}

fn is_damaged_list(line: &TextLine<'_>) -> bool {
    let text = line.slice.text;
    let has_cells = line.role == LineRole::Row && text.contains(',');
    !line.is_comment() && (has_cells || text.contains(['[', ']']) && !line.has_a_word())
}
