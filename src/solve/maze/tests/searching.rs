use proptest::prelude::*;
use proptest::sample::Index;

use super::oracle;
use super::scenarios::Ingredients::{Reactions, Tiles, Walls};
use super::scenarios::any_scenario;
use crate::meter::{Budget, Meter, Task};
use crate::rules::samples::{any_game_with_reactions, any_maze, maze, seeded};
use crate::rules::{Cell, Direction, Maze, Mode, Player, Rules, Slide, Tile, Win};
use crate::solve::maze::solutions::{Solutions, SolutionsWanted};
use crate::solve::maze::{
    Condition, Objective, count_solutions, forced_win, general, reachable, solution,
    solution_until, solutions, traps,
};

/// Mazes small enough for the oracle, at any turn, each with one of its players.
fn small_maze() -> impl Strategy<Value = (Maze, Player)> {
    let mazes = prop_oneof![
        4 => any_maze(2..=10, 1..=2),
        4 => any_maze(3..=5, 3..=3),
        1 => any_maze(3..=3, 4..=5),
    ];
    let course = (mazes, any::<Index>(), any::<Index>()).prop_map(|(maze, turn, hero)| {
        let players: Vec<Player> = maze.players().collect();
        (maze.with_turn(*turn.get(&players)).unwrap(), *hero.get(&players))
    });
    prop_oneof![1 => course, 1 => any_scenario(Walls, 600), 2 => any_scenario(Tiles, 600), 2 => any_scenario(Reactions, 400)]
}

fn objectives(hero: Player) -> impl Iterator<Item = Objective> {
    Mode::ALL
        .into_iter()
        .flat_map(move |mode| [None, Some(hero)].map(|winner| Objective { mode, winner }))
}

/// The maze after `way`, if the objective allows every move of it.
fn after(maze: &Maze, objective: Objective, way: &[Slide]) -> Option<Maze> {
    way.iter().try_fold(maze.clone(), |maze, &slide| {
        let mut successors = oracle::successors(&maze, objective).into_iter();
        successors.find(|next| next.0 == slide).map(|next| next.1)
    })
}

