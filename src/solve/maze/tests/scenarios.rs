//! Random mazes for the solvers to be held against the oracle.

use proptest::prelude::*;

use super::oracle;
use crate::rules::samples::maze_with_reactions;
use crate::rules::{
    Answer, Cell, Direction, Maze, MazeBuilder, Mode, Player, Rules, Slide, Symbols, Tile, Win,
};
use crate::solve::Random;
use crate::solve::maze::Objective;

/// What a random maze may have.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Ingredients {
    /// These mazes are mostly the planner's.
    Walls,
    Tiles,
    Reactions,
}

/// Unfinished mazes with any rules, at any turn, with few enough positions for the oracle. Each
/// comes with one of its players.
pub(crate) fn any_scenario(
    ingredients: Ingredients,
    most_positions: usize,
) -> impl Strategy<Value = (Maze, Player)> {
    any::<u64>().no_shrink().prop_map(move |seed| {
        let random = &mut Random::new(seed);
        let is_fit = |maze: &Maze| {
            let endless = maze.clone().with_rules(Rules { within: None, ..maze.rules() }).unwrap();
            let is_small = |mode| {
                oracle::closure(&endless, Objective { mode, winner: None }, most_positions)
                    .is_some()
            };
            !maze.is_over() && is_small(Mode::Team) && is_small(Mode::Together)
        };
        let make = || {
            let mut maze = match ingredients {
                Ingredients::Reactions => maze_with_reactions(&mut |limit| random.below(limit)),
                _ => scatter(ingredients == Ingredients::Tiles, random),
            };
            // A game under way may have lost pieces, which a new maze never has.
            for _ in 0..random.below(4) {
                let direction = *random.pick(&Direction::ALL).unwrap();
                maze.slide(Slide { player: maze.turn(), direction });
            }
            maze
        };
        let maze = std::iter::repeat_with(make).find(is_fit).unwrap();
        let players: Vec<Player> = maze.players().collect();
        let [turn, hero] = [(); 2].map(|()| *random.pick(&players).unwrap());
        (maze.clone().with_turn(turn).unwrap_or(maze), hero)
    })
}

pub(crate) fn scatter(has_tiles: bool, random: &mut Random) -> Maze {
    let (rows, cols) = (3 + random.below(4), 4 + random.below(4));
    let mut cells: Vec<Cell> = Cell::all(rows, cols).collect();
    let mut players: Vec<Player> = Player::all().collect();
    random.shuffle(&mut cells);
    random.shuffle(&mut players);
    players.truncate(1 + random.below(3));
    let hero = Win::Player(players[0]);
    let wins = [Win::Any, hero, Win::All, Win::Crates, Win::Gems];
    let win = wins[random.below(if has_tiles { 5 } else { 3 })];
    let mut tiles = vec![Tile::Goal; if has_tiles { 1 + random.below(5) / 3 } else { 1 }];
    tiles.extend(vec![Tile::Barrier; random.below(cells.len() / 4)]);
    let mut pieces: Vec<Tile> = players.into_iter().map(Tile::Player).collect();
    if has_tiles {
        tiles.extend(vec![Tile::Portal(0); 2 * random.below(2)]);
        tiles.extend(vec![
            Tile::Gem;
            random.below(2) * random.below(5) + usize::from(win == Win::Gems)
        ]);
        for _ in 0..random.below(5) {
            let answers = [(); 4].map(|()| *random.pick(&Answer::ALL).unwrap());
            tiles.push(Tile::answering(if random.chance(50) { [answers[0]; 4] } else { answers }));
        }
        pieces.extend(vec![
            Tile::CRATE;
            random.below(2) * random.below(2) + 2 * usize::from(win == Win::Crates)
        ]);
    }
    let mut builder = MazeBuilder::new(rows, cols).unwrap();
    for (&cell, &tile) in cells.iter().zip(&tiles) {
        builder.add(cell, tile).unwrap();
    }
    // A piece may start on a goal or a tile.
    let may_hold =
        |&(at, _): &(usize, &Cell)| !matches!(tiles.get(at), Some(Tile::Barrier | Tile::Gem));
    let mut places: Vec<Cell> =
        cells.iter().enumerate().filter(may_hold).map(|(_, &cell)| cell).collect();
    random.shuffle(&mut places);
    for (cell, piece) in places.into_iter().zip(pieces) {
        builder.add(cell, piece).unwrap();
    }
    for _ in 0..random.below(2) * random.below(9) {
        let (cell, side) = (*random.pick(&cells).unwrap(), *random.pick(&Direction::ALL).unwrap());
        if cell.step(side).is_within(rows, cols) {
            builder.add_wall(cell, side);
        }
    }
    let within = random.chance(25).then(|| 1 + random.below(8) as u32);
    let rules = Rules { mode: *random.pick(&Mode::ALL).unwrap(), win, within };
    builder.finish(rules, Symbols::default()).unwrap()
}
