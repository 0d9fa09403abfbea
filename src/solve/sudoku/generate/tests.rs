use std::collections::BTreeSet;
use std::ops::{ControlFlow, RangeInclusive};

use proptest::prelude::*;

use super::swap::Swap;
use super::*;
use crate::meter::{Progress, Stopped};
use crate::rules::samples::{any_clued_sudoku, seeded};
use crate::rules::{Cell, Shape, Square};
use crate::solve::sudoku::reasoning::{Pencil, UnitMap};
use crate::solve::sudoku::{Difficulty, count_solutions, difficulty, solution, steps};

fn request(shape: Option<Shape>, signs: Signs) -> GridRequest {
    GridRequest::new(shape.unwrap(), signs)
}

fn make(request: &GridRequest, seed: u64) -> Result<Sudoku, Unmet> {
    generate(request, &mut Random::new(seed), Budget::default())
}

fn is_unique(sudoku: &Sudoku) -> bool {
    count_solutions(sudoku, Some(2), Budget::default()) == Ok(1)
}

fn is_valid(shape: Shape, grid: &[u8]) -> bool {
    let mut full = Sudoku::blank(shape);
    shape.cells().zip(grid).for_each(|(cell, &value)| full.set_square(cell, Square::Given(value)));
    full.is_over()
}

/// Checks a generated puzzle by the exact search and the written-out steps.
fn assert_met(request: &GridRequest, seed: u64) {
    let puzzle = make(request, seed).unwrap_or_else(|unmet| panic!("{request:?}: {unmet:?}"));
    let shape = puzzle.shape();
    let is_unique_after = |change: &dyn Fn(&mut Sudoku)| {
        let mut changed = puzzle.clone();
        change(&mut changed);
        is_unique(&changed)
    };
    assert!(shape == request.shape() && is_unique(&puzzle), "{request:?}");

    let givens: Vec<Cell> = shape.cells().filter(|&cell| puzzle.value(cell).is_some()).collect();
    let is_spare = |&cell: &Cell| is_unique_after(&|rest| rest.set_square(cell, Square::Empty));
    match &request.givens {
        Some(range) => assert!(range.contains(&givens.len()), "{request:?}"),
        None => assert!(!givens.iter().any(is_spare), "{request:?}"),
    }
    for (a, b) in shape.neighbour_pairs() {
        let has_sign = puzzle.sign(a, b).is_some();
        let is_right = match request.signs {
            Signs::All => has_sign,
            Signs::Boxes => has_sign == shape.share_a_box(a, b),
            Signs::Few => !has_sign || !is_unique_after(&|rest| rest.set_sign(a, b, None)),
            Signs::None => !has_sign,
        };
        assert!(is_right, "{request:?} between {a} and {b}");
    }
    if request.difficulty.is_some() {
        let steps = steps(&puzzle, Budget::default()).unwrap().unwrap();
        assert_eq!(steps.iter().map(|step| step.technique.grade()).max(), request.difficulty);
    }
}

#[test]
fn every_grade_is_reached_with_every_kind_of_signs() {
    let sudokus = Signs::ALL.map(|signs| request(Shape::sudoku(9), signs));
    let futoshikis = [4, 7].map(|size| request(Shape::futoshiki(size), Signs::Few));
    for base in sudokus.into_iter().chain(futoshikis) {
        for grade in Difficulty::ALL {
            assert_met(&GridRequest { difficulty: Some(grade), ..base.clone() }, 1);
        }
    }
}

#[test]
fn a_number_of_givens_is_kept_at_both_extremes() {
    let cases: [(Signs, RangeInclusive<usize>, Option<Difficulty>); 7] = [
        (Signs::All, 0..=0, None),
        (Signs::Boxes, 0..=0, Some(Difficulty::Easy)),
        (Signs::Boxes, 5..=8, Some(Difficulty::Expert)),
        (Signs::Few, 20..=20, Some(Difficulty::Medium)),
        (Signs::None, 22..=22, None),
        (Signs::None, 40..=45, Some(Difficulty::Hard)),
        (Signs::None, 81..=usize::MAX, None),
    ];
    for (signs, givens, difficulty) in cases {
        assert_met(
            &GridRequest { givens: Some(givens), difficulty, ..request(Shape::sudoku(9), signs) },
            2,
        );
    }
}

