//! Boards as programs print them: lists of lists in JSON, Python, numpy or C.

use logos::Logos;

use super::build::{self, Drawing, Legend, MAX_NESTING, Row, too_deep, too_many_rows};
use super::collector::Collector;
use super::text::{CharCounts, Dialect, Slice, is_one_cell, is_space};
use crate::diagnostic::{Code, Diagnostic, Result, Span};
use crate::rules::{Board, Maze};

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"[\s,;\u{feff}]+")]
#[logos(skip(r"(#|//)[^\n\r]*", allow_greedy = true))]
enum ListToken {
    #[regex(r"[\[{(]")]
    Open,
    #[regex(r"[\]})]")]
    Close,
    #[regex(r#""[^"\n\r]*"|'[^'\n\r]*'"#)]
    Quoted,
    #[regex(r#"[^\s,;\u{feff}\[\]{}()"'#/]+"#)]
    Bare,
    Unknown,
}

pub(crate) fn read(text: Slice<'_>, found: &mut Collector<'_>) -> Result {
    let (mut rest, mut rows) = (text, Vec::new());
    while found.wants_more() && !rest.text.is_empty() {
        match opening(rest) {
            Some(lists) => rest = text.after(take(lists, &mut rows, found)?),
            None => drop(rest.take_line()),
        }
    }
    if found.wants_more() { flush(&mut rows, found) } else { Ok(()) }
}

/// The lists of cells that a text starts with, perhaps after `grid =` or `np.array(`.
pub(crate) fn opening(text: Slice<'_>) -> Option<Slice<'_>> {
    /// How far into a line its first list is looked for. One line may hold very many.
    const REACH: usize = 1 << 13;
    let line = text.cut(0..text.text.floor_char_boundary(REACH)).lines().next()?;
    let bare = line.trim_by(|c| is_space(c) || c == ',');
    let value = bare.text.split_once('=').map_or(bare, |(_, value)| bare.part(value).trim());
    let is_a_name = |c: char| c.is_ascii_alphabetic() || c == '.';
    let called = value.text.trim_start_matches(is_a_name).strip_prefix('(');
    let first =
        called.filter(|inner| inner.starts_with('[')).map_or(value, |inner| value.part(inner));
    let opens = first.text.starts_with(['[', '{']) || first.text.starts_with("((");
    if !opens || bare.text.starts_with(['#', '%', '/']) {
        return None;
    }
    let lists = text.from(first);
    let depth =
        lex(lists).take(MAX_NESTING).take_while(|&(token, _)| token == ListToken::Open).count();
    let items = lex(lists).skip(depth).take_while(|&(token, _)| token != ListToken::Close);
    let items = Vec::from_iter(items.take(5));
    let are_cells = items.iter().all(|&(_, item)| is_one_cell(item));
    let are_rows = depth == 1
        && first.text.starts_with('[')
        && items.iter().all(|&(token, _)| token == ListToken::Quoted)
        && items.first().is_some_and(|(_, row)| row.span().end() <= line.span().end());
    let enough = if depth > 1 || are_rows { 2 } else { 4 };
    (items.len() >= enough && (are_cells || are_rows)).then_some(lists)
}

/// Reads the list that a text starts with, and gives its last bracket. Rows that stand in no list
/// of their own wait in `rows` for the rest of their square.
fn take<'a>(
    text: Slice<'a>,
    rows: &mut Vec<Row<'a>>,
    found: &mut Collector<'_>,
) -> Result<Slice<'a>> {
    let (mut open, mut items) = (Vec::new(), Vec::new());
    for (token, slice) in lex(text) {
        match token {
            ListToken::Open if open.len() == MAX_NESTING => return Err(too_deep(slice)),
            ListToken::Open if items.is_empty() => open.push(slice),
            ListToken::Quoted | ListToken::Bare if items.len() > Maze::MAX_SIDE => {
                return Err(too_many_rows(slice));
            }
            ListToken::Quoted | ListToken::Bare => items.push(slice),
            ListToken::Open | ListToken::Unknown => {
                return Err(Diagnostic::at(Code::BadFile, slice, "a row may hold only cells")
                    .help("write the board as a list of rows, as in `[[1, 0], [0, 0]]`"));
            }
            ListToken::Close => {
                let whole = text.from(open.pop().unwrap_or(text)).through(slice);
                let list = Row { whole, cells: std::mem::take(&mut items) };
                close(list, open.is_empty(), rows, found)?;
                if open.is_empty() || !found.wants_more() {
                    return Ok(slice);
                }
            }
        }
    }
    let opener = open.pop().unwrap_or(text);
    Err(Diagnostic::at(Code::BadFile, opener, "this list is never closed")
        .help("add the missing `]`"))
}

/// Takes a list that has ended. It is a row, a list of rows in quotes, or all cells of a square.
fn close<'a>(
    list: Row<'a>,
    is_outermost: bool,
    rows: &mut Vec<Row<'a>>,
    found: &mut Collector<'_>,
) -> Result {
    let length = list.cells.len();
    if rows.len() > Maze::MAX_SIDE {
        return Err(too_many_rows(list.whole));
    } else if list.cells.iter().all(|&item| item.text.len() > 2 && !is_one_cell(item)) {
        for whole in list.cells {
            let cells = Dialect::Characters.cells(whole).take(Maze::MAX_SIDE + 1).collect();
            let string = Row { whole, cells };
            // Each string is a row, unless it is long enough to be a whole sudoku.
            if string.cells.len() == 81 && legend(std::slice::from_ref(&string), found).is_none() {
                close(string, true, rows, found)?;
            } else {
                rows.push(string);
            }
        }
    } else if length > 25 && length.isqrt().pow(2) == length && rows.is_empty() && is_outermost {
        *rows = list.into_square();
    } else {
        rows.push(list);
        if !is_outermost || rows.len() < length || legend(rows, found).is_some() {
            return Ok(());
        }
    }
    flush(rows, found)
}

/// Makes a board of the rows that wait.
fn flush(rows: &mut Vec<Row<'_>>, found: &mut Collector<'_>) -> Result {
    let rows = std::mem::take(rows);
    let Some(place) = rows.iter().map(|row| row.whole.span()).reduce(Span::to) else {
        return Ok(());
    };
    if let Some(legend) = legend(&rows, found) {
        let rows: Vec<Slice<'_>> = rows.iter().map(|row| row.whole).collect();
        let maze = Drawing { legend, ..Drawing::new(&rows, Dialect::Bracketed, place) }.maze()?;
        return found.add(Board::Maze(maze), place);
    }
    let grid = build::sudoku(&rows, place, found.kind)?;
    found.refuse_table(&grid, rows[0].whole)?;
    found.add_grid(grid, place)
}

/// `None` if the rows are a sudoku's.
fn legend(rows: &[Row<'_>], found: &Collector<'_>) -> Option<Legend> {
    Legend::of(&CharCounts::of_all(rows.iter().flat_map(|row| row.cells.clone())), found.kind)
}

/// A string is given without its quotes.
fn lex(text: Slice<'_>) -> impl Iterator<Item = (ListToken, Slice<'_>)> {
    ListToken::lexer(text.text).spanned().map(move |(token, range)| match token {
        Ok(ListToken::Quoted) => (ListToken::Quoted, text.cut(range.start + 1..range.end - 1)),
        _ => (token.unwrap_or(ListToken::Unknown), text.cut(range)),
    })
}
