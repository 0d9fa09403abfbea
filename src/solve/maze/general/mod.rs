//! The search that takes any maze, since it plays each move with the rules' own engine.
//!
//! It is A* (`shortest`) over a state `space`. `potential` works out from the rules what can change,
//! `codec` packs just that into a key, and `bounds` derives admissible lower bounds.

mod bounds;
mod boxes;
mod codec;
mod dense;
mod distances;
mod enumerate;
mod floor;
mod help;
mod potential;
mod relaxed;
mod roam;
mod shortest;
mod space;

pub(crate) use help::wins_with_help;
pub(crate) use roam::{dead_ends, reachable, traps};
use shortest::{GoalTest, Search};
use space::{Merge, Space};

use super::graph::GameGraph;
use super::objective::Objective;
use super::solutions::{Solutions, SolutionsWanted};
use crate::meter::{Meter, Stopped};
use crate::rules::{Maze, Slide};

/// A question about the maze as it stands in some position.
pub(crate) type Condition<'a, E> = &'a mut dyn FnMut(&Maze) -> Result<bool, E>;

/// Finds the shortest solutions of an unfinished maze.
pub(crate) fn search(
    maze: &Maze,
    objective: Objective,
    solutions: &mut Solutions,
    meter: &mut Meter,
) -> Result<(), Stopped> {
    let merge = match solutions.wanted {
        SolutionsWanted::Any | SolutionsWanted::Count(_) => Merge::AlikeHelpers,
        SolutionsWanted::List(_) => Merge::SameArrangement,
    };
    let space = Space::new(maze, objective, merge, meter)?;
    let space = if matches!(solutions.wanted, SolutionsWanted::Any) {
        space.with_macro_moves()
    } else {
        space
    };
    let mut search = Search::new(space, meter)?.for_a_win();
    let found = search.run(meter, |_, step| GoalTest::by_the_rules(objective, step.outcome))?;
    let Some(way) = found else { return Ok(()) };
    match solutions.wanted {
        SolutionsWanted::Any => solutions.add(way.into_iter(), meter),
        SolutionsWanted::List(_) | SolutionsWanted::Count(_) => {
            enumerate::enumerate(search, way.len() as u32, solutions, meter)
        }
    }
}

/// The fewest moves, one at least, that bring an unfinished maze to where `until` holds, or else
/// to a win, through no position where `avoid` does.
pub(crate) fn search_until<E>(
    maze: &Maze,
    objective: Objective,
    [mut until, mut avoid]: [Option<Condition<'_, E>>; 2],
    meter: &mut Meter,
) -> Result<Result<Option<Vec<Slide>>, E>, Stopped> {
    let search = Search::new(Space::new(maze, objective, Merge::EqualBoards, meter)?, meter)?;
    let mut search = if until.is_some() { search } else { search.for_a_win() };
    let mut ask = |position: &Maze, outcome| {
        if avoid.as_mut().map_or(Ok(false), |avoid| avoid(position))? {
            return Ok(GoalTest::DeadEnd);
        }
        Ok(match until.as_mut().map(|until| until(position)).transpose()? {
            None => GoalTest::by_the_rules(objective, outcome),
            Some(true) => GoalTest::Arrived,
            Some(false) if super::is_decided(position) => GoalTest::DeadEnd,
            Some(false) => GoalTest::Open,
        })
    };
    let (mut position, mut failure) = (maze.clone(), None);
    let way = search.run(meter, |state, step| {
        position.follow(maze, (step.moves, step.mover), state, state.variable_cells());
        ask(&position, step.outcome).unwrap_or_else(|error| {
            failure = Some(error);
            GoalTest::Arrived
        })
    })?;
    Ok(failure.map_or(Ok(way), Err))
}

/// The positions of an unfinished maze, for play that is not in a team.
pub(crate) fn graph<'a>(
    maze: &'a Maze,
    meter: &mut Meter,
) -> Result<Box<dyn GameGraph + 'a>, Stopped> {
    Ok(Box::new(Space::new(maze, Objective::of(maze), Merge::SameArrangement, meter)?))
}
