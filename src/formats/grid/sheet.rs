//! Finding a sudoku in a spreadsheet, where its empty cells look just like the margins.

use std::ops::Range;

use super::block::{Block, is_written};
use crate::diagnostic::{Code, Diagnostic};
use crate::formats::build::{Row, value};
use crate::formats::text::{Dialect, Slice};
use crate::rules::{Cell, Shape, Sudoku};

/// The rows of the one square that the filled cells can belong to.
pub(crate) fn rows<'a>(block: &Block<'a>) -> Result<Vec<Row<'a>>, Diagnostic> {
    let lines: Vec<Slice<'a>> = block.lines.iter().map(|line| line.slice).collect();
    let top = block.lines.iter().position(is_written).unwrap_or(0);
    let bottom = block.lines.iter().rposition(is_written).unwrap_or(top);
    let down = Extent { used: top..bottom + 1, length: lines.len() };
    let across = Extent {
        used: block.dialect.used_columns(lines.iter().copied()),
        length: block.dialect.cells(lines[top]).count(),
    };
    let cells = lines.iter().flat_map(|&line| block.dialect.cells(line));
    let highest =
        cells.filter_map(|cell| value(cell, *Shape::SIZES.end()).ok()?).max().unwrap_or(0);
    let least = down.used.len().max(across.used.len()).max(highest.into());
    let has_boxes = |size| Shape::sudoku(size).is_some_and(|shape| shape.boxes().is_some());
    let size =
        (least..=down.length.min(across.length)).max_by_key(|&size| (size == 9, has_boxes(size)));
    let (rows, columns) = match size {
        Some(size) => {
            down.crop(size).zip(across.crop(size)).ok_or_else(|| lost_in_margins(lines[top]))?
        }
        None => (0..down.length, 0..across.length),
    };
    let dialect = block.dialect.within(columns);
    lines[rows]
        .iter()
        .map(|&line| Row::new(line, dialect.cells(line).filter(|cell| cell.text != "|")))
        .collect()
}

/// Refuses a table whose first row and column number the others: it would read as one size larger.
pub(crate) fn check_for_labels(sudoku: &Sudoku, rows: &[Row<'_>]) -> Result<(), Diagnostic> {
    let counts_up = |cell: fn(i16) -> Cell| {
        let label = |at| sudoku.value(cell(at)).unwrap_or(0);
        (2..sudoku.size() as i16).all(|at| label(at + 1) == label(at) + 1)
    };
    let corner = rows[0].cells[0];
    if sudoku.size() > 4
        && corner.text.is_empty()
        && Dialect::of(rows[0].whole).has_fields()
        && counts_up(|col| Cell::new(1, col))
        && counts_up(|row| Cell::new(row, 1))
    {
        return Err(Diagnostic::new(
            Code::AmbiguousPuzzle,
            "the first row and column look like labels",
        )
        .label(rows[0].whole, "these count up")
        .help("remove the labels; if they are values, write `-` in the corner"));
    }
    Ok(())
}

/// The rows or the columns of a sheet.
struct Extent {
    used: Range<usize>,
    length: usize,
}

impl Extent {
    /// The `size` of them that take in all the used ones, if there is just one way to choose.
    fn crop(&self, size: usize) -> Option<Range<usize>> {
        let earliest = self.used.end.saturating_sub(size);
        let latest = self.used.start.min(self.length - size);
        (earliest == latest).then_some(earliest..earliest + size)
    }
}

fn lost_in_margins(row: Slice<'_>) -> Diagnostic {
    Diagnostic::new(Code::AmbiguousPuzzle, "empty cells lie on both sides of this grid")
        .label(row, "where does the grid start?")
        .help("write `-` in its empty cells, or remove the empty rows and columns around it")
}
