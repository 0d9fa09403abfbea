//! Whether a clue has the numbers and cells that its kind takes.

use std::ops::RangeInclusive;

use super::{CellCount, Clue, ClueKind, Numbers};
use crate::diagnostic::{Code, Diagnostic, Span, count};
use crate::rules::{Cell, Shape};

/// No sum on the largest grid has more digits.
const LONGEST_HEAD: i64 = 5;
/// A line may visit a cell again, so the grid does not bound its length.
const MOST_CELLS: usize = 10_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClueError {
    pub message: String,
    pub part: CluePart,
}

/// What an error is about: the whole clue, or one of its numbers or cells, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CluePart {
    Whole,
    Number(usize),
    Cell(usize),
}

impl ClueError {
    pub fn at(self, place: impl Into<Span>) -> Diagnostic {
        Diagnostic::new(Code::BadClue, self.message).label(place, "here")
    }
}

fn fail<T>(part: CluePart, message: String) -> Result<T, ClueError> {
    Err(ClueError { message, part })
}

pub(crate) fn cells(kind: &ClueKind, cells: &[Cell], shape: Shape) -> Result<(), ClueError> {
    let size = shape.size();
    for (at, cell) in cells.iter().enumerate() {
        if !shape.contains(*cell) {
            return fail(CluePart::Cell(at), format!("{cell} is off this {size}x{size} grid"));
        }
        let (is_barred, how) = match kind.cells {
            CellCount::Repeating => (false, ""),
            CellCount::Path(_) => (at > 0 && cells[at - 1] == *cell, " in a row"),
            _ => (cells[..at].contains(cell), ""),
        };
        if is_barred {
            return fail(
                CluePart::Cell(at),
                format!("{cell} is in this `{}` twice{how}", kind.name),
            );
        }
    }
    let (given, least) = (cells.len(), kind.fewest_cells());
    let wanted = match kind.cells {
        CellCount::None if given > 0 => "no cells".to_owned(),
        CellCount::Two if given != 2 => "2 cells".to_owned(),
        CellCount::Line if given != size => format!("the {size} cells of a row or column"),
        CellCount::Line if !is_line(cells) => {
            let message = format!("`{}` takes one whole row or column, from end to end", kind.name);
            return fail(CluePart::Whole, message);
        }
        _ if given < least => format!("at least {}", count(least, "cell")),
        _ if given > MOST_CELLS => format!("at most {MOST_CELLS} cells"),
        _ => return Ok(()),
    };
    fail(CluePart::Whole, format!("`{}` takes {wanted}, but this has {given}", kind.name))
}

/// Whether there are several cells, one after another along a row or a column.
pub(super) fn is_line(cells: &[Cell]) -> bool {
    let way = cells.get(1).and_then(|&second| cells[0].direction_to(second));
    way.is_some() && cells.array_windows().all(|&[a, b]| a.direction_to(b) == way)
}

/// The numbers as a clue keeps them: without a head of 1, and with rows sorted and each once.
pub(crate) fn numbers(
    kind: &ClueKind,
    numbers: &[i64],
    cells: usize,
    shape: Shape,
) -> Result<Vec<i64>, ClueError> {
    let (name, given) = (kind.name, numbers.len());
    let miscounted = |wanted: &str| {
        fail(CluePart::Whole, format!("`{name}` takes {wanted}, but this has {given}"))
    };
    let values = || within(numbers, 1..=shape.size() as i64, "a value of this grid");
    match kind.numbers {
        Numbers::None if given > 0 => miscounted("no number"),
        Numbers::One if given != 1 => miscounted("one number"),
        Numbers::None | Numbers::One => within(numbers, 0..=kind.largest, "a clue's number"),
        Numbers::Head if given > 1 => miscounted("one number at most"),
        Numbers::Head => {
            let longest = LONGEST_HEAD.min(cells as i64 - 1);
            let head = within(numbers, 1..=longest, "the count of cells that spell the sum")?;
            Ok(if head == [1] { Vec::new() } else { head })
        }
        Numbers::Values if given == 0 => miscounted("at least one value"),
        Numbers::Values if kind.cells == CellCount::OnePerValue && given > cells => {
            let (values, cells) = (count(given, "value"), count(cells, "cell"));
            fail(CluePart::Whole, format!("this `{name}` has {values}, but {cells}"))
        }
        Numbers::Values => values(),
        _ if let Some(length) = kind.row_length(cells, shape.size())
            && !given.is_multiple_of(length) =>
        {
            miscounted(&format!("{} for each row", count(length, "value")))
        }
        Numbers::Transitions => within(numbers, 0..=u32::MAX.into(), "a state"),
        Numbers::Rows if given / cells > Clue::MOST_ROWS => {
            let (rows, most) = (given / cells, Clue::MOST_ROWS);
            fail(
                CluePart::Whole,
                format!("this table is too large: {rows} rows, and the most is {most}"),
            )
        }
        Numbers::Rows => {
            let values = values()?;
            let mut rows: Vec<&[i64]> = values.chunks(cells).collect();
            rows.sort_unstable();
            rows.dedup();
            Ok(rows.concat())
        }
    }
}

fn within(numbers: &[i64], range: RangeInclusive<i64>, what: &str) -> Result<Vec<i64>, ClueError> {
    match numbers.iter().position(|number| !range.contains(number)) {
        None => Ok(numbers.to_vec()),
        Some(at) => {
            let (least, most) = range.into_inner();
            fail(
                CluePart::Number(at),
                format!("{what} is from {least} to {most}, not {}", numbers[at]),
            )
        }
    }
}
