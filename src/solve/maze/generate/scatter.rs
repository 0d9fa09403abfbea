//! The random draft that each climb starts from.

use super::draft::{MazeDraft, ThinWall};
use crate::meter::{Meter, Stopped};
use crate::rules::{Cell, Direction, Tile};
use crate::solve::Random;

/// The percentage of the free cells that get barriers: 25, as in the course's own mazes, less some
/// for thin walls and tiles.
pub(crate) fn density(draft: &MazeDraft) -> usize {
    let tiles = draft.request.thing_count() - draft.request.new_players();
    25_usize
        .saturating_sub(50 * (tiles.saturating_sub(1) + draft.request.walls) / draft.room().max(1))
}

/// Adds to an `empty` draft all that its request names, which must have room. No floor is sealed off.
pub(crate) fn scatter<'a>(
    empty: &MazeDraft<'a>,
    random: &mut Random,
    meter: &mut Meter,
) -> Result<MazeDraft<'a>, Stopped> {
    let (request, mut density) = (empty.request, density(empty));
    let reach = (request.lengths().start() / request.players).saturating_mul(2).saturating_add(16);
    loop {
        let (mut draft, inside) = (empty.clone(), empty.inside());
        if request.base.is_none() {
            draft.stage = inside.around(inside.any_cell(random), reach.max(request.thing_count()));
        }
        for cell in inside.cells() {
            meter.tick(1)?;
            if random.chance(density) && draft.is_bare(cell) {
                draft[cell] = Tile::Barrier;
            }
        }
        if furnish(&mut draft, random, meter)? {
            return Ok(draft);
        }
        density = density.saturating_sub(1);
    }
}

/// Fills the floor that is sealed off with barriers, and puts the things and the walls on the rest.
/// False if too little is left, or if the things of the base are parted.
fn furnish(draft: &mut MazeDraft, random: &mut Random, meter: &mut Meter) -> Result<bool, Stopped> {
    let (request, any) = (draft.request, [draft.stage.any_cell(random)]);
    if !draft.is_fixed(any[0]) {
        draft[any[0]] = Tile::Floor;
    }
    let roots = draft.roots(&any).to_vec();
    let (entered, _) = draft.flood(&roots, meter)?;
    for cell in draft.inside().cells() {
        if entered[cell.index(request.cols)].is_none() && !draft.is_fixed(cell) {
            draft[cell] = Tile::Barrier;
        }
    }
    let is_free = |&cell: &Cell| draft[cell] == Tile::Floor && !draft.is_fixed(cell);
    let mut floor: Vec<Cell> = draft.stage.cells().filter(is_free).collect();
    if floor.len() < request.thing_count() || 2 * draft.barriers() > draft.room() {
        return Ok(false);
    }
    random.shuffle(&mut floor);
    for (cell, thing) in floor.into_iter().zip(request.things()) {
        draft[cell] = thing;
        draft.things.push(cell);
    }
    if request.walls > 0 {
        // The flood's own steps form a spanning tree of the floor, so a wall may cross any other step.
        let leads_back =
            |cell: Cell, side| cell != roots[0] && entered[cell.index(request.cols)] == Some(side);
        let is_spare = |&(cell, side): &ThinWall| {
            draft.is_open((cell, side))
                && !leads_back(cell, side)
                && !leads_back(cell.step(side), side.opposite())
        };
        let sides = draft
            .inside()
            .cells()
            .flat_map(|cell| [(cell, Direction::Down), (cell, Direction::Right)]);
        let mut spare: Vec<ThinWall> = sides.filter(is_spare).collect();
        random.shuffle(&mut spare);
        draft.walls = spare.into_iter().take(request.walls).collect();
    }
    Ok(draft.walls.len() == request.walls
        && (request.base.is_none() || !draft.has_sealed_floor(meter)?))
}