#[test]
fn a_large_grid_needs_no_givens() {
    let puzzle = make(&request(Shape::sudoku(16), Signs::All), 1).unwrap();
    assert!(puzzle.squares().iter().all(|&square| square == Square::Empty) && is_unique(&puzzle));
}

#[test]
fn a_harder_puzzle_needs_its_techniques_more_than_once() {
    for (signs, grade, seed) in [
        (Signs::All, Difficulty::Hard, 1),
        (Signs::None, Difficulty::Medium, 2),
        (Signs::Few, Difficulty::Medium, 3),
    ] {
        let puzzle = make(
            &GridRequest { difficulty: Some(grade), ..request(Shape::sudoku(9), signs) },
            seed,
        );
        let steps = steps(&puzzle.unwrap(), Budget::default()).unwrap().unwrap();
        assert!(steps.iter().filter(|step| step.technique.grade() == grade).count() >= 2);
    }
}

#[test]
fn an_easy_puzzle_has_several_cells_open_at_every_point() {
    for signs in Signs::ALL {
        let easy =
            GridRequest { difficulty: Some(Difficulty::Easy), ..request(Shape::sudoku(9), signs) };
        let puzzle = make(&easy, 4).unwrap();
        let rounds = Pencil::new(&UnitMap::of(&puzzle), &puzzle).rounds(Difficulty::Easy);
        assert!(rounds.len() > 3 && rounds.iter().all(|round| round.open >= round.empty.min(4)));
    }
}

#[test]
fn cages_are_connected_and_cover_the_grid() {
    for (size, grade) in [(4, Difficulty::Easy), (6, Difficulty::Expert), (9, Difficulty::Medium)] {
        let killer = GridRequest {
            cages: true,
            difficulty: Some(grade),
            ..request(Shape::sudoku(size), Signs::None)
        };
        let puzzle = make(&killer, 1).unwrap();
        assert_eq!(difficulty(&puzzle, Budget::default()), Ok(Ok(grade)));
        let mut caged = Vec::new();
        for cells in puzzle.clues().iter().map(|clue| clue.cells()) {
            let mut reached = vec![cells[0]];
            let touches = |reached: &[Cell], cell: Cell| {
                reached.iter().any(|other| other.direction_to(cell).is_some())
            };
            while let Some(&next) =
                cells.iter().find(|cell| !reached.contains(cell) && touches(&reached, **cell))
            {
                reached.push(next);
            }
            caged.extend(reached);
        }
        caged.sort_unstable();
        assert!(caged.into_iter().eq(puzzle.shape().cells()));
    }
}

#[test]
fn a_request_that_cannot_be_met_names_the_nearest() {
    let nearest = |phrase: &str| Err(Unmet::Nearest(phrase.to_owned()));
    let tiny = request(Shape::futoshiki(2), Signs::None);
    let hard = GridRequest { difficulty: Some(Difficulty::Hard), ..tiny.clone() };
    assert_eq!(make(&hard, 0), nearest("an easy puzzle with 1 given"));
    let bare = GridRequest { givens: Some(0..=0), ..request(Shape::sudoku(4), Signs::None) };
    assert_eq!(make(&bare, 0), nearest("an easy puzzle with 4 givens"));
    assert_eq!(
        make(&GridRequest { givens: Some(5..=9), ..tiny }, 0),
        nearest("an easy puzzle with 4 givens")
    );
}

