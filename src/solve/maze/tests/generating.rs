use std::collections::HashSet;
use std::ops::RangeInclusive;

use proptest::prelude::*;

use super::oracle;
use crate::meter::Budget;
use crate::rules::samples::seeded;
use crate::rules::{Cell, Maze, Tile};
use crate::solve::Random;
use crate::solve::Unmet;
use crate::solve::maze::{MazeRequest, Objective, generate, solution};

pub(crate) fn request(side: usize, players: usize, slides: RangeInclusive<usize>) -> MazeRequest {
    MazeRequest { rows: side, cols: side, players, slides: Some(slides), ..MazeRequest::default() }
}

fn make(request: &MazeRequest, seed: u64) -> Result<Maze, Unmet> {
    generate(request, &mut Random::new(seed), Budget::default())
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn a_maze_is_what_was_asked_for(
        (rows, cols) in (8..=12_usize, 8..=12_usize),
        players in 1..=3_usize,
        (least, spread) in (1..=9_usize, 0..=2_usize),
        traps: bool,
        seed: u64,
    ) {
        let slides = least..=least + spread;
        let request = MazeRequest { rows, cols, traps, ..request(0, players, slides.clone()) };
        let maze = make(&request, seed).unwrap();
        prop_assert_eq!((maze.rows(), maze.cols(), maze.players().count()), (rows, cols, players));
        let (_, ways) = oracle::shortest_ways(&maze, Objective::of(&maze), 1);
        prop_assert!(slides.contains(&ways[0].len()));
        prop_assert!(traps || maze.players().all(|player| oracle::roam(&maze, player).1.is_empty()));
        let on_wall = |cell: &Cell| cell.row == 1 || cell.col == 1 || !cell.is_within(rows - 1, cols - 1);
        prop_assert!(Cell::all(rows, cols).filter(on_wall).all(|cell| maze.tile(cell) == Tile::Barrier));
    }
}

#[test]
fn a_seed_repeats_under_any_memory_and_other_seeds_differ() {
    let request = request(14, 2, 16..=16);
    let tight = Budget { memory: 1 << 26, ..Budget::default() };
    assert_eq!(generate(&request, &mut Random::new(3), tight), make(&request, 3));
    let walls =
        |seed| make(&request, seed).unwrap().terrain().cells_of(Tile::Barrier).collect::<Vec<_>>();
    assert_eq!((0..10).map(walls).collect::<HashSet<_>>().len(), 10);
}

#[test]
fn long_solutions_and_large_mazes_are_reached() {
    for (side, players, slides) in [(15, 1, 25), (15, 9, 30), (120, 4, 20)] {
        let maze = make(&request(side, players, slides..=slides), 1).unwrap();
        let way = solution(&maze, Objective::of(&maze), Budget::default()).unwrap();
        assert_eq!(way.map(|way| way.len()), Some(slides));
    }
}

#[test]
fn an_impossible_request_names_the_nearest() {
    let nearest = |phrase: &str| Err(Unmet::Nearest(phrase.into()));
    assert_eq!(make(&request(4, 1, 50..=usize::MAX), 1), nearest("a maze of 2 slides"));
    assert_eq!(
        make(&request(4, 4, 1..=9), 1),
        nearest("a maze with no room for 5 pieces inside its walls")
    );
}
