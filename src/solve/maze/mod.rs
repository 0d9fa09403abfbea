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
mod tally;
#[cfg(test)]
mod tests;
mod versus;

use game::{Game, with_room_for};
pub use generate::{Request, generate};
use meter::Meter;
pub use mode::Mode;
use tally::{Tally, Wanted};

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
    let wanted = Wanted::List(limit.unwrap_or(u64::MAX));
    Ok(tally(maze, mode, wanted, &mut Meter::new(budget))?.ways)
}

/// How many shortest solutions there are, up to `limit` or else `u64::MAX`.
pub fn count_solutions(
    maze: &Maze,
    mode: Mode,
    limit: Option<u64>,
    budget: Budget,
) -> Result<u64, Stopped> {
    let wanted = Wanted::Count(limit.unwrap_or(u64::MAX));
    Ok(tally(maze, mode, wanted, &mut Meter::new(budget))?.count)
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
    with_room_for!(maze.players().count(), N => {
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

fn tally(maze: &Maze, mode: Mode, wanted: Wanted, meter: &mut Meter) -> Result<Tally, Stopped> {
    let mut tally = Tally::new(wanted);
    if tally.is_full() {
        return Ok(tally);
    }
    if maze.is_over() {
        tally.add(std::iter::empty(), meter)?;
        return Ok(tally);
    }
    with_room_for!(mode.movers(maze).count(), N => {
        shortest::search(&Game::<N>::new(maze, mode, meter)?, &mut tally, meter)?
    });
    Ok(tally)
}
