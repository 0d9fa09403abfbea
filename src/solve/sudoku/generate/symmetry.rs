//! The choices for `symmetry:`.

use crate::rules::Cell;

/// A pattern that the places of the givens keep to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Symmetry {
    None,
    /// The same after half a turn.
    Rotate,
    /// The same from left to right as from right to left.
    Mirror,
}

impl Symmetry {
    pub(crate) const ALL: [Self; 3] = [Self::None, Self::Rotate, Self::Mirror];

    pub(crate) const fn name(self) -> &'static str {
        ["none", "rotate", "mirror"][self as usize]
    }

    /// A cell, and the one that must be given with it if that is another.
    pub(super) fn orbit(self, cell: Cell, size: usize) -> impl Iterator<Item = Cell> + Clone {
        let opposite = |line: i16| size as i16 + 1 - line;
        let partner = match self {
            Self::None => cell,
            Self::Rotate => Cell::new(opposite(cell.row), opposite(cell.col)),
            Self::Mirror => Cell::new(cell.row, opposite(cell.col)),
        };
        [cell].into_iter().chain((partner != cell).then_some(partner))
    }
}
