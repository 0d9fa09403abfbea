//! The rules of play, run backward.

use super::position::{ANYWHERE, Position};
use super::problem::Problem;
use super::rink::Spot;
use crate::meter::Stopped;
use crate::rules::Direction;

/// The slides by which one player, going one way, can have made a pattern.
pub(crate) struct Approach<const N: usize> {
    /// The pattern before the slide, but for the mover's own spot.
    pub others: Position<N>,
    pub mover: usize,
    nearest: Spot,
    /// What one cell further back adds to a spot, wrapping.
    step: u32,
    count: u32,
}

impl<const N: usize> Approach<N> {
    /// Where the mover can have been.
    #[inline]
    pub(crate) fn origins(&self) -> impl Iterator<Item = Spot> {
        (0..self.count).map(|cells| self.nearest.wrapping_add(cells.wrapping_mul(self.step)))
    }

    #[inline]
    pub(crate) fn from(&self, origin: Spot) -> Position<N> {
        self.others.with(self.mover, origin)
    }
}

/// Visits every way in which one move leads to `pattern`. A slide that ends in the open needs a
/// player to stop it, and places one there if the pattern has not.
#[inline]
pub(crate) fn approaches<const N: usize>(
    problem: &Problem<N>,
    pattern: Position<N>,
    mut visit: impl FnMut(&Approach<N>) -> Result<(), Stopped>,
) -> Result<(), Stopped> {
    let unplaced = (0..problem.seats).filter(|&seat| pattern.spots[seat] == ANYWHERE);
    let stoppers = unplaced.take(if problem.is_team { 1 } else { N });
    for mover in problem.last_movers(&pattern) {
        let others = Position { turn: if problem.is_team { 0 } else { mover as u32 }, ..pattern };
        let (rink, to) = (problem.rink_of(mover), pattern.spots[mover]);
        if to == ANYWHERE {
            if !problem.is_team {
                visit(&Approach { others, mover, nearest: ANYWHERE, step: 0, count: 1 })?;
            }
            continue;
        }
        // Only a player who has to move gains anything by a blocked slide.
        let may_stay = u32::from(!problem.is_team && to != rink.goal);
        for direction in Direction::ALL {
            let back = direction.opposite();
            let step = rink.step(back);
            let nearest = to.wrapping_add(step.wrapping_mul(1 - may_stay));
            let count = rink.run_short_of_goal(to, back, &pattern.spots) + may_stay;
            let ahead = to.wrapping_sub(step);
            if count == 0 {
                continue;
            }
            if to == rink.goal || rink.is_walled(to, direction) || pattern.spots.contains(&ahead) {
                visit(&Approach { others, mover, nearest, step, count })?;
            } else if ahead != problem.rink_of(problem.first_helper()).goal {
                for others in stoppers.clone().map(|stopper| others.with(stopper, ahead)) {
                    visit(&Approach { others, mover, nearest, step, count })?;
                }
            }
        }
    }
    Ok(())
}
