//! Partial-order reduction for the forward search: of two independent slides, only one order is tried.

use std::ops::Range;

use super::position::{ANYWHERE, Position};
use super::problem::PlanningProblem;
use super::slide_table::CellIndex;

/// The slide by which a position was first reached.
#[derive(Clone, Copy)]
pub(crate) struct LastSlide {
    pub from: CellIndex,
    pub to: CellIndex,
}

impl LastSlide {
    /// The start position has no last slide, so every move is tried there.
    pub(crate) const NONE: Self = Self { from: 0, to: ANYWHERE };

    /// For each seat, whether a vertical and a horizontal slide could lead somewhere new.
    ///
    /// In a team, two slides whose paths can't meet may come in either order, so only one order is tried:
    /// the hero first, then the helpers by cell. A breadth-first search that tries slides in that
    /// same order still finds every position at its true depth.
    #[inline]
    pub(crate) fn open_axes<const N: usize>(
        self,
        problem: &PlanningProblem<N>,
        position: &Position<N>,
    ) -> impl Fn(usize) -> [bool; 2] {
        let ([from_col, from_row], [to_col, to_row]) =
            (problem.table.lines(self.from), problem.table.lines(self.to));
        let (cols, rows) = (touched(from_col, to_col), touched(from_row, to_row));
        let helpers = problem.first_helper();
        let by_helper = position.cells[helpers..problem.seats].contains(&self.to);
        move |seat| {
            let cell = position.cells[seat];
            if problem.is_team && cell == self.to {
                // Going back along the same line is no better than having gone that way at once.
                [from_col != to_col, from_row != to_row]
            } else if problem.is_team && by_helper && (seat < helpers || cell < self.from) {
                let [col, row] = problem.table.lines(cell);
                [cols.contains(&col), rows.contains(&row)]
            } else {
                [true; 2]
            }
        }
    }
}

/// The lines that a slide passes over or comes to rest against.
fn touched(from: u32, to: u32) -> Range<u32> {
    if to < from { to.saturating_sub(1)..from + 1 } else { from..to + 1 + u32::from(to > from) }
}
