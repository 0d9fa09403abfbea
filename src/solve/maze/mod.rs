//! Shortest slides, and mazes made to order.
//!
//! Every search starts at the maze's own turn, and a player that it names must be in the maze. A
//! finished maze has one solution, the empty one.

mod game;
mod generate;
mod meter;
mod mode;
mod position;
mod rink;
mod roam;
mod shortest;
mod table;
#[cfg(test)]
mod tests;
mod versus;
mod ways;

use game::{Game, with_seats};
pub use generate::{Request, Unmet, generate};
use meter::Meter;
pub use mode::Mode;

use super::{Budget, Stopped};
use crate::rules::{Cell, Maze, Player, Slide};

/// A shortest solution, or `None` if there is proven to be none.
pub fn solution(maze: &Maze, mode: Mode, budget: Budget) -> Result<Option<Vec<Slide>>, Stopped> {
    Ok(solutions(maze, mode, Some(1), budget)?.pop())
}

/// Every shortest solution, sorted; or the first `limit` of them.
pub fn solutions(
    maze: &Maze,
    mode: Mode,
    limit: Option<u64>,
    budget: Budget,
) -> Result<Vec<Vec<Slide>>, Stopped> {
    let mut list = Vec::new();
    walk_solutions(maze, mode, limit, Some(&mut list), &mut Meter::new(budget))?;
    Ok(list)
}

/// How many shortest solutions there are, up to `limit` or else `u64::MAX`.
pub fn count_solutions(
    maze: &Maze,
    mode: Mode,
    limit: Option<u64>,
    budget: Budget,
) -> Result<u64, Stopped> {
    walk_solutions(maze, mode, limit, None, &mut Meter::new(budget))
}

/// The fewest turns in which `player` wins whatever the others do, if that is at most `within`.
pub fn forced_win(
    maze: &Maze,
    player: Player,
    within: u64,
    budget: Budget,
) -> Result<Option<u64>, Stopped> {
    if maze.is_over() {
        return Ok((maze.winner() == Some(player)).then_some(0));
    }
    let meter = &mut Meter::new(budget);
    with_seats!(maze.players().count(), N => {
        versus::forced_win(&Game::<N>::new(maze, Mode::Turns(Some(player)), meter)?, within, meter)
    })
}

/// The cells where `player` can be at rest alone, sorted. Its own is one, and so may the goal be.
pub fn reachable(maze: &Maze, player: Player, budget: Budget) -> Result<Vec<Cell>, Stopped> {
    roam::reachable(maze, player, &mut Meter::new(budget))
}

/// Those of the [`reachable`] cells from which `player` cannot reach the goal alone.
pub fn traps(maze: &Maze, player: Player, budget: Budget) -> Result<Vec<Cell>, Stopped> {
    roam::traps(maze, player, &mut Meter::new(budget))
}

fn walk_solutions(
    maze: &Maze,
    mode: Mode,
    limit: Option<u64>,
    list: Option<&mut Vec<Vec<Slide>>>,
    meter: &mut Meter,
) -> Result<u64, Stopped> {
    if limit == Some(0) {
        return Ok(0);
    }
    if maze.is_over() {
        list.into_iter().for_each(|list| list.push(Vec::new()));
        return Ok(1);
    }
    with_seats!(mode.movers(maze).count(), N => {
        let game = Game::<N>::new(maze, mode, meter)?;
        let Some(proof) = shortest::search(&game, meter)? else { return Ok(0) };
        ways::walk(&game, proof, limit.unwrap_or(u64::MAX), list, meter)
    })
}
