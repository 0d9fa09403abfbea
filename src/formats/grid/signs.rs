//! The signs of a drawing. Each points at the lesser value.

use std::cmp::Ordering;
use std::ops::Range;

use super::figure::Figure;
use crate::diagnostic::{Code, Diagnostic};
use crate::formats::build::Row;
use crate::formats::text::{Class, Slice, is_quote};
use crate::rules::{Cell, Direction, Sudoku};

const TAB_STOP: usize = 8;

/// Sets the signs in the rows, and in the lines between them.
pub fn set(sudoku: &mut Sudoku, figure: &Figure<'_>) -> Result<(), Diagnostic> {
    let Figure { rows, sign_lines, pitch } = figure;
    for (row, number) in rows.iter().zip(1..) {
        for (sign, slice) in signs_in(row.whole) {
            let left = row.cells.partition_point(|cell| cell.span() < slice.span());
            put(sudoku, Cell::new(number, left as i16), Direction::Right, sign, slice)?;
        }
    }
    for &(above, line) in sign_lines {
        let neighbours = &rows[above.saturating_sub(1)..rows.len().min(above + 1)];
        for (sign, slice) in signs_in(line) {
            let column = columns(line, slice).start;
            let under = |row: &Row<'_>| match pitch {
                Some(pitch) => Some(column / pitch).filter(|_| column % pitch == 0),
                None => {
                    row.cells.iter().position(|&cell| columns(row.whole, cell).contains(&column))
                }
            };
            let mut cols = neighbours.iter().filter_map(under);
            let col = cols.next().filter(|&col| cols.all(|other| other == col));
            let cell = Cell::new(above as i16, col.ok_or_else(|| adrift(slice))? as i16 + 1);
            put(sudoku, cell, Direction::Down, sign, slice)?;
        }
    }
    Ok(())
}

pub fn adrift(sign: Slice<'_>) -> Diagnostic {
    Diagnostic::new(Code::BadSigns, "this sign stands between no two cells")
        .label(sign, "which cells does it compare?")
        .help(
            "one `<` or `>` goes between two cells of a row, and a `^` or `v` right under its cell",
        )
}

fn signs_in(line: Slice<'_>) -> impl Iterator<Item = (char, Slice<'_>)> {
    line.chars().filter(|&(c, _)| matches!(Class::of(c), Class::SignAcross | Class::SignDown))
}

fn put(
    sudoku: &mut Sudoku,
    cell: Cell,
    direction: Direction,
    sign: char,
    place: Slice<'_>,
) -> Result<(), Diagnostic> {
    let (other, shape) = (cell.step(direction), sudoku.shape());
    if !shape.contains(cell) || !shape.contains(other) || sudoku.sign(cell, other).is_some() {
        return Err(adrift(place));
    }
    let order = if matches!(sign, '<' | '^' | '∧') { Ordering::Less } else { Ordering::Greater };
    sudoku.set_sign(cell, other, Some(order));
    Ok(())
}

/// Where a part of a line appears on the screen. Commas line up as tabs do, in a spreadsheet.
fn columns(line: Slice<'_>, part: Slice<'_>) -> Range<usize> {
    let start = line.before(part).text.chars().fold(0, |column, c| match c {
        '\t' | ',' | ';' => (column / TAB_STOP + 1) * TAB_STOP,
        _ if is_quote(c) || c == '\u{feff}' => column,
        _ => column + 1,
    });
    start..start + part.text.chars().count()
}
