//! A sudoku out of rows of cells.

use std::cell::OnceCell;

use super::{common_width, quoted};
use crate::diagnostic::{Code, Diagnostic, Span, count};
use crate::formats::text::{CharCounts, Class, Dialect, Slice, whole_number};
use crate::rules::{Cell, Kind, Shape, Square, Sudoku};

const MAX_SIZE: usize = *Shape::SIZES.end();

/// The cells of one row of a grid.
pub(crate) struct Row<'a> {
    pub whole: Slice<'a>,
    pub cells: Vec<Slice<'a>>,
}

impl<'a> Row<'a> {
    pub(crate) fn new(
        whole: Slice<'a>,
        cells: impl Iterator<Item = Slice<'a>>,
    ) -> Result<Self, Diagnostic> {
        // A row that is merely somewhat long is better reported against its neighbours.
        const HOPELESS: usize = 2 * MAX_SIZE;
        let mut row = Self { whole, cells: Vec::with_capacity(16) };
        row.cells.extend(cells.take(HOPELESS));
        match (row.cells.len(), whole.trim().text.len()) {
            (HOPELESS, 81) => Err(Diagnostic::new(Code::BadRow, "this row has 81 cells")
                .label(whole.trim(), "a whole 9×9 on one line?")
                .help("such lines and drawn grids go in separate files")),
            (HOPELESS, _) => Err(too_large(whole.span())),
            _ => Ok(row),
        }
    }
}

