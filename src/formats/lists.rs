//! Boards as programs print them: lists of lists in JSON, Python, numpy or C.

use logos::Logos;

use super::build::{self, Drawing, Legend, MAX_NESTING, Row, too_deep, too_many_rows};
use super::collector::Collector;
use super::text::{CharCounts, Dialect, Slice, is_missing, is_space, whole_number};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::rules::{Board, Kind, Maze};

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

/// A list with no list in it.
struct InnerList<'a> {
    whole: Slice<'a>,
    items: Vec<Slice<'a>>,
}

/// Whether a text starts with lists of cells, perhaps after `grid =` or `np.array(`.
pub(crate) fn starts(text: Slice<'_>) -> bool {
    opening(text).is_some()
}

pub(crate) fn read(text: Slice<'_>, found: &mut Collector<'_>) -> Result<(), Diagnostic> {
    let (mut rest, mut rows) = (text, Vec::new());
    while found.wants_more() && !rest.text.is_empty() {
        match opening(rest) {
            Some(lists) => rest = text.after(take(lists, &mut rows, found)?),
            None => drop(rest.take_line()),
        }
    }
    if found.wants_more() { flush(&mut rows, found) } else { Ok(()) }
}

fn opening(text: Slice<'_>) -> Option<Slice<'_>> {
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
    let items: Vec<_> = lex(lists)
        .skip(depth)
        .take_while(|&(token, _)| token != ListToken::Close)
        .take(5)
        .collect();
    let are_cells = items.iter().all(|&(token, item)| is_a_cell(unquoted(token, item).text));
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
    rows: &mut Vec<InnerList<'a>>,
    found: &mut Collector<'_>,
) -> Result<Slice<'a>, Diagnostic> {
    let (mut open, mut items) = (Vec::new(), Vec::new());
    for (token, slice) in lex(text) {
        match token {
            ListToken::Open if open.len() == MAX_NESTING => return Err(too_deep(slice)),
            ListToken::Open if items.is_empty() => open.push(slice),
            ListToken::Quoted | ListToken::Bare if items.len() > Maze::MAX_SIDE => {
                return Err(too_many_rows(slice));
            }
            ListToken::Quoted | ListToken::Bare => items.push(unquoted(token, slice)),
            ListToken::Open | ListToken::Unknown => {
                return Err(Diagnostic::new(
                    Code::BadFile,
                    "a row is a list of cells, and no more",
                )
                .label(slice, "not a cell")
                .help("write the board as a list of rows, as in `[[1, 0], [0, 0]]`"));
            }
            ListToken::Close => {
                let whole = text.from(open.pop().unwrap_or(text)).through(slice);
                let list = InnerList { whole, items: std::mem::take(&mut items) };
                close(list, open.is_empty(), rows, found)?;
                if open.is_empty() || !found.wants_more() {
                    return Ok(slice);
                }
            }
        }
    }
    Err(Diagnostic::new(Code::BadFile, "this list is never closed")
        .label(open.pop().unwrap_or(text), "opened here")
        .help("add the missing `]`"))
}

fn close<'a>(
    list: InnerList<'a>,
    is_outermost: bool,
    rows: &mut Vec<InnerList<'a>>,
    found: &mut Collector<'_>,
) -> Result<(), Diagnostic> {
    let (length, side) = (list.items.len(), list.items.len().isqrt());
    let cut = |items: &[Slice<'a>]| InnerList {
        whole: list.whole.from(items[0]).through(items[items.len() - 1]),
        items: items.to_vec(),
    };
    if length == 0 {
        return flush(rows, found);
    } else if rows.len() > Maze::MAX_SIDE {
        return Err(too_many_rows(list.whole));
    } else if list.items.iter().all(|item| item.text.len() > 2 && !is_a_cell(item.text)) {
        for &whole in &list.items {
            let items = Dialect::Characters.cells(whole).take(Maze::MAX_SIDE + 1).collect();
            let string = InnerList { whole, items };
            // Each string is a row, unless it is long enough to be a whole sudoku.
            if string.items.len() == 81 && !is_a_maze(std::slice::from_ref(&string), found) {
                close(string, true, rows, found)?;
            } else {
                rows.push(string);
            }
        }
    } else if length > 25 && side * side == length && rows.is_empty() && is_outermost {
        rows.extend(list.items.chunks(side).map(cut));
    } else {
        rows.push(list);
        if !is_outermost || rows.len() < length || is_a_maze(rows, found) {
            return Ok(());
        }
    }
    flush(rows, found)
}

fn flush(rows: &mut Vec<InnerList<'_>>, found: &mut Collector<'_>) -> Result<(), Diagnostic> {
    let rows = std::mem::take(rows);
    let Some(place) = rows.iter().map(|row| row.whole.span()).reduce(Span::to) else {
        return Ok(());
    };
    if is_a_maze(&rows, found) {
        let rows: Vec<Slice<'_>> = rows.iter().map(|row| row.whole).collect();
        let is_ice =
            rows.iter().map(|row| CharCounts::of(row.text)).sum::<CharCounts>().shows_ice();
        let legend = if is_ice { Legend::Ice } else { Legend::Course };
        let maze = Drawing { legend, ..Drawing::new(&rows, Dialect::Bracketed, place) }.maze()?;
        return found.add(Board::Maze(maze), place);
    }
    let rows = rows.into_iter().map(|InnerList { whole, items }| {
        let blank_if_missing =
            |item: Slice<'_>| is_missing(item.text) || item.trim().text.is_empty();
        Row::new(
            whole,
            items
                .into_iter()
                .map(|item| if blank_if_missing(item) { item.cut(0..0) } else { item }),
        )
    });
    let rows = rows.collect::<Result<Vec<_>, _>>()?;
    let grid = build::sudoku(&rows, place, found.kind)?;
    found.refuse_table(&grid, rows[0].whole)?;
    found.add_grid(grid, place)
}

fn is_a_maze(rows: &[InnerList<'_>], found: &Collector<'_>) -> bool {
    let items = rows.iter().flat_map(|row| &row.items);
    let counts: CharCounts = items.map(|item| CharCounts::of(item.text)).sum();
    found.kind == Some(Kind::Maze) || counts.shows_maze() || counts.shows_ice()
}

fn is_a_cell(text: &str) -> bool {
    text.chars().nth(1).is_none()
        || text == "-1"
        || whole_number(text).is_some()
        || is_missing(text)
}

fn unquoted(token: ListToken, item: Slice<'_>) -> Slice<'_> {
    if token == ListToken::Quoted { item.cut(1..item.text.len() - 1) } else { item }
}

fn lex(text: Slice<'_>) -> impl Iterator<Item = (ListToken, Slice<'_>)> {
    let tokens = ListToken::lexer(text.text).spanned();
    tokens.map(move |(token, range)| (token.unwrap_or(ListToken::Unknown), text.cut(range)))
}
