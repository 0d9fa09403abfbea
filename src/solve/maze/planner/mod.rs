//! The fast solver for plain mazes: barriers, thin walls, players and one goal.
//!
//! It is a bidirectional search, with regression planning as its backward half (see
//! `bidirectional`). It looks slides up in a table of straight runs, so it knows no other rule.
//! [`takes`] says which mazes it can solve.

mod arrivals;
mod backward;
mod bidirectional;
mod forward;
mod graph;
mod heuristic;
mod last_slide;
mod map;
mod paged;
mod pairs;
mod patterns;
mod position;
mod problem;
mod reachability;
mod regression;
mod rook;
mod slide_table;
mod walk;

use graph::PlannerGraph;
use problem::{PlanningProblem, with_room_for};
pub(crate) use reachability::{reachable, traps};

use super::graph::GameGraph;
use super::objective::Objective;
use super::solutions::Solutions;
use crate::meter::{Meter, Stopped};
use crate::rules::{Maze, Mode, Rules, Win};

/// Whether the planner knows every rule of this maze. The rest of the module assumes that it does.
pub(crate) fn takes(maze: &Maze, objective: Objective) -> bool {
    let Rules { win, mode: _, within: _ } = maze.rules();
    let knows_the_win = match win {
        Win::Any | Win::All => true,
        Win::Player(player) => objective.accepts(player),
        Win::Crates | Win::Gems | Win::Condition => false,
    };
    let is_plain = maze.kinds().next().is_none()
        && maze.rulebook().is_empty()
        && !maze.pieces().iter().any(|(_, cell, _)| maze.terrain().is_barrier(cell));
    knows_the_win && is_plain && maze.goals().len() == 1 && objective.mode != Mode::Together
}

/// Finds the shortest solutions of an unfinished maze.
pub(crate) fn search(
    maze: &Maze,
    objective: Objective,
    solutions: &mut Solutions,
    meter: &mut Meter,
) -> Result<(), Stopped> {
    with_room_for!(objective.movers(maze).count(), N => {
        bidirectional::search(&PlanningProblem::<N>::new(maze, objective, meter)?, solutions, meter)
    })
}

/// The game graph of an unfinished maze whose players are not a team.
pub(crate) fn graph(maze: &Maze, meter: &mut Meter) -> Result<Box<dyn GameGraph>, Stopped> {
    let objective = Objective::of(maze);
    with_room_for!(objective.movers(maze).count(), N => {
        Ok(Box::new(PlannerGraph::new(PlanningProblem::<N>::new(maze, objective, meter)?, meter)?))
    })
}
