//! The course's Prolog input: one list a line, each ending in a full stop.

use super::build::{self, Axis, Drawing, ItemList, too_many_rows};
use super::collector::Collector;
use super::course_table::CourseTable;
use super::remarks::{self, Neighbours};
use super::text::{CharCounts, Dialect, LineRole, Slice, TextLine, is_padding};
use crate::diagnostic::{Code, Diagnostic, Span, count};
use crate::meter::Stop;
use crate::rules::{Board, Kind, Maze, Sudoku};

pub(crate) fn starts(line: Slice<'_>) -> bool {
    inside(line).is_some()
}

pub(crate) fn read(text: Slice<'_>, found: &mut Collector<'_>) -> Result<(), Diagnostic> {
    let lists = lists(text, found.stop)?;
    let [first, rest @ ..] = &lists[..] else { return Ok(()) };
    let place = first.span().to(rest.last().unwrap_or(first).span());
    let is_maze = first.text.contains(char::is_alphabetic)
        || rest.iter().map(|list| CharCounts::of(list.text)).sum::<CharCounts>().shows_maze()
        || first.text.is_empty() && !rest.is_empty() && are_equally_long(rest)
        || found.kind == Some(Kind::Maze);
    let board = if is_maze {
        let moves = build::directions(items(*first, found))?;
        let mut maze = Drawing::new(rest, Dialect::fields(b','), place).maze()?;
        maze.moves = moves;
        Board::Maze(maze)
    } else {
        Board::Sudoku(sudoku(&lists, place, found)?)
    };
    lists.iter().for_each(|&list| found.warnings.note_typography(list));
    found.add(board, place)
}

pub(crate) fn write(board: &Board) -> String {
    let lists = CourseTable::of(board).into_iter().flat_map(|table| table.rows);
    lists.map(|items| format!("[{items}].\n")).collect()
}

/// A sudoku's rows of horizontal signs are one item shorter than the rest.
fn are_equally_long(lists: &[Slice<'_>]) -> bool {
    let length = |list: &Slice<'_>| list.text.matches(',').count();
    lists.iter().all(|list| length(list) == length(&lists[0]))
}

fn sudoku(
    lists: &[Slice<'_>],
    place: Span,
    found: &mut Collector<'_>,
) -> Result<Sudoku, Diagnostic> {
    // Two lists of moves, n rows, n - 1 rows of vertical signs and n of horizontal ones.
    let size = lists.len() / 3;
    if lists.len() != 3 * size + 1 || size < 2 {
        return Err(Diagnostic::new(
            Code::BadFile,
            format!("no sudoku has {}", count(lists.len(), "list")),
        )
        .label(place, "a 4×4 has 13, and a 9×9 has 28")
        .help(
            "give the spaces, the values, the rows, the vertical signs and the horizontal signs",
        ));
    }
    let (rows, signs) = lists[2..].split_at(size);
    let mut sudoku = build::sudoku_in_dialect(rows, place, &Dialect::fields(b','), found.kind)?;
    let tables: [_; 2] = signs.split_at(size - 1).into();
    for (axis, table) in Axis::BOTH.into_iter().zip(tables) {
        let rows: Vec<ItemList<'_>> = table.iter().map(|&row| items(row, found)).collect();
        build::set_signs(&mut sudoku, axis, ItemList::new(found.source, place, rows.into_iter()))?;
    }
    let (spaces, values) = (items(lists[0], found), items(lists[1], found));
    sudoku.moves = build::placements(spaces, values, sudoku.shape(), &mut found.warnings)?;
    Ok(sudoku)
}

/// The inside of every list.
fn lists<'a>(text: Slice<'a>, stop: &Stop) -> Result<Vec<Slice<'a>>, Diagnostic> {
    let mut lists = Vec::new();
    for line in text.lines_until(stop).map(Slice::trim) {
        match inside(line) {
            Some(list) if lists.len() > Maze::MAX_SIDE => return Err(too_many_rows(list)),
            Some(list) => lists.push(list),
            None if is_damaged_list(&TextLine::new(line)) => {
                return Err(Diagnostic::new(Code::BadFile, "this line is not one whole list")
                    .label(line, "it must start with `[` and end with `].`")
                    .help("write each list on a line of its own, as in `[x,-,1,g].`"));
            }
            None if lists.is_empty() => {}
            None => drop(remarks::check(line, Neighbours::default(), stop)?),
        }
    }
    Ok(lists)
}

fn inside(line: Slice<'_>) -> Option<Slice<'_>> {
    let (items, rest) = line.text.strip_prefix('[')?.split_once(']')?;
    let rest = rest.trim_start().strip_prefix('.')?.trim_start();
    let items = line.part(items).trim();
    let items = items.text.strip_suffix(',').map_or(items, |shorter| items.part(shorter));
    (rest.is_empty() || rest.starts_with(['%', '#']) || rest.starts_with("--")).then_some(items)
}

fn is_damaged_list(line: &TextLine<'_>) -> bool {
    let text = line.slice.text;
    let has_cells = line.role == LineRole::Row && text.contains(',');
    !line.is_comment() && (has_cells || text.contains(['[', ']']) && !line.has_a_word())
}

fn items<'a>(list: Slice<'a>, found: &Collector<'a>) -> ItemList<'a> {
    ItemList::new(found.source, list.span(), list.words(is_padding))
}
