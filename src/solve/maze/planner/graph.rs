//! A plain maze as a [`GameGraph`], for play against opponents.

use super::map::PositionMap;
use super::problem::PlanningProblem;
use super::reachability::{UNREACHED, slides_to_goal};
use crate::meter::{Meter, Stopped};
use crate::rules::Player;
use crate::solve::maze::graph::{GameGraph, Outcome};
use crate::solve::maze::index::Id;

pub(crate) struct PlannerGraph<const N: usize> {
    problem: PlanningProblem<N>,
    positions: PositionMap<N, ()>,
    /// Empty if there is only one player.
    slides_to_goal: Vec<u8>,
}

impl<const N: usize> PlannerGraph<N> {
    pub(crate) fn new(problem: PlanningProblem<N>, meter: &mut Meter) -> Result<Self, Stopped> {
        let mut positions = PositionMap::new();
        positions.find_or_add(problem.start, (), meter)?;
        let slides_to_goal =
            if problem.seats > 1 { slides_to_goal(&problem.table, meter)? } else { Vec::new() };
        Ok(Self { problem, positions, slides_to_goal })
    }
}

impl<const N: usize> GameGraph for PlannerGraph<N> {
    fn mover(&self, id: Id) -> Player {
        self.problem.player(self.positions.position(id).turn as usize)
    }

    fn outcomes(&mut self, id: Id, meter: &mut Meter) -> Result<[Outcome<Id>; 4], Stopped> {
        let position = self.positions.position(id);
        let mut outcomes = [Outcome::Position(id); 4];
        for (outcome, chosen) in outcomes.iter_mut().zip(self.problem.moves(&position)) {
            *outcome = match self.problem.play(&position, chosen) {
                Some(next) => Outcome::Position(self.positions.find_or_add(next, (), meter)?),
                None => Outcome::Won(self.problem.slide(chosen).player),
            };
        }
        Ok(outcomes)
    }

    /// Prefers the move that ends nearest to the goal, and of those, one that is blocked.
    fn rank(&self, from: Id, to: Id) -> u32 {
        let before = self.positions.position(from);
        let seat = before.turn as usize;
        let cell = self.positions.position(to).cells[seat];
        let slides = self.slides_to_goal.get(cell as usize).filter(|_| self.problem.may_win(seat));
        2 * u32::from(*slides.unwrap_or(&UNREACHED)) + u32::from(cell != before.cells[seat])
    }
}
