//! What the parts of a parsed tuple stand for.

use std::cmp::Ordering;
use std::iter;
use std::sync::Arc;

use super::parser::{Group, Item};
use crate::diagnostic::{Code, Diagnostic, Source, count};
use crate::formats::build::{self, Axis, Drawing, ItemList};
use crate::formats::collector::Collector;
use crate::formats::text::{Dialect, Slice, is_padding, is_quote, is_space};
use crate::rules::{Board, Sudoku};

const SHAPES: &str = "a maze is (\"moves\", [rows]); \
    a sudoku is ([spaces], [values], [rows], [vertical signs], [horizontal signs])";

pub(crate) fn board(tuple: &Group<'_>, found: &mut Collector<'_>) -> Result<Board, Diagnostic> {
    let source = found.source;
    match &tuple.items[..] {
        [moves, rows] => {
            let moves = text(moves, "the moves, in quotes")?;
            let moves = build::directions(ItemList::new(source, moves.span(), iter::once(moves)))?;
            let texts = row_texts(rows, found)?;
            let mut maze = Drawing::new(&texts, Dialect::Characters, rows.place()).maze()?;
            maze.moves = moves;
            Ok(Board::Maze(maze))
        }
        [spaces, values, rows, vertical, horizontal] => {
            let texts = row_texts(rows, found)?;
            let mut sudoku =
                build::sudoku_in_dialect(&texts, rows.place(), &Dialect::Characters, found.kind)?;
            for (axis, table) in Axis::BOTH.into_iter().zip([vertical, horizontal]) {
                if set_plain_signs(&mut sudoku, axis, table).is_none() {
                    build::set_signs(&mut sudoku, axis, sign_table(table, source)?)?;
                }
            }
            let spaces = numbers(spaces, "a list of spaces", source)?;
            let values = numbers(values, "a list of values", source)?;
            sudoku.moves = build::placements(spaces, values, sudoku.shape(), &mut found.warnings)?;
            Ok(Board::Sudoku(sudoku))
        }
        parts => {
            let message = format!("this tuple has {}", count(parts.len(), "part"));
            Err(Diagnostic::new(Code::BadFile, message)
                .label(tuple.place, "a maze has 2 and a sudoku has 5")
                .help(SHAPES))
        }
    }
}

/// A row without its quotes. Spaces in it are taken to have crept in from a PDF.
pub(crate) fn unquoted<'a>(
    quoted: Slice<'a>,
    found: &mut Collector<'_>,
) -> Result<Slice<'a>, Diagnostic> {
    let row = quoted.trim_by(is_quote);
    let is_plain = row.text.bytes().all(|byte| byte == b'-' || byte.is_ascii_alphanumeric());
    match if is_plain { None } else { row.find(is_padding) } {
        Some(space) if space.text.starts_with(is_space) => found.warnings.note_repair(space),
        Some(comma) => {
            return Err(Diagnostic::new(
                Code::BadSymbol,
                "a row in quotes has nothing between its cells",
            )
            .label(comma, "not a cell")
            .help("remove it, or add the quotes that are missing around it"));
        }
        None => {}
    }
    Ok(row)
}

fn row_texts<'a>(rows: &Item<'a>, found: &mut Collector<'_>) -> Result<Vec<Slice<'a>>, Diagnostic> {
    let rows = items(rows, "a list of rows")?.iter();
    rows.map(|row| unquoted(text(row, "a row, in quotes")?, found)).collect()
}

/// Reads a table as programs write it, several times faster. `None` if it needs a closer look.
fn set_plain_signs(sudoku: &mut Sudoku, axis: Axis, table: &Item<'_>) -> Option<()> {
    let size = sudoku.size();
    let (side, height, width) = match axis {
        Axis::Horizontal => (0, size, size - 1),
        Axis::Vertical => (1, size - 1, size),
    };
    let rows = items(table, "").ok().filter(|rows| rows.len() == height)?;
    for (row, signs) in rows.iter().zip(sudoku.signs_mut().chunks_exact_mut(size)) {
        let [Item::Numbers(run)] = items(row, "").ok()? else { return None };
        let mut rest = run.text.as_bytes();
        for sign in &mut signs[..width] {
            let is_negative = rest.first() == Some(&b'-');
            let (digit, later) = match &rest[usize::from(is_negative)..] {
                [digit @ (b'0' | b'1'), b',', later @ ..] => (digit, later),
                [digit @ (b'0' | b'1')] => (digit, &[][..]),
                _ => return None,
            };
            let order = if is_negative { Ordering::Greater } else { Ordering::Less };
            (sign[side], rest) = ((*digit == b'1').then_some(order), later);
        }
        rest.is_empty().then_some(())?;
    }
    Some(())
}

fn sign_table<'a>(
    table: &'a Item<'a>,
    source: &'a Arc<Source>,
) -> Result<ItemList<'a, ItemList<'a>>, Diagnostic> {
    let rows = items(table, "a table of signs")?.iter();
    let rows: Result<Vec<_>, _> = rows.map(|row| numbers(row, "a list of signs", source)).collect();
    Ok(ItemList::new(source, table.place(), rows?.into_iter()))
}

fn numbers<'a>(
    list: &'a Item<'a>,
    wanted: &str,
    source: &'a Arc<Source>,
) -> Result<ItemList<'a>, Diagnostic> {
    let runs = items(list, wanted)?;
    if let Some(other) = runs.iter().find(|run| !matches!(run, Item::Numbers(_))) {
        return Err(mismatch(other, "a number"));
    }
    let text = Slice::whole(&source.text);
    let words = move |run: &Item<'_>| text.cut(run.place().range()).words(is_padding);
    Ok(match runs {
        [run] => ItemList::new(source, list.place(), words(run)),
        _ => ItemList::new(source, list.place(), runs.iter().flat_map(words)),
    })
}

fn items<'v, 'a>(value: &'v Item<'a>, wanted: &str) -> Result<&'v [Item<'a>], Diagnostic> {
    match value {
        Item::List(list) => Ok(&list.items),
        other => Err(mismatch(other, wanted)),
    }
}

fn text<'a>(value: &Item<'a>, wanted: &str) -> Result<Slice<'a>, Diagnostic> {
    match value {
        Item::Quoted(slice) => Ok(*slice),
        other => Err(mismatch(other, wanted)),
    }
}

fn mismatch(value: &Item<'_>, wanted: &str) -> Diagnostic {
    let found = match value {
        Item::Numbers(_) => "a number",
        Item::Quoted(_) => "text in quotes",
        Item::List(_) => "a list",
    };
    Diagnostic::new(Code::BadFile, format!("this should be {wanted}"))
        .label(value.place(), format!("this is {found}"))
        .help(SHAPES)
}
