use super::advice::{DEAF_AT_FIRST, way};
use super::{Options, Result, Session};
use crate::meter::Budget;
use crate::rules::{Board, Square};

/// In steps, a few seconds.
const ALLOWANCE_FOR_PAR: u64 = 300_000_000;

/// The fewest moves that win.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Par {
    /// Still to be found, while no key is pressed.
    Sought {
        was_put_off: bool,
    },
    Known(usize),
    Unsolvable,
    /// It has no meaning here, or takes too long to find.
    Unknown,
}

impl Par {
    pub(crate) fn of(puzzle: &Board, options: &Options) -> Self {
        match puzzle {
            _ if options.has_own_win || !options.against.is_empty() || puzzle.is_over() => {
                Self::Unknown
            }
            Board::Maze(_) => Self::Sought { was_put_off: false },
            Board::Sudoku(sudoku) => Self::Known(
                sudoku.squares().iter().filter(|&&square| square == Square::Empty).count(),
            ),
        }
    }
}

impl Session<'_> {
    pub(crate) const fn par(&self) -> Option<usize> {
        if let Par::Known(par) = self.par { Some(par) } else { None }
    }

    /// Looks for par until a key is pressed, and tells whether the search has now ended.
    pub(super) fn seek_par(&mut self) -> Result<bool> {
        let (Par::Sought { was_put_off }, Board::Maze(puzzle)) = (self.par, &self.puzzle) else {
            return Ok(false);
        };
        let search =
            |budget: Budget<'_>| budget.within(ALLOWANCE_FOR_PAR, |budget| way(puzzle, budget));
        self.par = match self.until_a_key(if was_put_off { 0 } else { DEAF_AT_FIRST }, search)? {
            Ok(Some(way)) => way.map_or(Par::Unsolvable, |way| Par::Known(way.len())),
            Ok(None) => Par::Unknown,
            Err(_) => Par::Sought { was_put_off: true },
        };
        Ok(!matches!(self.par, Par::Sought { .. }))
    }
}
