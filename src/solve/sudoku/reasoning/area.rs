//! The groups of cells that a hint can name.

use std::fmt::{self, Display, Formatter};
use std::rc::Rc;

use crate::rules::{Cell, Clue, Unit};

/// Cells that a sentence can point to: a unit, or the cells of one of a clue's constraints.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum CellGroup {
    Unit(Unit),
    Clue(Clue, Rc<[Cell]>),
}

impl CellGroup {
    pub(crate) fn of_clue(clue: &Clue, cells: &[usize], size: usize) -> Self {
        Self::Clue(clue.clone(), cells.iter().map(|&cell| Cell::from_index(cell, size)).collect())
    }

    pub(crate) fn cells(&self) -> Vec<Cell> {
        match self {
            Self::Unit(unit) => unit.cells().collect(),
            Self::Clue(_, cells) => cells.to_vec(),
        }
    }
}

impl Display for CellGroup {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unit(unit) => unit.fmt(f),
            Self::Clue(clue, cells) if clue.cells().is_empty() => {
                f.write_str(&clue.part_name(cells[0], cells[cells.len() - 1]))
            }
            Self::Clue(clue, _) => f.write_str(&clue.name()),
        }
    }
}
