//! The mutations of the local search: small random changes to a draft.

use super::draft::{MazeDraft, wall};
use super::judge::Assessment;
use super::scatter::density;
use crate::meter::{Meter, Stopped};
use crate::rules::{Answer, Cell, Direction, Maze, Mode, Slide, Tile, Win};
use crate::solve::Random;

/// How far changes may take the share of barriers from the first draft's, in percent. Any denser,
/// and the floor falls apart into corridors.
const LEEWAY: usize = 4;

/// A draft that differs a little, most likely where the assessment suggests. It may have sealed floor.
pub(crate) fn change<'a>(
    draft: &MazeDraft<'a>,
    assessment: &Assessment,
    random: &mut Random,
    meter: &mut Meter,
) -> Result<MazeDraft<'a>, Stopped> {
    meter.tick(20 + draft.tiles.len() / 8)?;
    let (mut draft, request) = (draft.clone(), draft.request);
    let is_plain = request.is_plain();
    let near = random.pick(&assessment.sore_spots).copied().filter(|_| random.chance(60));
    let area = near.map_or_else(|| draft.stage.clone(), |cell| draft.inside().around(cell, 1));
    let cell = area.any_cell(random);
    if assessment.excess > 0 && is_plain && (request.traps || random.chance(20)) {
        // What is left of a shortest way is a shortest way, so this hits the length exactly.
        let maze = draft.maze(request.rules(), None, meter)?;
        play(&mut draft, maze, &assessment.way[..assessment.excess]);
    } else if assessment.way.is_empty() && !is_plain && random.chance(30) {
        let maze = draft.maze(request.rules(), None, meter)?;
        plant(&mut draft, maze, random);
    } else if !draft.things.is_empty()
        && random.chance(if assessment.has_stuck_player {
            70
        } else if is_plain {
            20
        } else {
            40
        })
    {
        let thing = random.below(draft.things.len());
        let cell = if thing < request.new_players() { draft.stage.any_cell(random) } else { cell };
        move_thing(&mut draft, thing, cell);
    } else if request.walls > 0 && random.chance(50) {
        move_a_wall(&mut draft, cell, random);
    } else {
        change_barriers(&mut draft, cell, random);
    }
    Ok(draft)
}

/// Plays some moves. In turns, it renumbers the players so that the next to move is the first.
fn play(draft: &mut MazeDraft, mut maze: Maze, moves: &[Slide]) {
    for &slide in moves {
        maze.slide(slide);
    }
    let mut cells: Vec<Cell> = maze.players().filter_map(|player| maze.position(player)).collect();
    if maze.rules().mode == Mode::Turns {
        cells.rotate_left(maze.turn().index());
    }
    for (thing, cell) in cells.into_iter().enumerate() {
        move_thing(draft, thing, cell);
    }
}

/// Plays at random, and moves the things that players can enter onto that way, and the goals to where
/// it ends. By chance alone, a maze that has many of them could hardly ever be won.
fn plant(draft: &mut MazeDraft, mut maze: Maze, random: &mut Random) {
    let (request, mut passed, players) =
        (draft.request, Vec::new(), Vec::from_iter(maze.players()));
    for _ in 0..request.lengths().start().saturating_mul(2).min(1000) {
        let any = players[random.below(players.len())];
        let player = if request.mode == Mode::Team { any } else { maze.turn() };
        let slide = Slide { player, direction: Direction::ALL[random.below(4)] };
        let path = maze.path(slide).into_iter().filter(|stride| stride.piece.player().is_some());
        match maze.slide(slide) {
            Some(record) if maze.is_over() => maze.take_back(&record),
            _ => passed.extend(path.map(|stride| stride.to)),
        }
    }
    let mut ends: Vec<Cell> = match request.win {
        Win::Crates => maze.crates(),
        Win::Player(hero) => maze.position(hero).into_iter().collect(),
        _ => players.iter().rev().filter_map(|&player| maze.position(player)).collect(),
    };
    for thing in 0..draft.things.len() {
        let cell = match draft[draft.things[thing]] {
            Tile::Goal => ends.pop(),
            Tile::Gem | Tile::Named(_, [Answer::Ice | Answer::Stop, ..]) => {
                random.pick(&passed).copied()
            }
            _ => None,
        };
        if let Some(cell) = cell.filter(|&cell| draft[cell] == Tile::Floor) {
            move_thing(draft, thing, cell);
        }
    }
}

/// Swaps a thing with what is in a cell. A barrier that would hide a wall is dropped.
fn move_thing(draft: &mut MazeDraft, thing: usize, to: Cell) {
    if draft.is_fixed(to) {
        return;
    }
    let from = draft.things[thing];
    match draft.things.iter().position(|&other| other == to) {
        Some(other) => draft.things.swap(thing, other),
        None => draft.things[thing] = to,
    }
    let tile = std::mem::replace(&mut draft[from], Tile::Floor);
    let displaced = std::mem::replace(&mut draft[to], tile);
    if from != to && (displaced != Tile::Barrier || draft.is_bare(from)) {
        draft[from] = displaced;
    }
}

fn move_a_wall(draft: &mut MazeDraft, cell: Cell, random: &mut Random) {
    let new = wall(cell, Direction::ALL[random.below(4)]);
    let old = draft.walls.iter().nth(random.below(draft.walls.len())).copied();
    if let Some(old) = old.filter(|_| draft.is_open(new))
        && draft.walls.insert(new)
    {
        draft.walls.remove(&old);
    }
}

/// Adds or removes a barrier in a cell, and makes up for it elsewhere if there are too many or few.
fn change_barriers(draft: &mut MazeDraft, cell: Cell, random: &mut Random) {
    let adds = draft.is_bare(cell);
    let is_removable =
        |draft: &MazeDraft, cell| draft[cell] == Tile::Barrier && !draft.is_fixed(cell);
    if !adds && !is_removable(draft, cell) {
        return;
    }
    let (new, old) = if adds { (Tile::Barrier, Tile::Floor) } else { (Tile::Floor, Tile::Barrier) };
    draft[cell] = new;
    let (share, usual) = (100 * draft.barriers() / draft.room(), density(draft));
    let is_off = if adds { share > usual + LEEWAY } else { share + LEEWAY < usual };
    // Tidying leaves few barriers, and it would only undo any that were added for their number.
    if is_off && (adds || !draft.request.tidy) {
        let can_undo =
            |&other: &Cell| if adds { is_removable(draft, other) } else { draft.is_bare(other) };
        let other = (0..32).map(|_| draft.stage.any_cell(random)).find(can_undo);
        draft[other.unwrap_or(cell)] = old;
    }
}
