//! The signs of a drawing. Each points at the lesser value.

use std::cmp::Ordering;
use std::ops::Range;

use super::figure::Figure;
use crate::diagnostic::{Code, Diagnostic};
use crate::formats::build::Row;
use crate::formats::text::{Class, Slice, is_quote};
use crate::rules::Sudoku;

const TAB_STOP: usize = 8;
/// The sides of a cell, as [`Sudoku::signs_mut`] orders them.
const RIGHT: usize = 0;
const BELOW: usize = 1;

/// Sets the signs in the rows, and in the lines between them.
pub(crate) fn set(sudoku: &mut Sudoku, figure: &Figure<'_>) -> Result<(), Diagnostic> {
    let Figure { rows, sign_lines, pitch } = figure;
    let (size, signs) = (sudoku.size(), sudoku.signs_mut());
    let mut put = |side: usize, (row, col): (usize, usize), sign: char, place: Slice<'_>| {
        let is_inside = row > 0 && col > 0 && [col, row][side] < size && row.max(col) <= size;
        let slot = is_inside.then(|| &mut signs[(row - 1) * size + col - 1][side]);
        let order =
            if matches!(sign, '<' | '^' | '∧') { Ordering::Less } else { Ordering::Greater };
        slot.filter(|slot| slot.is_none())
            .map(|slot| *slot = Some(order))
            .ok_or_else(|| adrift(place))
    };
    for (row, number) in rows.iter().zip(1..) {
        let mut left = 0;
        for (sign, slice) in signs_in(row.whole) {
            left += row.cells[left..].iter().take_while(|cell| cell.span() < slice.span()).count();
            put(RIGHT, (number, left), sign, slice)?;
        }
    }
    for &(above, line) in sign_lines {
        let mut ruler = Ruler::new(line);
        let mut neighbours =
            [above.checked_sub(1), Some(above)].map(|at| rows.get(at?).map(Scan::new));
        for (sign, slice) in signs_in(line) {
            let column = ruler.columns(slice).start;
            let mut cols = neighbours.iter_mut().flatten().filter_map(|row| match pitch {
                Some(pitch) => Some(column / pitch).filter(|_| column.is_multiple_of(*pitch)),
                None => row.cell_at(column),
            });
            let col = cols.next().filter(|&col| cols.all(|other| other == col));
            put(BELOW, (above, col.ok_or_else(|| adrift(slice))? + 1), sign, slice)?;
        }
    }
    Ok(())
}

pub(crate) fn adrift(sign: Slice<'_>) -> Diagnostic {
    Diagnostic::new(Code::BadSigns, "this sign stands between no two cells")
        .label(sign, "which cells does it compare?")
        .help(
            "one `<` or `>` goes between two cells of a row, and a `^` or `v` right under its cell",
        )
}

fn signs_in(line: Slice<'_>) -> impl Iterator<Item = (char, Slice<'_>)> {
    let is_a_sign = |c| matches!(Class::of(c), Class::SignAcross | Class::SignDown);
    let signs = line.text.char_indices().filter(move |&(_, c)| is_a_sign(c));
    signs.map(move |(at, c)| (c, line.cut(at..at + c.len_utf8())))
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
        let is_odd = |byte: u8| !byte.is_ascii() | matches!(byte, b'\t' | b',' | b';' | b'"');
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
