//! Where one player can go while the others stand still, in an unfinished maze with no limit on moves.

use super::problem::Problem;
use super::rink::{Rink, Spot};
use crate::meter::{Meter, Stopped};
use crate::rules::{Cell, Direction, Maze, Player};
use crate::solve::maze::objective::Objective;

pub(crate) const UNREACHED: u8 = u8::MAX;

/// The cells where `player` can be at rest, sorted.
pub(crate) fn reachable(
    maze: &Maze,
    player: Player,
    meter: &mut Meter,
) -> Result<Vec<Cell>, Stopped> {
    let problem = Problem::new(maze, Objective::alone(player), meter)?;
    let from_start = slides_from_start(&problem, meter)?;
    cells_where(&problem.rink, |spot| from_start[spot] != UNREACHED, meter)
}

/// Those of its reachable cells from which `player` cannot reach the goal.
pub(crate) fn traps(maze: &Maze, player: Player, meter: &mut Meter) -> Result<Vec<Cell>, Stopped> {
    let problem = Problem::new(maze, Objective::alone(player), meter)?;
    let from_start = slides_from_start(&problem, meter)?;
    let to_goal = slides_to_goal(&problem.rink, meter)?;
    cells_where(
        &problem.rink,
        |spot| from_start[spot] != UNREACHED && to_goal[spot] == UNREACHED,
        meter,
    )
}

fn slides_from_start(problem: &Problem<1>, meter: &mut Meter) -> Result<Vec<u8>, Stopped> {
    let rink = &problem.rink;
    flood(rink, problem.start.spots[0], meter, |from, direction| {
        (from != rink.goal).then(|| rink.slide(from, direction, &[]))
    })
}

/// How many slides a lone player needs from each spot; all that need very many count alike.
pub(crate) fn slides_to_goal(rink: &Rink, meter: &mut Meter) -> Result<Vec<u8>, Stopped> {
    flood(rink, rink.goal, meter, |to, direction| {
        let stops = to == rink.goal || rink.is_walled(to, direction);
        stops.then(|| rink.path(to, direction.opposite())).into_iter().flatten()
    })
}

/// How many `links` lead from `source` to each spot, counting no further than a byte holds.
fn flood<Links: IntoIterator<Item = Spot>>(
    rink: &Rink,
    source: Spot,
    meter: &mut Meter,
    links: impl Fn(Spot, Direction) -> Links,
) -> Result<Vec<u8>, Stopped> {
    let mut distances = meter.filled(rink.len(), UNREACHED)?;
    distances[source as usize] = 0;
    let (mut layer, mut next) = (Vec::new(), Vec::new());
    meter.push(&mut layer, source)?;
    while let Some(spot) = layer.pop() {
        meter.positions += 1;
        let distance = (distances[spot as usize] + 1).min(UNREACHED - 1);
        for direction in Direction::ALL {
            for linked in links(spot, direction) {
                meter.tick(1)?;
                if distances[linked as usize] == UNREACHED {
                    distances[linked as usize] = distance;
                    meter.push(&mut next, linked)?;
                }
            }
        }
        if layer.is_empty() {
            std::mem::swap(&mut layer, &mut next);
        }
    }
    meter.release(layer);
    meter.release(next);
    Ok(distances)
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
