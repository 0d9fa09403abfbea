//! Reads a grid's keys.

use std::cmp::Ordering;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::{Keys, Object};
use crate::diagnostic::{Code, Diagnostic, Result};
use crate::formats::build;
use crate::formats::collector::Collector;
use crate::rules::{Cell, ClueKind, ClueStyle, Kind, Square, Sudoku};

pub(super) const KEYS: Keys = [&["givens", "placed", "signs"], &["clues"], &[]];

/// Two cells, each as its row and column.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Sign {
    lesser: (u8, u8),
    greater: (u8, u8),
}

pub(super) fn read(object: &Object<'_>, kind: Kind, found: &mut Collector<'_>) -> Result<Sudoku> {
    let size = object.required::<Vec<&RawValue>>("givens")?.len();
    let shape = build::shape(size, Some(kind), object.place("givens"))?;
    let mut sudoku = Sudoku::blank(shape);
    fill(&mut sudoku, object, "givens", Square::Given)?;
    fill(&mut sudoku, object, "placed", Square::Placed)?;
    for Sign { lesser, greater } in object.list("signs")? {
        let [a, b] = [lesser, greater].map(|(row, col)| Cell::new(row.into(), col.into()));
        if sudoku.sign(a, b) == Some(Ordering::Greater) {
            return Err(object.wrong("signs", &format!("has {a} both below and above {b}")));
        }
        sudoku.set_sign(a, b, Some(Ordering::Less));
        if sudoku.sign(a, b).is_none() {
            return Err(
                object.wrong("signs", &format!("has {a} and {b}, which are not neighbours"))
            );
        }
    }
    for clue in object.list::<&RawValue>("clues")? {
        found.stop.check()?;
        add_clue(&mut sudoku, &Object::first_in(object.whole.part(clue.get()))?)?;
    }
    sudoku.moves = object.list("moves")?.into();
    let is_stray = |&&(space, value): &&(i64, i64)| {
        shape.cell_of_space(space).is_none() || !(1..=size as i64).contains(&value)
    };
    if let Some((space, value)) = sudoku.moves.iter().find(is_stray) {
        let message = format!("the move [{space}, {value}] is outside this grid's range");
        let warning = Diagnostic::new(Code::MoveOutOfRange, message);
        found.warnings.add(warning.label(object.place("moves"), "it will change nothing"));
    }
    Ok(sudoku)
}

/// Sets the values under a key, which are rows of numbers with 0 for none.
fn fill(sudoku: &mut Sudoku, object: &Object<'_>, key: &str, square: fn(u8) -> Square) -> Result {
    let Some(rows) = object.optional::<Vec<Vec<u8>>>(key)? else { return Ok(()) };
    let (size, refuse) = (sudoku.size(), |rule: String| Err(object.wrong(key, &rule)));
    if rows.len() != size || rows.iter().any(|row| row.len() != size) {
        return refuse(format!("must be {size} rows of {size} numbers"));
    }
    for (cell, value) in sudoku.shape().cells().zip(rows.concat()).filter(|it| it.1 > 0) {
        if !sudoku.is_value(value) {
            return refuse(format!("must have 0 to {size} in {cell}, not {value}"));
        } else if sudoku.value(cell).is_some() {
            return refuse(format!("must have 0 in {cell}, which is given"));
        }
        sudoku.set_square(cell, square(value));
    }
    Ok(())
}

fn add_clue(sudoku: &mut Sudoku, object: &Object<'_>) -> Result {
    object.check_keys(&[&["kind", "numbers", "cells"][..], &ClueStyle::KEYS].concat())?;
    let name: String = object.required("kind")?;
    let kind = ClueKind::named(&name)
        .ok_or_else(|| ClueKind::unknown(&name).label(object.place("kind"), "here"))?;
    let mut style = ClueStyle::default();
    for key in ClueStyle::KEYS {
        if let Some(text) = object.optional::<String>(key)? {
            let bad = |message| Diagnostic::at(Code::BadClue, object.place(key), message);
            style.set(key, &text).map_err(bad)?;
        }
    }
    let cells = object.list("cells")?.into_iter().map(|(row, col)| Cell::new(row, col)).collect();
    let clue = sudoku.new_clue(kind, &object.list("numbers")?, cells);
    sudoku.add_clue(clue.map_err(|error| error.at(object.whole))?.styled(style));
    Ok(())
}
