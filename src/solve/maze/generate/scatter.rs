//! A first draft, at random.

use std::collections::BTreeSet;

use super::Request;
use super::draft::{Draft, Wall};
use super::rectangle::Rectangle;
use crate::meter::{Meter, Stopped};
use crate::rules::{Cell, Direction, Tile};
use crate::solve::Random;

/// The share of barriers inside the walls, in percent, as in the course's own mazes. Thin walls and
/// tiles take the place of some.
pub(crate) fn density(request: &Request) -> usize {
    let tiles = request.thing_count() - request.players;
    25_usize.saturating_sub(50 * (tiles - tiles.min(1) + request.walls) / request.inside())
}

/// How many thin walls fit without sealing off any floor.
pub(crate) fn room_for_walls(request: &Request) -> usize {
    (request.rows - 3) * (request.cols - 3)
}

/// A draft with all that the request names, which must have room, and no floor sealed off.
pub(crate) fn scatter(
    request: &Request,
    random: &mut Random,
    meter: &mut Meter,
) -> Result<Draft, Stopped> {
    let mut density = density(request);
    loop {
        let mut draft = barriers(request, density, random, meter)?;
        if furnish(&mut draft, request, random, meter)? {
            return Ok(draft);
        }
        density = density.saturating_sub(1);
    }
}

fn barriers(
    request: &Request,
    density: usize,
    random: &mut Random,
    meter: &mut Meter,
) -> Result<Draft, Stopped> {
    let (rows, cols) = (request.rows, request.cols);
    let inside = Rectangle::inside(rows, cols);
    let reach = (request.lengths().start() / request.players).saturating_mul(2).saturating_add(16);
    let stage = inside.around(inside.any_cell(random), reach.max(request.thing_count()));
    let (tiles, walls) = (vec![Tile::Barrier; rows * cols], BTreeSet::new());
    let mut draft = Draft { rows, cols, tiles, things: Vec::new(), walls, stage };
    for cell in inside.cells() {
        meter.tick(1)?;
        if !random.chance(density) {
            draft[cell] = Tile::Floor;
        }
    }
    Ok(draft)
}

/// Fills in all but one part of the floor, and puts the things and the walls on that. False if it
/// is too small.
fn furnish(
    draft: &mut Draft,
    request: &Request,
    random: &mut Random,
    meter: &mut Meter,
) -> Result<bool, Stopped> {
    let root = draft.stage.any_cell(random);
    draft[root] = Tile::Floor;
    let entered = draft.flood(root, meter)?;
    let filled = draft.tiles.iter_mut().zip(&entered).filter(|(_, side)| side.is_none());
    let barriers = filled.map(|(tile, _)| *tile = Tile::Barrier).count();
    let mut floor: Vec<Cell> =
        draft.stage.cells().filter(|&cell| draft[cell] == Tile::Floor).collect();
    if floor.len() < request.thing_count() || 2 * (draft.tiles.len() - barriers) < request.inside()
    {
        return Ok(false);
    }
    random.shuffle(&mut floor);
    for (cell, thing) in floor.into_iter().zip(request.things()) {
        draft[cell] = thing;
        draft.things.push(cell);
    }
    if request.walls > 0 {
        // The walk's own steps keep the floor in one piece, so a wall may stand across any other.
        let leads_back =
            |cell: Cell, side| cell != root && entered[cell.index(draft.cols)] == Some(side);
        let is_spare = |&(cell, side): &Wall| {
            draft.is_open((cell, side))
                && !leads_back(cell, side)
                && !leads_back(cell.step(side), side.opposite())
        };
        let sides = draft
            .inside()
            .cells()
            .flat_map(|cell| [(cell, Direction::Down), (cell, Direction::Right)]);
        let mut spare: Vec<Wall> = sides.filter(is_spare).collect();
        random.shuffle(&mut spare);
        draft.walls = spare.into_iter().take(request.walls).collect();
    }
    Ok(draft.walls.len() == request.walls)
}
