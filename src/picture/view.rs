//! The viewport: the part of a board that fits the window, and its row and column numbers.

use std::ops::RangeInclusive;

use super::{Line, Look};

/// The part of a board that is shown.
pub(crate) struct View {
    pub rows: RangeInclusive<i16>,
    pub cols: RangeInclusive<i16>,
    /// The width of the row numbers.
    pub(super) margin: usize,
}

/// How many characters and lines a cell takes, and how many the rest of the picture does.
#[derive(Clone, Copy)]
pub(crate) struct Scale {
    pub cell: (usize, usize),
    pub frame: (usize, usize),
}

impl View {
    pub(super) fn row_number(&self, row: i16) -> Line {
        Look::FAINT.on(format!("{row:>width$} ", width = self.margin - 1))
    }

    /// The columns' numbers, all or every fifth. `end` tells how far along the line each one ends.
    pub(super) fn column_numbers(&self, width: usize, end: impl Fn(i16) -> usize) -> Line {
        let all_fit = self.cols.end().to_string().len() < width;
        let mut line = String::new();
        for col in self.cols.clone().filter(|&col| all_fit || col % 5 == 0 || col == 1) {
            let room = (self.margin + end(col)).saturating_sub(line.len());
            line += &format!("{col:>room$}");
        }
        Look::FAINT.on(line)
    }

    /// How many of the shown columns lie left of this one.
    pub(super) fn columns_before(&self, col: i16) -> usize {
        (col - self.cols.start()) as usize
    }
}

/// Up to `count` of the numbers from 1 to `total`, with `centre` as near their middle as can be.
pub(super) fn around(centre: i16, count: usize, total: usize) -> RangeInclusive<i16> {
    let count = count.clamp(1, total) as i16;
    let first = (centre - count / 2).clamp(1, total as i16 - count + 1);
    first..=first + count - 1
}