fn wins(maze: &Maze, objective: Objective, way: &[Slide]) -> bool {
    after(maze, objective, way).is_some_and(|end| oracle::is_won(&end, objective))
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn shortest_ways_match_brute_force((maze, hero) in small_maze()) {
        let budget = Budget::default();
        for objective in objectives(hero) {
            let (count, first) = oracle::shortest_ways(&maze, objective, 6);
            prop_assert_eq!(count_solutions(&maze, objective, None, budget), Ok(count), "{:?}", objective);
            prop_assert_eq!(count_solutions(&maze, objective, Some(3), budget), Ok(count.min(3)));
            prop_assert_eq!(&solutions(&maze, objective, Some(6), budget).unwrap(), &first);
            let way = solution(&maze, objective, budget).unwrap();
            prop_assert_eq!(way.as_ref().map(Vec::len), first.first().map(Vec::len));
            prop_assert!(way.is_none_or(|way| wins(&maze, objective, &way)));
            if count < 500 {
                let all = solutions(&maze, objective, None, budget).unwrap();
                prop_assert_eq!(all.len() as u64, count);
                prop_assert!(all.is_sorted_by(|a, b| a < b));
                prop_assert!(all.iter().all(|way| wins(&maze, objective, way)));
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn reachable_cells_and_traps_match_brute_force((maze, hero) in small_maze()) {
        let (resting, trapped) = oracle::roam(&maze, hero);
        prop_assert_eq!(reachable(&maze, hero, Budget::default()), Ok(resting));
        prop_assert_eq!(traps(&maze, hero, Budget::default()), Ok(trapped));
    }

    #[test]
    fn conditions_are_kept_to((maze, hero) in prop_oneof![any_scenario(Tiles, 400), any_scenario(Reactions, 400)], row in 1..4_i16, col in 1..5_i16, has_until: bool) {
        let objective = Objective::of(&maze);
        let is_there = |maze: &Maze| maze.position(hero).unwrap().col == col && maze.gems().len() < 2;
        let is_barred = |maze: &Maze| maze.position(maze.lowest_player()).unwrap().row == row;
        let is_end = |maze: &Maze| if has_until { is_there(maze) } else { maze.winner().is_some() };
        let (until, avoid) = (&mut |maze: &Maze| Ok(is_there(maze)), &mut |maze: &Maze| Ok(is_barred(maze)));
        let until = has_until.then_some::<Condition<()>>(until);
        let way = solution_until(&maze, objective, until, Some(avoid), Budget::default()).unwrap().unwrap();
        let first = oracle::shortest_ways_until(&maze, objective, 1, is_end, is_barred).1.pop();
        let first = if is_end(&maze) { Some(vec![]) } else { first };
        prop_assert_eq!(way.as_ref().map(Vec::len), first.map(|first| first.len()));
        let stops = way.iter().flat_map(|way| (1..=way.len()).map(|moves| after(&maze, objective, &way[..moves]).unwrap()));
        let stops: Vec<Maze> = stops.collect();
        prop_assert!(!stops.iter().any(is_barred) && stops.last().is_none_or(is_end));
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    /// These are too large for the oracle, and large enough for all of the planner to come into play.
    #[test]
    fn the_two_solvers_agree_on_teams(maze in any_maze(9..=10, 3..=4), has_hero: bool, is_ice: bool) {
        let hero = maze.lowest_player();
        let win = if is_ice { Win::Player(hero) } else { Win::Any };
        let rules = Rules { mode: Mode::Team, win, within: Some(11) };
        let maze = maze.with_rules(rules).unwrap();
        let objective = Objective { mode: Mode::Team, winner: has_hero.then_some(hero) };
        let mut found = Solutions::new(SolutionsWanted::Count(u64::MAX));
        general::search(&maze, objective, &mut found, &mut Meter::new(Budget::default(), Task::Maze)).unwrap();
        prop_assert_eq!(count_solutions(&maze, objective, None, Budget::default()), Ok(found.count));
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    /// The maze's own objective only, so that many more sets of rules can be tried.
    #[test]
    fn any_reactions_are_solved_shortest((maze, _) in any_game_with_reactions()) {
        let (objective, budget) = (Objective::of(&maze), Budget::default());
        if !maze.is_over() && oracle::closure(&maze, objective, 1500).is_some() {
            let (count, first) = oracle::shortest_ways(&maze, objective, 1);
            let way = solution(&maze, objective, budget).unwrap();
            prop_assert_eq!(way.as_ref().map(Vec::len), first.first().map(Vec::len), "{}", maze.canonical());
            prop_assert!(way.is_none_or(|way| wins(&maze, objective, &way)));
            prop_assert_eq!(count_solutions(&maze, objective, None, budget), Ok(count));
        }
    }
}

#[test]
fn a_condition_that_fails_ends_the_search_with_its_error() {
    let (maze, mut asked) = (Maze::blank(5, 5).unwrap(), 0);
    let until: Condition<_> = &mut |_| {
        asked += 1;
        if asked == 3 { Err("third") } else { Ok(false) }
    };
    let found = solution_until(&maze, Objective::of(&maze), Some(until), None, Budget::default());
    assert_eq!((found, asked), (Ok(Err("third")), 3));
}

/// The plans leave out player 7, who can only ever make way by winning.
#[test]
fn a_helper_who_is_always_in_the_way_is_proven_to_be() {
    let maze = maze("1-7-g xxxxx 2---x -x--3");
    for mode in [Mode::Turns, Mode::Team] {
        let objective = Objective { mode, winner: Some(Player::FIRST) };
        assert_eq!(solution(&maze, objective, Budget::default()), Ok(None));
    }
}

#[test]
fn a_finished_maze_has_only_the_empty_solution() {
    let budget = Budget::default();
    let [first, second] = [1, 2].map(|number| Player::new(number).unwrap());
    let mut won = maze("1g-2");
    won.slide(Slide { player: first, direction: Direction::Right });
    for finished in [&won, &maze("-1-2")] {
        for objective in objectives(second) {
            assert_eq!(solutions(finished, objective, None, budget), Ok(vec![vec![]]));
            assert_eq!(count_solutions(finished, objective, None, budget), Ok(1));
            assert_eq!(count_solutions(finished, objective, Some(0), budget), Ok(0));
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
            let objective = Objective { mode: Mode::Team, winner: Some(hero) };
            let ways = oracle::shortest_ways(&maze, objective, 9).1;
            assert_eq!(solutions(&maze, objective, None, Budget::default()), Ok(ways));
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
    let way = solution(&snake, Objective::of(&snake), Budget::default()).unwrap().unwrap();
    assert_eq!(way.len(), 601);
    assert_eq!(forced_win(&snake, Player::FIRST, u32::MAX, Budget::default()), Ok(Some(601)));
}

#[test]
fn exact_bounds_lead_a_lone_player_straight_to_the_win() {
    let (rows, cols) = (8, 300);
    let tile = |Cell { row, col }| match (row, col) {
        (1, 1) => Tile::Player(Player::FIRST),
        (8, 300) => Tile::Goal,
        (1, 290) | (8, 10) => Tile::Gem,
        _ => Tile::STOP,
    };
    let maze = Maze::new(rows, cols, Cell::all(rows, cols).map(tile)).unwrap();
    let (mut found, mut meter) =
        (Solutions::new(SolutionsWanted::Any), Meter::new(Budget::default(), Task::Maze));
    general::search(&maze, Objective::of(&maze), &mut found, &mut meter).unwrap();
    assert_eq!(found.length, oracle::shortest_ways(&maze, Objective::of(&maze), 1).1[0].len());
    assert!(meter.positions < 4 * found.length as u64, "{}", meter.positions);
}
