use std::ops::Range;

use super::position::{ANYWHERE, Position};
use super::problem::Problem;
use super::rink::Spot;

/// The slide by which a position was first reached.
#[derive(Clone, Copy)]
pub(crate) struct LastSlide {
    pub from: Spot,
    pub to: Spot,
}

impl LastSlide {
    /// That of the start, which rules nothing out.
    pub(crate) const NONE: Self = Self { from: 0, to: ANYWHERE };

    /// For each seat, whether a vertical and a horizontal slide could lead somewhere new.
    ///
    /// In a team, two slides that cannot touch may come in either order, so only one order is tried:
    /// the hero first, then the helpers by spot. A breadth-first search that tries slides in that
    /// same order still finds every position at its true depth.
    #[inline]
    pub(crate) fn open_axes<const N: usize>(
        self,
        problem: &Problem<N>,
        position: &Position<N>,
    ) -> impl Fn(usize) -> [bool; 2] {
        let ([from_col, from_row], [to_col, to_row]) =
            (problem.rink.lines(self.from), problem.rink.lines(self.to));
        let (cols, rows) = (touched(from_col, to_col), touched(from_row, to_row));
        let helpers = problem.first_helper();
        let by_helper = position.spots[helpers..problem.seats].contains(&self.to);
        move |seat| {
            let spot = position.spots[seat];
            if problem.is_team && spot == self.to {
                // Going back along the same line is no better than having gone that way at once.
                [from_col != to_col, from_row != to_row]
            } else if problem.is_team && by_helper && (seat < helpers || spot < self.from) {
                let [col, row] = problem.rink.lines(spot);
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
