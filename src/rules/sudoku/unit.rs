//! Rows, columns and boxes.

use std::fmt;

use crate::rules::Cell;

/// A row, column or box: a rectangle of cells that holds each value once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unit {
    pub first: Cell,
    pub last: Cell,
}

impl Unit {
    /// Its cells, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        let Self { first, last } = self;
        (first.row..=last.row)
            .flat_map(move |row| (first.col..=last.col).map(move |col| Cell::new(row, col)))
    }

    pub fn holds(self, cell: Cell) -> bool {
        (self.first.row..=self.last.row).contains(&cell.row)
            && (self.first.col..=self.last.col).contains(&cell.col)
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { first, last } = self;
        if first.row == last.row {
            write!(f, "row {}", first.row)
        } else if first.col == last.col {
            write!(f, "column {}", first.col)
        } else {
            write!(f, "the box {first}-{last}")
        }
    }
}