/// As [`sudoku`], for rows that all have one dialect.
pub(crate) fn sudoku_in_dialect(
    rows: &[Slice<'_>],
    place: Span,
    dialect: &Dialect,
    kind: Option<Kind>,
) -> Result<Sudoku, Diagnostic> {
    let rows: Result<Vec<_>, _> =
        rows.iter().map(|&row| Row::new(row, dialect.cells(row))).collect();
    sudoku(&rows?, place, kind)
}

/// The shape of a grid: with whatever boxes its size has, unless it is said to be a futoshiki.
pub(crate) fn shape(size: usize, kind: Option<Kind>, place: Span) -> Result<Shape, Diagnostic> {
    let shape = if kind == Some(Kind::Futoshiki) { Shape::futoshiki } else { Shape::sudoku };
    shape(size).ok_or_else(|| match size {
        0 | 1 => Diagnostic::new(Code::BadRow, "a sudoku has at least 2 rows and 2 columns")
            .label(place, format!("this has {}", count(size, "row"))),
        _ => too_large(place),
    })
}

/// The grid with these rows as its givens. `place` is where they stand.
pub(crate) fn sudoku(
    rows: &[Row<'_>],
    place: Span,
    kind: Option<Kind>,
) -> Result<Sudoku, Diagnostic> {
    let size = rows.len();
    if rows.iter().any(|row| row.cells.len() != size) {
        let widths = rows.iter().map(|row| (row.whole.trim().span(), row.cells.len()));
        return Err(not_square(rows, common_width(widths)?, place));
    }
    let mut sudoku = Sudoku::blank(shape(size, kind, place)?);
    let cells = || rows.iter().flat_map(|row| row.cells.iter().copied());
    let is_a_blank = |cell: Slice<'_>| matches!(value(cell, size), Ok(None));
    // These stand for an empty cell only where nothing else does. Elsewhere they are slips.
    let other_blank = OnceCell::new();
    let is_the_other_blank = |cell: Slice<'_>| match cell.text {
        "*" | "?" => *other_blank.get_or_init(|| !cells().any(is_a_blank)),
        "x" | "X" => *other_blank.get_or_init(|| {
            rows.iter()
                .map(|row| CharCounts::of(row.whole.text))
                .sum::<CharCounts>()
                .crosses_are_blanks()
        }),
        _ => false,
    };
    let mut zeros = Vec::new();
    for (row, number) in rows.iter().zip(1..) {
        for (&written, col) in row.cells.iter().zip(1..) {
            let cell = Cell::new(number, col);
            match value(written, size) {
                Ok(Some(value)) => sudoku.set_square(cell, Square::Given(value)),
                Ok(None) if written.text.starts_with('0') => zeros.push((cell, written)),
                Ok(None) => {}
                Err(_) if is_the_other_blank(written) => {}
                Err(error) => return Err(error),
            }
        }
    }
    // A table's labels count from 0 too, and are told of by that name.
    let are_labels = rows[0].cells[0].text.is_empty()
        && [rows[0].cells[1], rows[1].cells[0]].iter().all(|cell| cell.text == "0");
    match zeros.first() {
        Some(&(_, zero)) if !are_labels && are_values(&zeros, &sudoku) => {
            Err(counts_from_zero(zero))
        }
        _ => Ok(sudoku),
    }
}

/// The grid that a line of digits and dots spells, if it needs no closer look.
pub(crate) fn sudoku_of_digits(line: &[u8], blank: &Sudoku) -> Option<Sudoku> {
    let highest = b'0' + blank.size().min(9) as u8;
    let count = |wanted: u8| line.iter().map(|&byte| u16::from(byte == wanted)).sum::<u16>();
    let is_plain = line.len() == blank.squares().len()
        && line
            .iter()
            .fold(true, |all, &byte| all & ((b'0'..=highest).contains(&byte) | (byte == b'.')));
    let has_doubtful_zeros = || match count(b'0') {
        0 => false,
        zeros => usize::from(zeros) <= blank.size() || count(b'.') > 0,
    };
    (is_plain && !has_doubtful_zeros())
        .then(|| blank.with_givens(line.iter().map(|byte| byte.saturating_sub(b'0'))))
}

/// Whether the zeros that were read as empty cells are the first of the values 0 to n - 1.
fn are_values(zeros: &[(Cell, Slice<'_>)], grid: &Sudoku) -> bool {
    let size = grid.size();
    let has_other_blanks =
        grid.squares().iter().filter(|&&square| square == Square::Empty).count() > zeros.len();
    let see = |a: Cell, b: Cell| a != b && (a.row == b.row || a.col == b.col);
    let could_be = || {
        zeros.len() <= size
            && !grid.squares().contains(&Square::Given(size as u8))
            && !zeros.iter().any(|&(a, _)| zeros.iter().any(|&(b, _)| see(a, b)))
    };
    if has_other_blanks {
        size > 9 || could_be()
    } else {
        size > 4 && zeros.len() == size && could_be()
    }
}

/// What a cell of a grid holds: a number, a letter from `A` for 10, or a mark for nothing.
#[inline]
pub(crate) fn value(cell: Slice<'_>, size: usize) -> Result<Option<u8>, Diagnostic> {
    match *cell.text.as_bytes() {
        [] | [b'-' | b'.' | b'0'] | [b'n' | b'N', b'a', b'n' | b'N'] => Ok(None),
        [digit @ b'1'..=b'9'] if usize::from(digit - b'0') <= size => Ok(Some(digit - b'0')),
        _ => uncommon_value(cell, size),
    }
}

fn uncommon_value(cell: Slice<'_>, size: usize) -> Result<Option<u8>, Diagnostic> {
    let is_blank = |c| matches!(Class::of(c), Class::Dash | Class::Dot | Class::Zero);
    let number = match *cell.text.as_bytes() {
        _ if cell.text.chars().all(is_blank) && cell.text.chars().nth(2).is_none() => {
            return Ok(None);
        }
        [symbol] => char::from(symbol).to_digit(36),
        _ => whole_number(cell.text).map(u32::from),
    };
    let value = number.filter(|&number| number as usize <= size);
    value.map(|value| Some(value as u8).filter(|&value| value > 0)).ok_or_else(|| {
        let letters = if size > 9 { ", with `A` for 10 if you like" } else { "" };
        Diagnostic::new(
            Code::BadSymbol,
            format!("{} is no value of a {size}×{size} grid", quoted(cell)),
        )
        .label(cell, "not a value")
        .help(format!("write 1 to {size}{letters}, or `-` for an empty cell"))
    })
}

/// A value as one character.
pub(crate) fn letter(value: u8) -> char {
    char::from(if value < 10 { b'0' + value } else { b'A' + value - 10 })
}

/// The rows of a grid, one character a cell.
pub(crate) fn sudoku_rows(sudoku: &Sudoku) -> impl Iterator<Item = String> {
    let symbol = |square: &Square| square.value().map_or('-', letter);
    sudoku.squares().chunks(sudoku.size()).map(move |row| row.iter().map(symbol).collect())
}

fn not_square(rows: &[Row<'_>], size: usize, place: Span) -> Diagnostic {
    let message = format!("this grid has {} of {}", count(rows.len(), "row"), count(size, "cell"));
    let error = Diagnostic::new(Code::BadRow, message);
    match (rows.get(size), rows.last()) {
        (Some(extra), _) => error.label(extra.whole.trim(), "this row is one too many"),
        (None, last) => {
            error.label(last.map_or(place, |row| row.whole.trim().span()), "it ends here")
        }
    }
    .help("a sudoku has as many rows as columns")
}

fn too_large(place: Span) -> Diagnostic {
    Diagnostic::new(Code::Limit, format!("a sudoku may be at most {MAX_SIZE}×{MAX_SIZE}"))
        .label(place, "this is larger")
}

/// Large grids are often written with the values 0 to F, which would each be read one too low.
fn counts_from_zero(zero: Slice<'_>) -> Diagnostic {
    Diagnostic::new(Code::BadSymbol, "this grid's values seem to count from 0, as in 0–F")
        .label(zero, "a value, or an empty cell?")
        .help("values count from 1: add 1 to each, or write `-` in every empty cell")
}
