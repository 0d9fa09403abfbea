//! Regression: the patterns from which one move leads to a given pattern.

use super::position::{ANYWHERE, Position};
use super::problem::PlanningProblem;
use super::slide_table::CellIndex;
use crate::meter::Stopped;
use crate::rules::Direction;

/// The predecessors of a pattern in which one player slides in one direction. They differ only in
/// the cell where that player starts.
pub(crate) struct Predecessors<const N: usize> {
    /// The pattern before the slide, except for the mover's own cell.
    pub others: Position<N>,
    pub mover: usize,
    nearest: CellIndex,
    /// What one cell further back adds to a cell, wrapping.
    step: u32,
    count: u32,
}

impl<const N: usize> Predecessors<N> {
    /// The cells where the mover can have started.
    #[inline]
    pub(crate) fn origins(&self) -> impl Iterator<Item = CellIndex> {
        (0..self.count).map(|n| self.nearest.wrapping_add(n.wrapping_mul(self.step)))
    }

    #[inline]
    pub(crate) fn from(&self, origin: CellIndex) -> Position<N> {
        self.others.with(self.mover, origin)
    }
}

/// Visits every predecessor of `pattern`. A slide that ends on open ice needs another player to stop
/// it, so the predecessor places one there if the pattern has none.
#[inline]
pub(crate) fn regress<const N: usize>(
    problem: &PlanningProblem<N>,
    pattern: Position<N>,
    mut visit: impl FnMut(&Predecessors<N>) -> Result<(), Stopped>,
) -> Result<(), Stopped> {
    let unplaced = (0..problem.seats).filter(|&seat| pattern.cells[seat] == ANYWHERE);
    let stoppers = unplaced.take(if problem.is_team { 1 } else { N });
    for mover in problem.last_movers(&pattern) {
        let others = Position { turn: if problem.is_team { 0 } else { mover as u32 }, ..pattern };
        let (table, to) = (problem.table_of(mover), pattern.cells[mover]);
        if to == ANYWHERE {
            if !problem.is_team {
                visit(&Predecessors { others, mover, nearest: ANYWHERE, step: 0, count: 1 })?;
            }
            continue;
        }
        // A blocked slide passes the turn, which is useless in a team.
        let may_stay = u32::from(!problem.is_team && to != table.goal);
        for direction in Direction::ALL {
            let back = direction.opposite();
            let step = table.step(back);
            let nearest = to.wrapping_add(step.wrapping_mul(1 - may_stay));
            let count = table.run_short_of_goal(to, back, &pattern.cells) + may_stay;
            let ahead = to.wrapping_sub(step);
            if count == 0 {
                continue;
            }
            if to == table.goal || table.is_walled(to, direction) || pattern.cells.contains(&ahead)
            {
                visit(&Predecessors { others, mover, nearest, step, count })?;
            } else if ahead != problem.table_of(problem.first_helper()).goal {
                for others in stoppers.clone().map(|stopper| others.with(stopper, ahead)) {
                    visit(&Predecessors { others, mover, nearest, step, count })?;
                }
            }
        }
    }
    Ok(())
}
