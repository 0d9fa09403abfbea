//! Finding a sudoku in a spreadsheet, where its empty cells look just like the margins.

use std::ops::Range;

use super::block::{GridBlock, is_written};
use crate::diagnostic::{Code, Diagnostic, Result};
use crate::formats::build::{Row, value};
use crate::rules::{Cell, Shape, Sudoku};

/// The rows of the one square that the filled cells can belong to.
pub(crate) fn rows<'a>(block: &GridBlock<'a>) -> Result<Vec<Row<'a>>> {
    let (lines, dialect) = (|| block.lines.iter().map(|line| line.slice), &block.dialect);
    let top = block.lines.iter().position(is_written).unwrap_or(0);
    let down = top..block.lines.iter().rposition(is_written).unwrap_or(top) + 1;
    let across = dialect.used_columns(lines());
    let (height, width) = (block.lines.len(), dialect.cells(block.lines[top].slice).count());
    let cells = lines().flat_map(|line| dialect.cells(line));
    let values = cells.filter_map(|cell| value(cell, *Shape::SIZES.end()).ok()?);
    let most = height.min(width);
    let least = down.len().max(across.len()).max(values.max().unwrap_or(0).into()).max(most.min(4));
    let ambiguous = |message: &str| {
        Diagnostic::new(Code::AmbiguousPuzzle, message)
            .label(block.lines[top].slice, "its empty cells look like margins")
            .help("write `-` in its empty cells, or remove the empty rows and columns around it")
    };
    // A sheet that starts at B2 has margins above and to the left, but none after its last cell.
    let is_a_nine =
        least <= 9 && (most == 9 || least == 9 && (down.end, across.end) == (height, width));
    let size = if is_a_nine { 9 } else { most };
    let (rows, columns) = if least > most {
        (0..height, 0..width)
    } else if least < most && !is_a_nine {
        let sizes = format!("a {most}×{most} grid, or a {least}×{least} with margins");
        return Err(ambiguous(&format!("this could be {sizes}")));
    } else {
        let crop = crop(&down, height, size).zip(crop(&across, width, size));
        crop.ok_or_else(|| {
            ambiguous("this grid could start at the sheet's edge, or after a margin")
        })?
    };
    let dialect = dialect.within(columns);
    let row = |line| Row::new(line, dialect.cells(line).filter(|cell| cell.text != "|"));
    lines().take(rows.end).skip(rows.start).map(row).collect()
}

/// The `size` of `length` rows or columns that take in the used ones, if there is just one choice.
fn crop(used: &Range<usize>, length: usize, size: usize) -> Option<Range<usize>> {
    let (earliest, latest) = (used.end.saturating_sub(size), used.start.min(length - size));
    (earliest == latest).then_some(earliest..earliest + size)
}

/// Refuses a table whose first row and column number the others: it would read as one size larger.
pub(crate) fn check_for_labels(sudoku: &Sudoku, block: &GridBlock<'_>) -> Result {
    let counts_up = |cell: fn(i16) -> Cell| {
        let label = |at| sudoku.value(cell(at)).unwrap_or(0);
        (2..sudoku.size() as i16).all(|at| label(at + 1) == label(at) + 1)
    };
    let first = block.lines[0].slice;
    let has_labels = sudoku.size() > 4
        && block.dialect.has_fields()
        && block.dialect.cells(first).next().is_some_and(|corner| corner.text.is_empty())
        && counts_up(|col| Cell::new(1, col))
        && counts_up(|row| Cell::new(row, 1));
    if !has_labels {
        return Ok(());
    }
    let message = "the first row and column count up, so they could be labels or values";
    Err(Diagnostic::at(Code::AmbiguousPuzzle, first, message)
        .help("remove the labels; if they are values, write `-` in the corner"))
}
