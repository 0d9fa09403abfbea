//! What the engines are given and what they return.

use crate::rules::{Cell, Constraint, Shape, Sudoku};

/// Every value of a full grid, row by row.
pub(crate) type FullGrid = Vec<u8>;

/// A set of values, with 1 as the lowest bit.
pub(crate) type ValueMask = u32;

/// The values of cells that have one candidate each.
pub(crate) fn grid_of(candidates: impl Iterator<Item = ValueMask>) -> FullGrid {
    candidates.map(|value| value.ilog2() as u8 + 1).collect()
}

/// A grid as the engines read it. Cells are numbered from 0, row by row.
#[derive(Clone, Copy)]
pub(crate) struct SearchInput<'a> {
    pub sudoku: &'a Sudoku,
    /// A value that one cell may not take.
    pub exclude: Option<(Cell, u8)>,
    /// A rule to keep besides those of the grid.
    pub extra: Option<&'a Constraint>,
    /// The values that each cell may take. If this is empty, it may take any.
    pub domains: &'a [ValueMask],
    /// The values to try first in each cell, if this is not empty. An engine may ignore them.
    pub preferred: &'a [ValueMask],
}

impl<'a> SearchInput<'a> {
    pub(crate) fn of(sudoku: &'a Sudoku) -> Self {
        Self { sudoku, exclude: None, extra: None, domains: &[], preferred: &[] }
    }

    pub(crate) fn shape(&self) -> Shape {
        self.sudoku.shape()
    }

    pub(crate) fn all_values(&self) -> ValueMask {
        (1 << self.sudoku.size()) - 1
    }

    /// Each cell that may not take every value, with those that it may. A cell can come twice.
    pub(crate) fn restrictions(&self) -> impl Iterator<Item = (usize, ValueMask)> {
        let only = |value: u8| 1 << (value - 1);
        let squares = self.sudoku.squares().iter().enumerate();
        let fixed = squares.filter_map(move |(cell, square)| Some((cell, only(square.value()?))));
        let excluded = self.exclude.map(|(cell, value)| (self.index(cell), !only(value)));
        fixed.chain(excluded).chain(self.domains.iter().copied().enumerate())
    }

    /// The values that each cell may take, before any rule is applied.
    pub(crate) fn open_values(&self) -> Vec<ValueMask> {
        let mut open = vec![self.all_values(); self.shape().cell_count()];
        self.restrictions().for_each(|(cell, values)| open[cell] &= values);
        open
    }

    fn index(&self, cell: Cell) -> usize {
        cell.index(self.sudoku.size())
    }
}
