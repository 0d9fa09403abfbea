//! A maze's rows as they are written, before any symbol has a meaning.

use super::fence::{self, marks};
use crate::diagnostic::{Diagnostic, Span};
use crate::formats::build::{common_width, too_many_rows};
use crate::formats::text::{Dialect, Slice, is_padding};
use crate::rules::{Cell, Direction, Maze, Symbols};

/// A maze's rows as they are written, with any thin walls between their cells.
pub(crate) struct Drawing<'a> {
    rows: Vec<Slice<'a>>,
    spacing: Spacing,
    pub(super) walls: Vec<(Cell, Direction)>,
    pub(super) place: Span,
}

enum Spacing {
    Fenced,
    Plain(Dialect),
}

impl<'a> Drawing<'a> {
    pub(crate) fn new(lines: &[Slice<'a>], place: Span) -> Result<Self, Diagnostic> {
        if lines.first().is_some_and(|line| line.trim().text.starts_with(['+', '|'])) {
            let walls = fence::walls(lines)?;
            let rows = lines.iter().skip(1).step_by(2).map(|line| line.trim()).collect();
            return Ok(Self { rows, spacing: Spacing::Fenced, walls, place });
        }
        let dialect = lines.first().map_or(Dialect::Characters, |&line| Dialect::of(line));
        Ok(Self {
            rows: lines.to_vec(),
            spacing: Spacing::Plain(dialect),
            walls: Vec::new(),
            place,
        })
    }

    /// Rows of one character a cell, whose walls are told apart from them.
    pub(crate) fn with_walls(
        rows: &[Slice<'a>],
        walls: Vec<(Cell, Direction)>,
        place: Span,
    ) -> Self {
        Self { rows: rows.to_vec(), spacing: Spacing::Plain(Dialect::Characters), walls, place }
    }

    /// How many rows and columns it has.
    pub(super) fn size(&self, symbols: &Symbols) -> Result<(usize, usize), Diagnostic> {
        if let Some(&row) = self.rows.get(Maze::MAX_SIDE) {
            return Err(too_many_rows(row));
        }
        let width = |row: usize| (self.rows[row].trim().span(), self.cells(row, symbols).count());
        Ok((self.rows.len(), common_width((0..self.rows.len()).map(width))?))
    }

    /// The cells of a row, which is counted from 0. One that was left blank is empty.
    pub(super) fn cells<'s>(
        &self,
        row: usize,
        symbols: &'s Symbols,
    ) -> Box<dyn Iterator<Item = Slice<'a>> + 's>
    where
        'a: 's,
    {
        let row = self.rows[row];
        match &self.spacing {
            Spacing::Fenced => Box::new(marks(row).skip(1).step_by(2).map(|(_, cell)| cell.trim())),
            Spacing::Plain(dialect) if dialect.has_fields() => dialect.cells(row),
            Spacing::Plain(_) => Box::new(
                marks(row)
                    .filter(|&(c, _)| !is_padding(c) || symbols.tile(c).is_some())
                    .map(|(_, cell)| cell),
            ),
        }
    }

    pub(super) fn locate(&self, cell: Cell, symbols: &Symbols) -> Span {
        let found = self.cells(cell.row as usize - 1, symbols).nth(cell.col as usize - 1);
        found.map_or(self.place, Slice::span)
    }
}
