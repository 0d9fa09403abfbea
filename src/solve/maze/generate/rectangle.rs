//! A rectangle of cells to draw from at random.

use std::ops::RangeInclusive;

use crate::rules::Cell;
use crate::solve::Random;

/// A block of cells, which is not empty.
#[derive(Clone)]
pub(crate) struct Rectangle {
    rows: RangeInclusive<usize>,
    cols: RangeInclusive<usize>,
}

impl Rectangle {
    /// A maze without a `border` of so many cells on each side.
    pub(crate) fn inside(rows: usize, cols: usize, border: usize) -> Self {
        Self { rows: 1 + border..=rows - border, cols: 1 + border..=cols - border }
    }

    /// The part of it within `radius` of a cell that is in it.
    pub(crate) fn around(&self, centre: Cell, radius: usize) -> Self {
        let clip = |span: &RangeInclusive<usize>, middle: usize| {
            middle.saturating_sub(radius).max(*span.start())
                ..=middle.saturating_add(radius).min(*span.end())
        };
        Self {
            rows: clip(&self.rows, centre.row as usize),
            cols: clip(&self.cols, centre.col as usize),
        }
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let cols = self.cols.clone();
        self.rows
            .clone()
            .flat_map(move |row| cols.clone().map(move |col| Cell::new(row as i16, col as i16)))
    }

    pub(crate) fn any_cell(&self, random: &mut Random) -> Cell {
        let mut any = |span: &RangeInclusive<usize>| {
            (span.start() + random.below(span.end() - span.start() + 1)) as i16
        };
        Cell::new(any(&self.rows), any(&self.cols))
    }
}
