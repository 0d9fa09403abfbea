//! Where one player can go while the others stand still.

use super::Mode;
use super::game::Game;
use super::meter::Meter;
use super::rink::{Rink, Spot};
use crate::rules::{Cell, Direction, Maze, Player};
use crate::solve::Stopped;

/// The cells where `player` can be at rest, sorted.
pub fn reachable(maze: &Maze, player: Player, meter: &mut Meter) -> Result<Vec<Cell>, Stopped> {
    if maze.is_over() {
        return Ok(maze.position(player).into_iter().collect());
    }
    let game = Game::new(maze, Mode::Alone(player), meter)?;
    let resting = resting_spots(&game, meter)?;
    cells_where(&game.rink, |spot| resting[spot], meter)
}

/// Those of its reachable cells from which `player` cannot reach the goal.
pub fn traps(maze: &Maze, player: Player, meter: &mut Meter) -> Result<Vec<Cell>, Stopped> {
    if maze.is_over() {
        return Ok(maze
            .position(player)
            .into_iter()
            .filter(|&at| maze.goal() != Some(at))
            .collect());
    }
    let game = Game::new(maze, Mode::Alone(player), meter)?;
    let resting = resting_spots(&game, meter)?;
    let winning = winning_spots(&game.rink, meter)?;
    cells_where(&game.rink, |spot| resting[spot] && !winning[spot], meter)
}

fn resting_spots(game: &Game<1>, meter: &mut Meter) -> Result<Vec<bool>, Stopped> {
    let rink = &game.rink;
    flood(rink, game.start.spots[0], meter, |from, direction| {
        (from != rink.goal).then(|| rink.slide(from, direction, &[]))
    })
}

fn winning_spots(rink: &Rink, meter: &mut Meter) -> Result<Vec<bool>, Stopped> {
    flood(rink, rink.goal, meter, |to, direction| {
        let stops = to == rink.goal || rink.is_walled(to, direction);
        stops.then(|| rink.path(to, direction.opposite(), &[])).into_iter().flatten()
    })
}

/// Marks every spot that some chain of `links` leads to from `source`.
fn flood<Links: IntoIterator<Item = Spot>>(
    rink: &Rink,
    source: Spot,
    meter: &mut Meter,
    links: impl Fn(Spot, Direction) -> Links,
) -> Result<Vec<bool>, Stopped> {
    let mut marked = meter.filled(rink.len(), false)?;
    marked[source as usize] = true;
    let mut pending = Vec::new();
    meter.push(&mut pending, source)?;
    while let Some(spot) = pending.pop() {
        meter.positions += 1;
        for direction in Direction::ALL {
            for linked in links(spot, direction) {
                meter.tick(1)?;
                if !std::mem::replace(&mut marked[linked as usize], true) {
                    meter.push(&mut pending, linked)?;
                }
            }
        }
    }
    meter.release(pending);
    Ok(marked)
}

fn cells_where(
    rink: &Rink,
    wanted: impl Fn(usize) -> bool,
    meter: &mut Meter,
) -> Result<Vec<Cell>, Stopped> {
    let mut cells = Vec::new();
    for spot in (0..rink.len()).filter(|&spot| wanted(spot)) {
        meter.tick(1)?;
        meter.push(&mut cells, rink.cell(spot as Spot))?;
    }
    Ok(cells)
}
