use crate::solve::sudoku::search::puzzle::Values;

/// The statement that a cell holds one of some values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Literal {
    cell: u32,
    pub values: Values,
}

impl Literal {
    pub(crate) fn new(cell: usize, values: Values) -> Self {
        Self { cell: cell as u32, values }
    }

    pub(crate) fn cell(self) -> usize {
        self.cell as usize
    }

    pub(crate) fn opposite(self) -> Self {
        Self { values: !self.values, ..self }
    }
}
