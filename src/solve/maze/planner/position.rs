//! The planner's states, and its partial states, which are called patterns.

use super::slide_table::CellIndex;
use crate::solve::maze::index::mix;

/// In place of a cell, for a player who might be anywhere. It sorts last and is in nobody's way.
pub(crate) const ANYWHERE: CellIndex = 1 << 30;

/// A number of moves that no play reaches.
pub(crate) const NEVER: u32 = u32::MAX;

/// A set of seats, one bit each.
pub(crate) type Seats = u16;

/// Where `N` players stand, seat by seat, and whose turn it is.
///
/// With some players [`ANYWHERE`] it is a *pattern*, which stands for every position that it matches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Position<const N: usize> {
    pub cells: [CellIndex; N],
    /// Always 0 when anyone may move.
    pub turn: u32,
}

impl<const N: usize> Position<N> {
    #[inline]
    pub(crate) fn with(self, seat: usize, cell: CellIndex) -> Self {
        let cells = std::array::from_fn(|s| if s == seat { cell } else { self.cells[s] });
        Self { cells, ..self }
    }

    /// The pattern that places only these seats.
    #[inline]
    pub(crate) fn keeping(self, seats: Seats) -> Self {
        let kept = |seat| if seats >> seat & 1 == 1 { self.cells[seat] } else { ANYWHERE };
        Self { cells: std::array::from_fn(kept), ..self }
    }

    #[inline]
    pub(crate) fn hash(&self) -> u64 {
        self.cells.chunks(2).fold(self.turn.into(), |hash: u64, pair| {
            let word = pair.iter().fold(0, |word, &cell| word << 32 | u64::from(cell));
            mix(hash.rotate_left(26) ^ word)
        })
    }
}
