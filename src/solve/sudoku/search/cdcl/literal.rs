//! The literals of clauses.

use crate::solve::sudoku::search::puzzle::ValueMask;

/// The statement that a cell holds one of some values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct DomainLiteral {
    cell: u32,
    pub values: ValueMask,
}

impl DomainLiteral {
    pub(crate) fn new(cell: usize, values: ValueMask) -> Self {
        Self { cell: cell as u32, values }
    }

    pub(crate) fn cell(self) -> usize {
        self.cell as usize
    }

    pub(crate) fn opposite(self) -> Self {
        Self { values: !self.values, ..self }
    }
}
