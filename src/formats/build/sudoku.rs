//! A sudoku out of rows of cells.

use std::cell::LazyCell;

use super::{common_width, quoted};
use crate::diagnostic::{Code, Diagnostic, Result, Span, count};
use crate::formats::text::{CharCounts, Class, Dialect, Slice, is_missing, whole_number};
use crate::rules::{Cell, Kind, Shape, Square, Sudoku};

const MAX_SIZE: usize = *Shape::SIZES.end();

/// The cells of one row of a grid.
pub(crate) struct Row<'a> {
    pub whole: Slice<'a>,
    pub cells: Vec<Slice<'a>>,
}

impl<'a> Row<'a> {
    pub(crate) fn new(whole: Slice<'a>, cells: impl Iterator<Item = Slice<'a>>) -> Result<Self> {
        // A row that is merely somewhat long is better reported against its neighbours.
        const HOPELESS: usize = 2 * MAX_SIZE;
        let mut row = Self { whole, cells: Vec::with_capacity(16) };
        row.cells.extend(cells.take(HOPELESS));
        match (row.cells.len(), whole.trim().text.len()) {
            (HOPELESS, 81) => {
                Err(Diagnostic::at(Code::BadRow, whole.trim(), "this row has 81 cells")
                    .help("a whole 9×9 on one line can't share a file with drawn grids"))
            }
            (HOPELESS, _) => Err(too_large(whole.span())),
            _ => Ok(row),
        }
    }

    /// Cuts the cells of a whole square into its rows.
    pub(crate) fn into_square(self) -> Vec<Self> {
        let size = self.cells.len().isqrt();
        let row = |cells: &[Slice<'a>]| self.whole.from(cells[0]).through(cells[size - 1]);
        self.cells.chunks(size).map(|it| Self { whole: row(it), cells: it.to_vec() }).collect()
    }
}

/// As [`sudoku`], for rows that all have one dialect.
pub(crate) fn sudoku_in<'a>(
    rows: impl Iterator<Item = Slice<'a>>,
    dialect: &Dialect,
    place: Slice<'_>,
    kind: Option<Kind>,
) -> Result<Sudoku> {
    let rows: Result<Vec<Row<'_>>> = rows.map(|row| Row::new(row, dialect.cells(row))).collect();
    sudoku(&rows?, place.span(), kind)
}

/// The shape of a grid: with whatever boxes its size has, unless it is said to be a futoshiki.
pub(crate) fn shape(size: usize, kind: Option<Kind>, place: Span) -> Result<Shape> {
    let shape = if kind == Some(Kind::Futoshiki) { Shape::futoshiki } else { Shape::sudoku };
    shape(size).ok_or_else(|| match size {
        0 | 1 => Diagnostic::at(Code::BadRow, place, "a sudoku has at least 2 rows and 2 columns"),
        _ => too_large(place),
    })
}

