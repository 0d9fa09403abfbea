//! The signs of a drawing. Each points at the lesser value.

use std::cmp::Ordering;
use std::ops::Range;

use super::sketch::{Sketch, adrift};
use crate::diagnostic::Diagnostic;
use crate::formats::build::Row;
use crate::formats::text::{Slice, is_quote};
use crate::rules::Sudoku;

const TAB_STOP: usize = 8;
/// The sides of a cell, as [`Sudoku::signs_mut`] orders them.
const RIGHT: usize = 0;
const BELOW: usize = 1;

/// Sets the signs in the rows, and in the lines between them.
pub(crate) fn set(sudoku: &mut Sudoku, sketch: &Sketch<'_>) -> Result<(), Diagnostic> {
    let Sketch { rows, sign_lines, pitch } = sketch;
    let (size, signs) = (sudoku.size(), sudoku.signs_mut());
    let mut put = |side: usize, (row, col): (usize, usize), order: Ordering| {
        let is_inside = row > 0 && col > 0 && [col, row][side] < size && row.max(col) <= size;
        is_inside && signs[(row - 1) * size + col - 1][side].replace(order).is_none()
    };
    for (row, number) in rows.iter().zip(1..) {
        let mut left = 0;
        for (order, sign) in signs_in(row.whole) {
            let is_before = |cell: &Slice<'_>| cell.span().start() < sign.span().start();
            while row.cells.get(left).is_some_and(is_before) {
                left += 1;
            }
            if !put(RIGHT, (number, left), order) {
                return Err(adrift(sign));
            }
        }
    }
    for &(above, line) in sign_lines {
        let mut ruler = Ruler::new(line);
        let mut neighbours =
            [above.checked_sub(1), Some(above)].map(|at| rows.get(at?).map(Scan::new));
        for (order, sign) in signs_in(line) {
            let column = ruler.columns(sign).start;
            let col = match (pitch, &mut neighbours) {
                (Some(pitch), _) => Some(column / pitch).filter(|_| column.is_multiple_of(*pitch)),
                (None, [upper, lower]) => {
                    let upper = upper.as_mut().and_then(|row| row.cell_at(column));
                    let lower = lower.as_mut().and_then(|row| row.cell_at(column));
                    upper.or(lower).filter(|&col| lower.is_none_or(|other| other == col))
                }
            };
            if !col.is_some_and(|col| put(BELOW, (above, col + 1), order)) {
                return Err(adrift(sign));
            }
        }
    }
    Ok(())
}

/// Each sign, and how the cell before or above it compares with the other.
fn signs_in(line: Slice<'_>) -> impl Iterator<Item = (Ordering, Slice<'_>)> {
    /// Which way the next sign points can't be predicted, so it is looked up.
    const ASCII: [Option<Ordering>; 128] = {
        let mut table = [None; 128];
        let mut code = 0;
        while code < table.len() {
            table[code] = order_of(code as u8 as char);
            code += 1;
        }
        table
    };
    line.text.char_indices().filter_map(move |(at, c)| {
        let order = ASCII.get(c as usize).copied().unwrap_or_else(|| order_of(c))?;
        Some((order, line.cut(at..at + c.len_utf8())))
    })
}

const fn order_of(sign: char) -> Option<Ordering> {
    match sign {
        '<' | '^' | '∧' => Some(Ordering::Less),
        '>' | 'v' | 'V' | '∨' => Some(Ordering::Greater),
        _ => None,
    }
}

/// Tells where the parts of a line appear on the screen, from left to right.
struct Ruler<'a> {
    /// The line from the last part on, and the column where that starts.
    rest: Slice<'a>,
    column: usize,
    is_a_byte_a_column: bool,
}

impl<'a> Ruler<'a> {
    fn new(line: Slice<'a>) -> Self {
        // Without a branch, the test is vectorised.
        let is_odd = |b: u8| !b.is_ascii() | (b == b'\t') | (b == b',') | (b == b';') | (b == b'"');
        let is_a_byte_a_column = !line.text.bytes().fold(false, |any, byte| any | is_odd(byte));
        Self { rest: line, column: 0, is_a_byte_a_column }
    }

    #[inline]
    fn columns(&mut self, part: Slice<'a>) -> Range<usize> {
        if self.is_a_byte_a_column {
            let start = part.span().start() - self.rest.span().start();
            return start..start + part.text.len();
        }
        self.measure(part)
    }

    /// Commas line up as tabs do, in a spreadsheet.
    #[cold]
    fn measure(&mut self, part: Slice<'a>) -> Range<usize> {
        self.column = self.rest.before(part).text.chars().fold(self.column, |column, c| match c {
            '\t' | ',' | ';' => (column / TAB_STOP + 1) * TAB_STOP,
            _ if is_quote(c) || c == '\u{feff}' => column,
            _ => column + 1,
        });
        self.rest = self.rest.from(part);
        self.column..self.column + part.text.chars().count()
    }
}

/// Finds a row's cells by their columns on the screen, from left to right.
struct Scan<'r, 'a> {
    cells: &'r [Slice<'a>],
    passed: usize,
    ruler: Ruler<'a>,
}

impl<'r, 'a> Scan<'r, 'a> {
    fn new(row: &'r Row<'a>) -> Self {
        Self { cells: &row.cells, passed: 0, ruler: Ruler::new(row.whole) }
    }

    #[inline]
    fn cell_at(&mut self, column: usize) -> Option<usize> {
        loop {
            let columns = self.ruler.columns(*self.cells.get(self.passed)?);
            if column < columns.end {
                return columns.contains(&column).then_some(self.passed);
            }
            self.passed += 1;
        }
    }
}
