use super::{common_width, quoted};
use crate::diagnostic::{Code, Diagnostic, Span, count};
use crate::formats::text::{Census, Class, Dialect, Slice};
use crate::rules::{Kind, Shape, Square, Sudoku};

const MAX_SIZE: usize = *Shape::SIZES.end();

/// The cells of one row of a grid.
pub struct Row<'a> {
    pub whole: Slice<'a>,
    pub cells: Vec<Slice<'a>>,
}

impl<'a> Row<'a> {
    pub fn new(
        whole: Slice<'a>,
        cells: impl Iterator<Item = Slice<'a>>,
    ) -> Result<Self, Diagnostic> {
        // A row that is merely somewhat long is better reported against its neighbours.
        const HOPELESS: usize = 2 * MAX_SIZE;
        let cells: Vec<_> = cells.take(HOPELESS).collect();
        if cells.len() == HOPELESS {
            Err(too_large(whole.span()))
        } else {
            Ok(Self { whole, cells })
        }
    }
}

/// As [`sudoku`], for rows that all have one dialect.
pub fn sudoku_in_dialect(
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
pub fn shape(size: usize, kind: Option<Kind>, place: Span) -> Result<Shape, Diagnostic> {
    let shape = if kind == Some(Kind::Futoshiki) { Shape::futoshiki } else { Shape::sudoku };
    shape(size).ok_or_else(|| match size {
        0 | 1 => Diagnostic::new(Code::BadRow, "a sudoku has at least 2 rows and 2 columns")
            .label(place, format!("this has {}", count(size, "row"))),
        _ => too_large(place),
    })
}

/// The grid with these rows as its givens. `place` is where they stand.
pub fn sudoku(rows: &[Row<'_>], place: Span, kind: Option<Kind>) -> Result<Sudoku, Diagnostic> {
    let size = common_width(rows.iter().map(|row| (row.whole.trim().span(), row.cells.len())))?;
    if rows.len() != size {
        return Err(not_square(rows, size, place));
    }
    let mut sudoku = Sudoku::blank(shape(size, kind, place)?);
    let cells = || rows.iter().flat_map(|row| row.cells.iter().copied());
    let census: Census = rows.iter().map(|row| Census::of(row.whole.text)).sum();
    if size > 9
        && census.count(&[Class::Dash, Class::Dot]) > 0
        && let Some(zero) = cells().find(|cell| cell.text == "0")
    {
        return Err(counts_from_zero(zero));
    }
    for (cell, written) in sudoku.shape().cells().zip(cells()) {
        if !(written.text.eq_ignore_ascii_case("x") && census.crosses_are_blanks()) {
            sudoku.set_square(cell, value(written, size)?.map_or(Square::Empty, Square::Given));
        }
    }
    Ok(sudoku)
}

/// What a cell of a grid holds: a number, a letter from `A` for 10, or a mark for nothing.
pub fn value(cell: Slice<'_>, size: usize) -> Result<Option<u8>, Diagnostic> {
    let is_blank = |c| matches!(Class::of(c), Class::Dash | Class::Dot | Class::Zero);
    let number = match *cell.text.as_bytes() {
        _ if cell.text.chars().all(is_blank) && cell.text.chars().nth(2).is_none() => {
            return Ok(None);
        }
        // A data frame with empty cells saves its whole numbers as `5.0`.
        [symbol] | [symbol @ b'1'..=b'9', b'.', b'0'] => char::from(symbol).to_digit(36),
        [b'0'..=b'9', _] => cell.text.parse().ok(),
        _ => None,
    };
    let value = number.filter(|&number| number as usize <= size);
    value.map(|value| Some(value as u8)).ok_or_else(|| {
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
pub fn letter(value: u8) -> char {
    char::from(if value < 10 { b'0' + value } else { b'A' + value - 10 })
}

/// The rows of a grid, one character a cell.
pub fn sudoku_rows(sudoku: &Sudoku) -> impl Iterator<Item = String> {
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
    Diagnostic::new(Code::BadSymbol, "this grid has `0` as well as another mark for an empty cell")
        .label(zero, "is this a value?")
        .help("values count from 1: add 1 to each, or mark every empty cell the same way")
}
