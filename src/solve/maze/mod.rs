//! Maze solvers: shortest solutions, play against opponents, and the generator.
//!
//! Every search starts at the maze's own turn and obeys its `win` and `within`. A player that it names
//! must be in the maze. A lost maze has no solution, and any other finished maze has one of no moves.

mod diagnosis;
mod gate;
mod general;
mod generate;
mod graph;
mod index;
mod objective;
mod opponent;
mod planner;
mod solutions;
#[cfg(test)]
mod tests;
mod versus;

pub(crate) use diagnosis::why_unsolvable;
pub(crate) use general::Condition;
pub(crate) use generate::{MazeRequest, generate};
pub(crate) use objective::Objective;
use objective::moves_left;
pub(crate) use opponent::{ChosenMove, Prospect};
use solutions::SolutionsWanted;
use versus::{AndOrSearch, START};

use crate::meter::{Budget, Meter, Stopped, Task};
use crate::rules::{Cell, Ending, Maze, Player, Slide};

/// A shortest solution, or `None` if there is proven to be none.
pub(crate) fn solution(
    maze: &Maze,
    objective: Objective,
    budget: Budget,
) -> Result<Option<Vec<Slide>>, Stopped> {
    Ok(gate::shortest(maze, objective, SolutionsWanted::Any, &mut meter(budget))?.ways.pop())
}

/// The fewest moves after which `until` holds, or without it, that win. `avoid` holds after none of
/// them, and no player falls. The inner error is the first that either condition raised.
pub(crate) fn solution_until<'a, E>(
    maze: &Maze,
    objective: Objective,
    mut until: Option<Condition<'a, E>>,
    avoid: Option<Condition<'a, E>>,
    budget: Budget,
) -> Result<Result<Option<Vec<Slide>>, E>, Stopped> {
    match until.as_mut().map(|until| until(maze)).transpose() {
        Err(error) => Ok(Err(error)),
        Ok(Some(true)) => Ok(Ok(Some(Vec::new()))),
        Ok(Some(false)) if is_decided(maze) => Ok(Ok(None)),
        Ok(None) if maze.is_over() || avoid.is_none() => solution(maze, objective, budget).map(Ok),
        Ok(_) => general::search_until(maze, objective, [until, avoid], &mut meter(budget)),
    }
}

/// Whether the game is won or lost. A maze with no goal is over too, but `until` gives it an aim.
fn is_decided(maze: &Maze) -> bool {
    maze.ending().is_some_and(|ending| ending != Ending::NoGoal)
}

/// Every shortest solution, sorted; or the first `limit` of them.
pub(crate) fn solutions(
    maze: &Maze,
    objective: Objective,
    limit: Option<u64>,
    budget: Budget,
) -> Result<Vec<Vec<Slide>>, Stopped> {
    let wanted = SolutionsWanted::List(limit.unwrap_or(u64::MAX));
    Ok(gate::shortest(maze, objective, wanted, &mut meter(budget))?.ways)
}

/// How many shortest solutions there are, up to `limit` or else `u64::MAX`.
pub(crate) fn count_solutions(
    maze: &Maze,
    objective: Objective,
    limit: Option<u64>,
    budget: Budget,
) -> Result<u64, Stopped> {
    let wanted = SolutionsWanted::Count(limit.unwrap_or(u64::MAX));
    Ok(gate::shortest(maze, objective, wanted, &mut meter(budget))?.count)
}

/// The cells where `player` can be at rest alone, sorted. Its own is one, and so may a goal be.
pub(crate) fn reachable(maze: &Maze, player: Player, budget: Budget) -> Result<Vec<Cell>, Stopped> {
    gate::reachable(maze, player, &mut meter(budget))
}

/// Those of the [`reachable`] cells where `player` can be left with no way to win alone.
pub(crate) fn traps(maze: &Maze, player: Player, budget: Budget) -> Result<Vec<Cell>, Stopped> {
    gate::traps(maze, player, &mut meter(budget))
}

/// For each position that one move turns from winnable to unwinnable while the game goes on, the
/// fewest moves that end in such a move. The shortest come first, up to `limit` of them.
pub(crate) fn dead_ends(
    maze: &Maze,
    objective: Objective,
    limit: usize,
    budget: Budget,
) -> Result<Vec<Vec<Slide>>, Stopped> {
    if maze.is_over() {
        return Ok(Vec::new());
    }
    general::dead_ends(maze, objective, limit, &mut meter(budget))
}

/// The fewest turns in which `player` wins whatever the others do, if that is at most `within`.
/// The maze is not for a team of several.
pub(crate) fn forced_win(
    maze: &Maze,
    player: Player,
    within: u32,
    budget: Budget,
) -> Result<Option<u32>, Stopped> {
    if maze.is_over() {
        return Ok((maze.winner() == Some(player)).then_some(0));
    }
    let meter = &mut meter(budget);
    let mut graph = gate::graph(maze, meter)?;
    AndOrSearch::new(&mut *graph, &[player]).forced_win(START, within.min(moves_left(maze)), meter)
}

/// The move for the player whose turn it is, who is one of `side`: that of a forced win, or else one
/// that holds out longest. It looks `within` so many turns, or else as far as half a second's worth
/// of work allows. `None` if the game is over. The maze is not for a team of several.
pub(crate) fn best_move(
    maze: &Maze,
    side: &[Player],
    within: Option<u32>,
    budget: Budget,
) -> Result<Option<ChosenMove>, Stopped> {
    match within {
        _ if maze.is_over() => Ok(None),
        Some(within) => opponent::best_move(maze, side, within, &mut meter(budget)).map(Some),
        None => opponent::timely_move(maze, side, &mut meter(budget)).map(Some),
    }
}

fn meter(budget: Budget) -> Meter {
    Meter::new(budget, Task::Maze)
}
