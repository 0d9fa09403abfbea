use proptest::prelude::*;
use proptest::sample::Index;

use super::oracle;
use crate::rules::samples::{any_maze, maze, seeded};
use crate::rules::{Cell, Direction, Maze, Player, Slide, Tile};
use crate::solve::Budget;
use crate::solve::maze::{
    Mode, count_solutions, forced_win, reachable, solution, solutions, traps,
};

/// Mazes small enough for the oracle, at any turn, each with one of its players.
fn small_maze() -> impl Strategy<Value = (Maze, Player)> {
    let mazes = prop_oneof![
        4 => any_maze(2..=10, 1..=2),
        4 => any_maze(3..=5, 3..=3),
        1 => any_maze(3..=3, 4..=5),
        1 => any_maze(4..=4, 4..=4),
    ];
    (mazes, any::<Index>(), any::<Index>()).prop_map(|(maze, turn, hero)| {
        let players: Vec<Player> = maze.players().collect();
        (maze.with_turn(*turn.get(&players)).unwrap(), *hero.get(&players))
    })
}

fn modes(hero: Player) -> [Mode; 4] {
    [Mode::Alone(hero), Mode::Turns(None), Mode::Turns(Some(hero)), Mode::Team(hero)]
}

/// Whether the mode allows every move of `way`, and the last one wins.
fn wins(maze: &Maze, mode: Mode, way: &[Slide]) -> bool {
    let play = |maze: Maze, slide| {
        oracle::successors(&maze, mode).into_iter().find(|next| next.0 == slide).map(|next| next.1)
    };
    way.iter().copied().try_fold(maze.clone(), play).is_some_and(|end| oracle::is_won(&end, mode))
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn shortest_ways_match_brute_force((maze, hero) in small_maze()) {
        let budget = Budget::default();
        for mode in modes(hero) {
            let (count, first) = oracle::shortest_ways(&maze, mode, 6);
            prop_assert_eq!(count_solutions(&maze, mode, None, budget), Ok(count), "{:?}", mode);
            prop_assert_eq!(count_solutions(&maze, mode, Some(3), budget), Ok(count.min(3)));
            prop_assert_eq!(&solutions(&maze, mode, Some(6), budget).unwrap(), &first);
            let way = solution(&maze, mode, budget).unwrap();
            prop_assert_eq!(way.as_ref().map(Vec::len), first.first().map(Vec::len));
            prop_assert!(way.is_none_or(|way| wins(&maze, mode, &way)));
            if count < 500 {
                let all = solutions(&maze, mode, None, budget).unwrap();
                prop_assert_eq!(all.len() as u64, count);
                prop_assert!(all.is_sorted_by(|a, b| a < b));
                prop_assert!(all.iter().all(|way| wins(&maze, mode, way)));
            }
        }
    }

    #[test]
    fn forced_wins_match_brute_force((maze, hero) in small_maze(), within in 0..12_u64) {
        let turns = oracle::forced_win(&maze, hero);
        let edge = turns.unwrap_or(1);
        for within in [within, edge - 1, edge, u64::MAX] {
            let found = forced_win(&maze, hero, within, Budget::default());
            prop_assert_eq!(found, Ok(turns.filter(|&turns| turns <= within)));
        }
    }

    #[test]
    fn reachable_cells_and_traps_match_brute_force((maze, hero) in small_maze()) {
        let (resting, trapped) = oracle::roam(&maze, hero);
        prop_assert_eq!(reachable(&maze, hero, Budget::default()), Ok(resting));
        prop_assert_eq!(traps(&maze, hero, Budget::default()), Ok(trapped));
    }
}

/// The plans leave out player 7, who can only ever make way by winning.
#[test]
fn a_helper_who_is_always_in_the_way_is_proven_to_be() {
    let maze = maze("1-7-g xxxxx 2---x -x--3");
    for mode in [Mode::Turns(Some(Player::FIRST)), Mode::Team(Player::FIRST)] {
        assert_eq!(solution(&maze, mode, Budget::default()), Ok(None));
    }
}

#[test]
fn a_finished_maze_has_only_the_empty_solution() {
    let budget = Budget::default();
    let [first, second] = [1, 2].map(|number| Player::new(number).unwrap());
    let mut won = maze("1g-2");
    won.slide(Slide { player: first, direction: Direction::Right });
    for finished in [&won, &maze("-1-2")] {
        for mode in modes(second) {
            assert_eq!(solutions(finished, mode, None, budget), Ok(vec![vec![]]));
            assert_eq!(count_solutions(finished, mode, None, budget), Ok(1));
            assert_eq!(count_solutions(finished, mode, Some(0), budget), Ok(0));
        }
        assert_eq!(forced_win(finished, second, 9, budget), Ok(None));
        assert_eq!(reachable(finished, first, budget), Ok(vec![Cell::new(1, 2)]));
        assert_eq!(traps(finished, second, budget), Ok(vec![Cell::new(1, 4)]));
    }
    assert_eq!(forced_win(&won, first, 0, budget), Ok(Some(0)));
    assert_eq!(traps(&won, first, budget), Ok(vec![]));
}

#[test]
fn runs_of_hundreds_of_cells_end_in_the_right_place() {
    for gap in [253, 254, 255, 509, 510, 700] {
        let floor = "-".repeat(gap);
        let maze = maze(&format!("1{floor}g{floor}2 x{floor}-{floor}-"));
        for hero in maze.players() {
            let mode = Mode::Team(hero);
            let ways = oracle::shortest_ways(&maze, mode, 9).1;
            assert_eq!(solutions(&maze, mode, None, Budget::default()), Ok(ways));
            assert_eq!(reachable(&maze, hero, Budget::default()), Ok(oracle::roam(&maze, hero).0));
        }
    }
}

#[test]
fn a_winding_way_is_followed_to_its_end() {
    let (rows, cols) = (601, 200);
    let tile = |Cell { row, col }| match (row, col) {
        (1, 1) => Tile::Player(Player::FIRST),
        (601, 100) => Tile::Goal,
        _ if row % 2 == 1 || col == if row % 4 == 2 { 200 } else { 1 } => Tile::Floor,
        _ => Tile::Barrier,
    };
    let snake = Maze::new(rows, cols, Cell::all(rows, cols).map(tile)).unwrap();
    let way = solution(&snake, Mode::Turns(None), Budget::default()).unwrap().unwrap();
    assert_eq!(way.len(), 601);
    assert_eq!(forced_win(&snake, Player::FIRST, u64::MAX, Budget::default()), Ok(Some(601)));
}
