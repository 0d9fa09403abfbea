//! Mazes with every kind of note, for the tests of every layer.

mod reactions;

use proptest::prelude::*;
use proptest::sample::select;

pub(crate) use reactions::maze_with_reactions;

use super::{Answer, Maze, MazeEdit, Mode, Player, Rules, Slide, Tile, Win};
use crate::rules::samples::{any_direction, any_maze};
use crate::rules::{Cell, Direction};

/// Of a maze at least four cells a side. It may be refused.
pub(crate) fn any_edit() -> impl Strategy<Value = MazeEdit> {
    let cell = || (1..=4i16, 1..=4i16).prop_map(|(row, col)| Cell::new(row, col));
    let player = || (1..=3i64).prop_map(|number| Player::new(number).unwrap());
    let answer = || select(&Answer::ALL[..]);
    let tile = prop_oneof![
        4 => select(&[Tile::Gem, Tile::Gem, Tile::CRATE, Tile::CRATE, Tile::Floor, Tile::Goal][..]),
        3 => answer().prop_map(|answer| Tile::answering([answer; 4])),
        3 => [answer(), answer(), answer(), answer()].prop_map(Tile::answering),
        1 => player().prop_map(Tile::Player),
    ];
    let wins = select(&[Win::Any, Win::All, Win::Crates, Win::Gems][..]);
    let rules = (
        select(&Mode::ALL[..]),
        prop_oneof![wins, player().prop_map(Win::Player)],
        prop::option::of(0..20u32),
    );
    let wall = (cell(), select(&[Direction::Up, Direction::Left][..]), prop::bool::weighted(0.8));
    prop_oneof![
        10 => (cell(), tile).prop_map(|(cell, tile)| MazeEdit::Tile(cell, tile)),
        1 => cell().prop_map(MazeEdit::AddGoal),
        2 => ([cell(), cell()], 0..2u8).prop_map(|(ends, pair)| MazeEdit::Portals(ends, pair)),
        2 => wall.prop_map(|(cell, side, stands)| {
            let other = cell.step(side);
            MazeEdit::Wall(cell, Cell::new(other.row.max(1), other.col.max(1)), stands)
        }),
        2 => rules.prop_map(|(mode, win, within)| MazeEdit::Rules(Rules { mode, win, within }, Vec::new())),
    ]
}

/// A maze with random reactions, and slides to try on it in order.
pub(crate) fn any_game_with_reactions() -> impl Strategy<Value = (Maze, Vec<Slide>)> {
    Just(()).prop_perturb(|(), mut random| {
        let mut below = |limit| random.next_u32() as usize % limit;
        let maze = maze_with_reactions(&mut below);
        let movers: Vec<Player> = maze.players().filter(|&it| maze.may_move(it)).collect();
        let slide =
            |_| Slide { player: movers[below(movers.len())], direction: Direction::ALL[below(4)] };
        (maze, (0..10).map(slide).collect())
    })
}

/// A maze, and slides to try on it in order.
pub(crate) fn any_game() -> impl Strategy<Value = (Maze, Vec<Slide>)> {
    let moves = prop::collection::vec((any::<prop::sample::Index>(), any_direction()), 0..12);
    let edits = prop::collection::vec(any_edit(), 0..14);
    (any_maze(4..=5, 1..=3), edits, moves).prop_map(|(mut maze, edits, moves)| {
        edits.into_iter().for_each(|edit| _ = maze.edit(edit));
        let movers: Vec<Player> = maze.players().filter(|&it| maze.may_move(it)).collect();
        let slides =
            moves.iter().map(|&(who, direction)| Slide { player: *who.get(&movers), direction });
        (maze, slides.collect())
    })
}