#[test]
fn a_seed_repeats_and_others_differ_beyond_relabelling() {
    let classic = request(Shape::sudoku(9), Signs::None);
    assert_eq!(make(&classic, 3), make(&classic, 3));
    // Relabelling values, or reordering lines, keeps the number of 2×2 Latin squares in a grid.
    let small_squares = |seed| {
        let grid = solution(&make(&classic, seed).unwrap(), Budget::default()).unwrap().unwrap();
        let corners = (0..81).flat_map(|a| (0..a).map(move |b| (a, b)));
        let is_crossed = |a: usize, b: usize| grid[a - a % 9 + b % 9] == grid[b - b % 9 + a % 9];
        corners.filter(|&(a, b)| grid[a] == grid[b] && is_crossed(a, b)).count()
    };
    assert!((0..12).map(small_squares).collect::<BTreeSet<_>>().len() >= 5);
}

#[test]
fn cancelling_reports_the_generators_own_progress() {
    let watch = |progress| match progress {
        Progress::Generating { percent: 0 } => ControlFlow::Continue(()),
        _ => ControlFlow::Break(()),
    };
    let endless = request(Shape::sudoku(4), Signs::None);
    let endless = GridRequest { difficulty: Some(Difficulty::Expert), ..endless };
    let stopped =
        generate(&endless, &mut Random::new(0), Budget { watch: &watch, ..Budget::default() });
    let progress = Progress::Generating { percent: 1 };
    assert_eq!(stopped, Err(Unmet::Stopped(Stopped::Cancelled(progress))));
}

#[test]
fn random_grids_and_swaps_keep_the_rules_in_every_shape() {
    let random = &mut Random::new(0);
    for shape in
        Shape::SIZES.flat_map(|size| [Shape::sudoku(size), Shape::futoshiki(size)]).flatten()
    {
        let (map, mut grid) =
            (UnitMap::of(&crate::rules::Sudoku::blank(shape)), random_grid(shape, random));
        assert!(is_valid(shape, &grid), "{shape:?}");
        for cell in 0..grid.len() {
            if let Some(mut swap) = Swap::around(cell, &grid, &map, random) {
                swap.apply(&mut grid);
            }
        }
        assert!(is_valid(shape, &grid), "{shape:?}");
    }
}

#[test]
fn every_small_grid_comes_up() {
    let random = &mut Random::new(0);
    for (shape, all) in [(Shape::sudoku(4), 288), (Shape::futoshiki(4), 576)] {
        let grids: BTreeSet<_> = (0..10_000).map(|_| random_grid(shape.unwrap(), random)).collect();
        assert_eq!(grids.len(), all);
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn ungraded_requests_are_met(
        size in 2..=8_usize,
        shape in prop::sample::select([Shape::sudoku, Shape::futoshiki].to_vec()),
        signs in prop::sample::select(&Signs::ALL[..]),
        percent in prop::option::of(50..=100_usize),
        seed: u64,
    ) {
        let base = request(shape(size), signs);
        prop_assume!(signs != Signs::Boxes || base.shape().boxes().is_some());
        let givens = percent.map(|percent| percent * size * size / 100).map(|count| count..=count);
        assert_met(&GridRequest { givens, ..base }, seed);
    }

    #[test]
    fn a_setters_board_is_kept_and_made_unique(
        (board, _) in any_clued_sudoku(3..=6),
        signs in prop::sample::select(&[Signs::None, Signs::Few][..]),
        symmetry in prop::sample::select(&Symmetry::ALL[..]),
        cages: bool,
        seed: u64,
    ) {
        let base = request(Some(board.shape()), signs);
        let puzzle = make(&GridRequest { board: board.clone(), symmetry, cages, ..base }, seed).unwrap();
        prop_assert!(is_unique(&puzzle) && puzzle.clues().starts_with(board.clues()));
        for cell in board.shape().cells() {
            prop_assert!(board.value(cell).is_none() || board.value(cell) == puzzle.value(cell));
            let is_given = |cell| puzzle.value(cell).is_some();
            prop_assert!(symmetry.orbit(cell, board.size()).all(|other| is_given(other) == is_given(cell)));
        }
    }
}
