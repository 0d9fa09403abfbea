//! Where one player can go while the others stand still, by breadth-first floods over the slide table.
//! The maze is unfinished and has no limit on moves.

use super::problem::PlanningProblem;
use super::slide_table::{CellIndex, SlideTable};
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
    let problem = PlanningProblem::new(maze, Objective::alone(player), meter)?;
    let from_start = slides_from_start(&problem, meter)?;
    cells_where(&problem.table, |cell| from_start[cell] != UNREACHED, meter)
}

/// Those of its reachable cells from which `player` cannot reach the goal.
pub(crate) fn traps(maze: &Maze, player: Player, meter: &mut Meter) -> Result<Vec<Cell>, Stopped> {
    let problem = PlanningProblem::new(maze, Objective::alone(player), meter)?;
    let from_start = slides_from_start(&problem, meter)?;
    let to_goal = slides_to_goal(&problem.table, meter)?;
    cells_where(
        &problem.table,
        |cell| from_start[cell] != UNREACHED && to_goal[cell] == UNREACHED,
        meter,
    )
}

fn slides_from_start(problem: &PlanningProblem<1>, meter: &mut Meter) -> Result<Vec<u8>, Stopped> {
    let table = &problem.table;
    flood(table, problem.start.cells[0], meter, |from, direction| {
        (from != table.goal).then(|| table.slide(from, direction, &[]))
    })
}

/// How many slides a lone player needs from each cell; counts above 254 are stored as 254.
pub(crate) fn slides_to_goal(table: &SlideTable, meter: &mut Meter) -> Result<Vec<u8>, Stopped> {
    flood(table, table.goal, meter, |to, direction| {
        let stops = to == table.goal || table.is_walled(to, direction);
        stops.then(|| table.path(to, direction.opposite())).into_iter().flatten()
    })
}

/// How many `links` lead from `source` to each cell, counting no further than a byte holds.
fn flood<Links: IntoIterator<Item = CellIndex>>(
    table: &SlideTable,
    source: CellIndex,
    meter: &mut Meter,
    links: impl Fn(CellIndex, Direction) -> Links,
) -> Result<Vec<u8>, Stopped> {
    let mut distances = meter.filled(table.len(), UNREACHED)?;
    distances[source as usize] = 0;
    let (mut layer, mut next) = (Vec::new(), Vec::new());
    meter.push(&mut layer, source)?;
    while let Some(cell) = layer.pop() {
        meter.positions += 1;
        let distance = (distances[cell as usize] + 1).min(UNREACHED - 1);
        for direction in Direction::ALL {
            for linked in links(cell, direction) {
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
    Ok(distances)
}

fn cells_where(
    table: &SlideTable,
    wanted: impl Fn(usize) -> bool,
    meter: &mut Meter,
) -> Result<Vec<Cell>, Stopped> {
    let mut cells = Vec::new();
    for cell in (0..table.len()).filter(|&cell| wanted(cell)) {
        meter.tick(1)?;
        meter.push(&mut cells, table.cell(cell as CellIndex))?;
    }
    Ok(cells)
}
