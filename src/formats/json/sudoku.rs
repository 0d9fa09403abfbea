//! A grid's keys.

use std::cmp::Ordering;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::bounded::Bounded;
use super::object::Object;
use super::spelling::{Entry, one_a_line, string};
use crate::diagnostic::{Code, Diagnostic, joined};
use crate::formats::build;
use crate::formats::collector::Collector;
use crate::formats::text::Slice;
use crate::rules::{Cell, ClueKind, ClueStyle, Kind, Square, Sudoku};

/// Rows of values, with 0 for none.
type Values = Bounded<Bounded<u8>>;

/// Two cells, each as its row and column.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Sign {
    lesser: (u8, u8),
    greater: (u8, u8),
}

pub(crate) fn read(
    object: &mut Object<'_>,
    kind: Kind,
    found: &mut Collector<'_>,
) -> Result<Sudoku, Diagnostic> {
    let givens: Values = object.required("givens")?;
    let shape = build::shape(givens.0.len(), Some(kind), object.place("givens"))?;
    let mut sudoku = Sudoku::blank(shape);
    fill(&mut sudoku, &givens, Square::Given).map_err(|rule| object.wrong("givens", &rule))?;
    if let Some(placed) = &object.optional("placed")? {
        fill(&mut sudoku, placed, Square::Placed).map_err(|rule| object.wrong("placed", &rule))?;
    }
    let signs: Option<Bounded<Sign>> = object.optional("signs")?;
    for sign in signs.iter().flat_map(|signs| &signs.0) {
        add_sign(&mut sudoku, sign).map_err(|rule| object.wrong("signs", &rule))?;
    }
    for clue in object.since::<Vec<&RawValue>>(2, "clues")?.unwrap_or_default() {
        found.stop.check()?;
        add_clue(&mut sudoku, object.whole.part(clue.get()))?;
    }
    let moves: Vec<(i64, i64)> = object.optional("moves")?.unwrap_or_default();
    let is_stray = |&&(space, value): &&(i64, i64)| {
        shape.cell_of_space(space).is_none() || !(1..=shape.size() as i64).contains(&value)
    };
    if let Some((space, value)) = moves.iter().find(is_stray) {
        let message = format!("the move [{space}, {value}] is outside this grid's range");
        let warning = Diagnostic::new(Code::MoveOutOfRange, message);
        found.warnings.add(warning.label(object.place("moves"), "it will change nothing"));
    }
    sudoku.moves = moves.into();
    Ok(sudoku)
}

/// The error is the rule that the values break.
fn fill(
    sudoku: &mut Sudoku,
    Bounded(rows): &Values,
    square: fn(u8) -> Square,
) -> Result<(), String> {
    let size = sudoku.size();
    if rows.len() != size || rows.iter().any(|row| row.0.len() != size) {
        return Err(format!("must be {size} rows of {size} numbers"));
    }
    for (cell, &value) in sudoku.shape().cells().zip(rows.iter().flat_map(|row| &row.0)) {
        match value {
            0 => {}
            _ if !sudoku.is_value(value) => {
                return Err(format!("must have 0 to {size} in {cell}, not {value}"));
            }
            _ if sudoku.value(cell).is_some() => {
                return Err(format!("must have 0 in {cell}, which is given"));
            }
            _ => sudoku.set_square(cell, square(value)),
        }
    }
    Ok(())
}

fn add_sign(sudoku: &mut Sudoku, sign: &Sign) -> Result<(), String> {
    let [lesser, greater] =
        [sign.lesser, sign.greater].map(|(row, col)| Cell::new(row.into(), col.into()));
    if sudoku.sign(lesser, greater) == Some(Ordering::Greater) {
        return Err(format!("has {lesser} both below and above {greater}"));
    }
    sudoku.set_sign(lesser, greater, Some(Ordering::Less));
    match sudoku.sign(lesser, greater) {
        Some(_) => Ok(()),
        None => Err(format!("has {lesser} and {greater}, which are not neighbours in the grid")),
    }
}

fn add_clue(sudoku: &mut Sudoku, text: Slice<'_>) -> Result<(), Diagnostic> {
    let mut entry = Object::first_in(text)?;
    let name: String = entry.required("kind")?;
    let kind = ClueKind::named(&name)
        .ok_or_else(|| ClueKind::unknown(&name).label(entry.place("kind"), "here"))?;
    let numbers: Vec<i64> = entry.optional("numbers")?.unwrap_or_default();
    let cells: Vec<(i16, i16)> = entry.optional("cells")?.unwrap_or_default();
    let mut style = ClueStyle::default();
    for key in ClueStyle::KEYS {
        if let Some(text) = entry.optional::<String>(key)? {
            let bad =
                |message| Diagnostic::new(Code::BadClue, message).label(entry.place(key), "here");
            style.set(key, &text).map_err(bad)?;
        }
    }
    entry.finish()?;
    let cells = cells.into_iter().map(|(row, col)| Cell::new(row, col)).collect();
    let clue = sudoku.new_clue(kind, &numbers, cells).map_err(|error| error.at(text))?;
    sudoku.add_clue(clue.styled(style));
    Ok(())
}

pub(crate) fn entries(sudoku: &Sudoku) -> Vec<Entry> {
    let values = |is_shown: fn(&Square) -> bool| {
        let number =
            move |square: &Square| square.value().filter(|_| is_shown(square)).unwrap_or(0);
        let rows = sudoku.squares().chunks(sudoku.size());
        one_a_line(rows.map(|row| format!("[{}]", joined(row.iter().map(number), ", "))))
    };
    let signs = sudoku.signs().map(|(a, b)| {
        format!("{{\"lesser\": [{}, {}], \"greater\": [{}, {}]}}", a.row, a.col, b.row, b.col)
    });
    let moves = sudoku.moves.iter().map(|(space, value)| format!("[{space}, {value}]"));
    let grid = vec![
        ("givens", values(|square| matches!(square, Square::Given(_)))),
        ("placed", values(|square| matches!(square, Square::Placed(_)))),
        ("signs", one_a_line(signs)),
        ("moves", format!("[{}]", joined(moves, ", "))),
    ];
    [grid, clue_entries(sudoku)].concat()
}

fn clue_entries(sudoku: &Sudoku) -> Vec<Entry> {
    let clues = sudoku.clues().iter().map(|clue| {
        let (kind, numbers) = (string(clue.kind().name), joined(clue.numbers(), ", "));
        let cells = joined(clue.cells().iter().map(|at| format!("[{}, {}]", at.row, at.col)), ", ");
        let option = |(key, text)| format!(", \"{key}\": {}", string(text));
        let style = joined(clue.style().entries().map(option), "");
        format!("{{\"kind\": {kind}, \"numbers\": [{numbers}], \"cells\": [{cells}]{style}}}")
    });
    sudoku.has_clues().then(|| ("clues", one_a_line(clues))).into_iter().collect()
}
