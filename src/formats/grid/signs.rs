//! The signs of a drawing. Each points at the lesser value.

use std::cmp::Ordering;

use super::sudoku::Sketch;
use crate::diagnostic::{Code, Diagnostic, Result};
use crate::formats::build::Row;
use crate::formats::text::{Class, Slice, is_quote};
use crate::rules::Sudoku;

const TAB_STOP: usize = 8;
/// The sides of a cell, as [`Sudoku::signs_mut`] orders them.
const RIGHT: usize = 0;
const BELOW: usize = 1;

/// Sets the signs in the rows, and in the lines between them.
pub(crate) fn set(sudoku: &mut Sudoku, sketch: &Sketch<'_>) -> Result {
    let Sketch { rows, sign_lines, pitch } = sketch;
    let (size, signs) = (sudoku.size(), sudoku.signs_mut());
    let mut put = |side: usize, (row, col): (usize, usize), sign: Slice<'_>| {
        let is_less = matches!(sign.text.as_bytes(), [b'<' | b'^']) || sign.text == "∧";
        let order = if is_less { Ordering::Less } else { Ordering::Greater };
        let is_inside = row > 0 && col > 0 && [col, row][side] < size && row.max(col) <= size;
        let is_put = is_inside && signs[(row - 1) * size + col - 1][side].replace(order).is_none();
        if is_put { Ok(()) } else { Err(adrift(sign)) }
    };
    for (row, number) in rows.iter().zip(1..) {
        let mut cells = row.cells.iter().peekable();
        for sign in signs_in(row.whole, Class::SignAcross) {
            while cells.next_if(|cell| cell.span().start() <= sign.span().start()).is_some() {}
            put(RIGHT, (number, row.cells.len() - cells.len()), sign)?;
        }
    }
    for &(above, line) in sign_lines {
        let (column_of, neighbours) = (ruler(line), [above.checked_sub(1), Some(above)]);
        let mut finders = neighbours.map(|at| rows.get(at?).map(cell_finder));
        for sign in signs_in(line, Class::SignDown) {
            let column = column_of(sign);
            let [upper, lower] = finders.each_mut().map(|find| find.as_mut()?(column));
            let col = match pitch {
                Some(pitch) => Some(column / pitch).filter(|_| column.is_multiple_of(*pitch)),
                None => upper.or(lower).filter(|&col| lower.is_none_or(|other| other == col)),
            };
            put(BELOW, (above, col.map_or(0, |col| col + 1)), sign)?;
        }
    }
    Ok(())
}

pub(super) fn adrift(sign: Slice<'_>) -> Diagnostic {
    Diagnostic::at(Code::BadSigns, sign, "this sign is not between two cells")
        .help("`<` or `>` goes between two cells of a row, and `^` or `v` right under a cell")
}

fn signs_in(line: Slice<'_>, class: Class) -> impl Iterator<Item = Slice<'_>> {
    let signs = line.text.char_indices().filter(move |&(_, c)| Class::of(c) == class);
    signs.map(move |(at, c)| line.cut(at..at + c.len_utf8()))
}

/// Finds a row's cells by their columns on the screen, which must be asked for from left to right.
fn cell_finder<'r>(row: &'r Row<'_>) -> impl FnMut(usize) -> Option<usize> + 'r {
    let (column_of, mut passed) = (ruler(row.whole), 0);
    move |column| loop {
        let cell = *row.cells.get(passed)?;
        let width = if cell.text.len() == 1 { 1 } else { cell.text.chars().count() };
        if column.checked_sub(column_of(cell))? < width {
            return Some(passed);
        }
        passed += 1;
    }
}

/// Tells in which column of the screen a part of a line starts. Commas line up as tabs do.
fn ruler<'a>(line: Slice<'a>) -> impl Fn(Slice<'a>) -> usize {
    // Without a branch, the test is vectorised.
    let is_odd = |b: u8| !b.is_ascii() | (b == b'\t') | (b == b',') | (b == b';') | (b == b'"');
    let is_plain = !line.text.bytes().fold(false, |any, byte| any | is_odd(byte));
    let advance = |column: usize, c| match c {
        '\t' | ',' | ';' => (column / TAB_STOP + 1) * TAB_STOP,
        _ if is_quote(c) || c == '\u{feff}' => column,
        _ => column + 1,
    };
    move |part| match is_plain {
        true => part.span().start() - line.span().start(),
        false => line.before(part).text.chars().fold(0, advance),
    }
}
