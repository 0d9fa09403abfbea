use super::kinds::KINDS;
use super::lowering::{Lowering, Outcome};

/// One row of the table of clues.
#[derive(Debug)]
pub struct ClueKind {
    pub name: &'static str,
    pub numbers: Numbers,
    pub(super) cells: Cells,
    pub(super) order: Order,
    pub(super) lower: fn(&Lowering) -> Outcome,
    /// A pair of neighbours with a clue of one of these kinds is exempt from this one.
    pub(super) lifted_by: &'static [&'static str],
}

/// The numbers that a kind of clue takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numbers {
    None,
    One,
    /// How many of the first cells spell a number; 1 if left out.
    Head,
    /// One or more values of the grid.
    Values,
    /// Rows of a value for each cell.
    Rows,
}

/// The cells that a kind of clue takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cells {
    /// None, as it is about the whole grid.
    None,
    Two,
    AtLeast(usize),
    /// As many as it has values, or more.
    OnePerValue,
    /// A whole row or column, from one end to the other.
    Line,
}

/// Which orders of a clue's cells say the same.
#[derive(Clone, Copy, Debug)]
pub(super) enum Order {
    Any,
    Reversible,
    Fixed,
}

impl ClueKind {
    pub fn all() -> impl Iterator<Item = &'static Self> + Clone {
        KINDS.iter()
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        Self::all().find(|kind| kind.name == name)
    }
}
