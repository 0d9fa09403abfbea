//! The fast solver, for mazes of barriers, thin walls, players and one goal.
//!
//! It looks slides up in a table of straight runs, and so knows no other rule: see [`takes`].

mod approach;
mod arena;
mod arrivals;
mod estimate;
mod last_slide;
mod map;
mod opening;
mod paged;
mod pairs;
mod patterns;
mod plans;
mod position;
mod problem;
mod rink;
mod roam;
mod rook;
mod shortest;
mod walk;

use arena::RinkArena;
use problem::{Problem, with_room_for};
pub(crate) use roam::{reachable, traps};

use super::arena::Arena;
use super::objective::Objective;
use super::solutions::Solutions;
use crate::meter::{Meter, Stopped};
use crate::rules::{Maze, Rules, Win};

/// The gate: whether the planner knows every rule of this maze. All else here may assume so.
pub(crate) fn takes(maze: &Maze, objective: Objective) -> bool {
    let Rules { win, mode: _, within: _ } = maze.rules();
    let knows_the_win = match win {
        Win::Any | Win::All => true,
        Win::Player(player) => objective.accepts(player),
        Win::Crates | Win::Gems => false,
    };
    knows_the_win && maze.goals().len() == 1 && maze.kinds().next().is_none()
}

/// Finds the shortest solutions of an unfinished maze.
pub(crate) fn search(
    maze: &Maze,
    objective: Objective,
    solutions: &mut Solutions,
    meter: &mut Meter,
) -> Result<(), Stopped> {
    with_room_for!(objective.movers(maze).count(), N => {
        shortest::search(&Problem::<N>::new(maze, objective, meter)?, solutions, meter)
    })
}

/// The positions of an unfinished maze, for play that is not in a team.
pub(crate) fn arena(maze: &Maze, meter: &mut Meter) -> Result<Box<dyn Arena>, Stopped> {
    let objective = Objective::of(maze);
    with_room_for!(objective.movers(maze).count(), N => {
        Ok(Box::new(RinkArena::new(Problem::<N>::new(maze, objective, meter)?, meter)?))
    })
}
