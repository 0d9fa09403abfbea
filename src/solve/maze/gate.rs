//! Sends each question to the planner if that takes the maze, and else to the general search.

use super::graph::GameGraph;
use super::objective::Objective;
use super::solutions::{Solutions, SolutionsWanted};
use super::{general, planner};
use crate::meter::{Meter, Stopped};
use crate::rules::{Cell, Ending, Maze, Player};

pub(crate) fn shortest(
    maze: &Maze,
    objective: Objective,
    wanted: SolutionsWanted,
    meter: &mut Meter,
) -> Result<Solutions, Stopped> {
    let mut solutions = Solutions::new(wanted);
    if solutions.is_full() {
        return Ok(solutions);
    }
    match maze.ending() {
        Some(Ending::Won(_) | Ending::NoGoal) => solutions.add(std::iter::empty(), meter),
        Some(Ending::Fell(_) | Ending::Lost | Ending::OutOfMoves) => Ok(()),
        None if maze.rules().win.player().is_some_and(|hero| !objective.accepts(hero)) => Ok(()),
        None if planner::takes(maze, objective) => {
            planner::search(maze, objective, &mut solutions, meter)
        }
        None => general::search(maze, objective, &mut solutions, meter),
    }?;
    Ok(solutions)
}

pub(crate) fn reachable(
    maze: &Maze,
    player: Player,
    meter: &mut Meter,
) -> Result<Vec<Cell>, Stopped> {
    if maze.is_over() {
        return Ok(maze.position(player).into_iter().collect());
    }
    let find = if planner_roams(maze, player) { planner::reachable } else { general::reachable };
    find(maze, player, meter)
}

pub(crate) fn traps(maze: &Maze, player: Player, meter: &mut Meter) -> Result<Vec<Cell>, Stopped> {
    if maze.is_over() {
        return Ok(maze
            .position(player)
            .into_iter()
            .filter(|_| maze.winner() != Some(player))
            .collect());
    }
    let find = if planner_roams(maze, player) { planner::traps } else { general::traps };
    find(maze, player, meter)
}

/// The positions of an unfinished maze in which one player at a time is to move.
pub(crate) fn graph<'a>(
    maze: &'a Maze,
    meter: &mut Meter,
) -> Result<Box<dyn GameGraph + 'a>, Stopped> {
    if planner::takes(maze, Objective::of(maze)) {
        planner::graph(maze, meter)
    } else {
        general::graph(maze, meter)
    }
}

/// The planner's floods count no moves.
fn planner_roams(maze: &Maze, player: Player) -> bool {
    planner::takes(maze, Objective::roaming(maze, player)) && maze.rules().within.is_none()
}