/// The grid with these rows as its givens. `place` is where they stand.
pub(crate) fn sudoku(rows: &[Row<'_>], place: Span, kind: Option<Kind>) -> Result<Sudoku> {
    let size = rows.len();
    if rows.iter().any(|row| row.cells.len() != size) {
        let width =
            common_width(rows.iter().map(|row| (row.whole.trim().span(), row.cells.len())))?;
        let message = format!("this grid has {} of {}", count(size, "row"), count(width, "cell"));
        let label = if size > width { "this row is one too many" } else { "it ends here" };
        return Err(Diagnostic::new(Code::BadRow, message)
            .label(rows[width.min(size - 1)].whole.trim(), label)
            .help("a sudoku has as many rows as columns"));
    }
    let mut sudoku = Sudoku::blank(shape(size, kind, place)?);
    let cells = || rows.iter().flat_map(|row| row.cells.iter().copied());
    // These marks stand for an empty cell only where nothing else does. Elsewhere they are slips.
    let has_no_blank = LazyCell::new(|| !cells().any(|cell| matches!(value(cell, size), Ok(None))));
    let counts = LazyCell::new(|| CharCounts::of_all(rows.iter().map(|row| row.whole)));
    let mut zeros = Vec::new();
    for (row, number) in rows.iter().zip(1..) {
        for (&written, col) in row.cells.iter().zip(1..) {
            let cell = Cell::new(number, col);
            match value(written, size) {
                Ok(Some(value)) => sudoku.set_square(cell, Square::Given(value)),
                Ok(None) if written.text.starts_with('0') => zeros.push((cell, written)),
                Ok(None) => {}
                Err(_) if matches!(written.text, "*" | "?") && *has_no_blank => {}
                Err(_) if matches!(written.text, "x" | "X") && counts.crosses_are_blanks() => {}
                Err(error) => return Err(error),
            }
        }
    }
    // The labels of a table count from 0 too, and get an error of their own.
    let are_labels = rows[0].cells[0].text.is_empty()
        && [rows[0].cells[1], rows[1].cells[0]].iter().all(|cell| cell.text == "0");
    if zeros.is_empty() || are_labels || !are_values(&zeros, &sudoku) {
        return Ok(sudoku);
    }
    Err(Diagnostic::new(Code::BadSymbol, "this grid's values seem to count from 0, as in 0–F")
        .label(zeros[0].1, "a value, or an empty cell?")
        .help("values count from 1: add 1 to each, or write `-` in every empty cell"))
}

/// The grid that a line of digits and dots spells, if it needs no closer look.
pub(crate) fn sudoku_of_digits(line: &[u8], blank: &Sudoku) -> Option<Sudoku> {
    let highest = b'0' + blank.size().min(9) as u8;
    let count = |wanted: u8| line.iter().map(|&byte| u16::from(byte == wanted)).sum::<u16>();
    // Without a branch, the test is vectorised.
    let is_a_cell = |byte: u8| (b'0'..=highest).contains(&byte) | (byte == b'.');
    let is_plain = line.len() == blank.squares().len()
        && line.iter().fold(true, |all, &byte| all & is_a_cell(byte))
        && (count(b'0') == 0 || usize::from(count(b'0')) > blank.size() && count(b'.') == 0);
    is_plain.then(|| blank.with_givens(line.iter().map(|byte| byte.saturating_sub(b'0'))))
}

/// Whether the zeros that were read as empty cells are the first of the values 0 to n - 1.
fn are_values(zeros: &[(Cell, Slice<'_>)], grid: &Sudoku) -> bool {
    let size = grid.size();
    let blanks = grid.squares().iter().filter(|&&square| square == Square::Empty).count();
    let see = |a: Cell, b: Cell| a != b && (a.row == b.row || a.col == b.col);
    let could_be = zeros.len() <= size
        && !grid.squares().contains(&Square::Given(size as u8))
        && !zeros.iter().any(|&(a, _)| zeros.iter().any(|&(b, _)| see(a, b)));
    if blanks > zeros.len() { size > 9 || could_be } else { size > 4 && blanks == size && could_be }
}

/// What a cell of a grid holds: a number, a letter from `A` for 10, or a mark for nothing.
#[inline]
pub(crate) fn value(cell: Slice<'_>, size: usize) -> Result<Option<u8>> {
    match *cell.text.as_bytes() {
        [] | [b'-' | b'.' | b'0'] => Ok(None),
        [digit @ b'1'..=b'9'] if usize::from(digit - b'0') <= size => Ok(Some(digit - b'0')),
        _ => uncommon_value(cell, size),
    }
}

fn uncommon_value(cell: Slice<'_>, size: usize) -> Result<Option<u8>> {
    let is_blank =
        |c| matches!(Class::of(c), Class::Dash | Class::Dot | Class::Zero | Class::Space);
    let number = match *cell.text.as_bytes() {
        _ if cell.text.chars().all(is_blank) && cell.text.chars().nth(2).is_none() => Some(0),
        _ if is_missing(cell.text) => Some(0),
        [symbol] => char::from(symbol).to_digit(36),
        _ => whole_number(cell.text).map(u32::from),
    };
    let value = number.filter(|&number| number as usize <= size);
    value.map(|value| Some(value as u8).filter(|&value| value > 0)).ok_or_else(|| {
        let letters = if size > 9 { ", with `A` for 10 if you like" } else { "" };
        let message = format!("{} is not a value in this {size}×{size} grid", quoted(cell));
        Diagnostic::at(Code::BadSymbol, cell, message)
            .help(format!("write 1 to {size}{letters}, or `-` for an empty cell"))
    })
}

/// A value as one character.
pub(crate) fn letter(value: u8) -> char {
    char::from(if value < 10 { b'0' + value } else { b'A' + value - 10 })
}

fn too_large(place: Span) -> Diagnostic {
    Diagnostic::at(Code::Limit, place, format!("a sudoku may be at most {MAX_SIZE}×{MAX_SIZE}"))
}
