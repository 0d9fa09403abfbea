use std::ops::ControlFlow;

use proptest::prelude::*;

use super::inference::Reason;
use super::*;
use crate::rules::samples::{any_clue, any_clued_sudoku, any_sudoku, clue, seeded};
use crate::rules::{Cell, Shape, Square};
use crate::solve::Random;
use crate::solve::sudoku::{GridRequest, Signs, count_solutions, generate, solution, solutions};

fn count_to_two(sudoku: &Sudoku) -> u64 {
    count_solutions(sudoku, Some(2), Budget::default()).unwrap()
}

fn some_solution_has(sudoku: &Sudoku, cell: Cell, value: u8) -> bool {
    let mut supposed = sudoku.clone();
    supposed.set_square(cell, Square::Placed(value));
    count_to_two(&supposed) > 0
}

/// Whether a single can be seen from the board and the values that were said to be ruled out.
fn is_plain(board: &Sudoku, removed: &[(Cell, u8)], step: &Inference) -> bool {
    let Some((cell, value)) = step.placed else { return true };
    let open =
        |cell| board.candidates(cell).filter(move |&value| !removed.contains(&(cell, value)));
    let is_only_place = |unit: Vec<Cell>| {
        unit.into_iter().filter(|&other| open(other).any(|v| v == value)).eq([cell])
    };
    let shape = board.shape();
    match step.technique {
        Technique::NakedSingle => open(cell).eq([value]),
        Technique::HiddenSingle => {
            is_only_place(shape.row_of(cell).collect())
                || is_only_place(shape.column_of(cell).collect())
                || is_only_place(shape.box_around(cell).collect())
        }
        _ => true,
    }
}

/// Plays steps, checking each against the exact search.
fn play_checked(board: &mut Sudoku, steps: &[Inference]) {
    let mut removed = Vec::new();
    for step in steps {
        assert!(is_plain(board, &removed, step), "a step is missing before: {step}");
        removed.extend(&step.removed);
        assert!(step.placed.is_some() == step.removed.is_empty(), "{step:?}");
        assert!(step.to_string().ends_with('.'));
        if let Reason::Check { check, open } = &step.reason {
            let lost: Vec<Set> = step.cells.iter().map(|&cell| step.removed_from(cell)).collect();
            assert!(check.rules_out(open, &lost), "a step is missing before: {step}");
            assert!(step.to_string().contains(&step.clues()[0].name()[1..]), "no clue in: {step}");
        }
        for &(cell, value) in &step.removed {
            // What a clue would refuse in play is told all the same, to name the clue.
            let is_news = board.has_clues() || board.candidates(cell).any(|open| open == value);
            assert!(is_news, "no news: {step}");
            assert!(!some_solution_has(board, cell, value), "unsound: {step}");
        }
        if let Some((cell, value)) = step.placed {
            let possible = board.candidates(cell).filter(|&v| some_solution_has(board, cell, v));
            let possible: Vec<u8> = possible.collect();
            assert!(possible.contains(&value), "wrong: {step}");
            assert_eq!(possible.len() > 1, step.technique == Technique::Choice, "{step}");
            board.set_square(cell, Square::Placed(value));
        }
    }
}

fn follow_hints(mut board: Sudoku) {
    while !board.is_full() {
        let steps = hint(&board, Budget::default()).unwrap().unwrap();
        let placing = steps.iter().position(|step| step.placed.is_some());
        assert_eq!(placing, Some(steps.len() - 1));
        assert!((1..=3).contains(&Advice::of(&steps).unwrap().reasons.len()));
        play_checked(&mut board, &steps);
    }
    assert!(board.is_over());
    assert_eq!(hint(&board, Budget::default()), Ok(Some(Vec::new())));
}

/// Puzzles with one solution and no clue to spare, of every grade.
fn any_lean_puzzle() -> impl Strategy<Value = Sudoku> {
    let kinds = [
        (Shape::futoshiki(5), Signs::Few),
        (Shape::futoshiki(7), Signs::Few),
        (Shape::sudoku(6), Signs::Few),
        (Shape::sudoku(8), Signs::Boxes),
        (Shape::sudoku(9), Signs::None),
    ];
    let grades = prop::sample::select(&Difficulty::ALL[..]);
    (prop::sample::select(kinds.to_vec()), grades, any::<u64>()).prop_map(
        |((shape, signs), grade, seed)| {
            let request =
                GridRequest { difficulty: Some(grade), ..GridRequest::new(shape.unwrap(), signs) };
            generate(&request, &mut Random::new(seed), Budget::default()).unwrap()
        },
    )
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn steps_are_sound_and_end_in_the_solution(mut puzzle in any_lean_puzzle()) {
        let grade = difficulty(&puzzle, Budget::default()).unwrap().unwrap();
        let steps = steps(&puzzle, Budget::default()).unwrap().unwrap();
        prop_assert_eq!(steps.iter().map(|step| step.technique.grade()).max(), Some(grade));
        play_checked(&mut puzzle, &steps);
        prop_assert!(puzzle.is_over());
    }

    #[test]
    fn hints_stay_sound_when_a_needed_clue_is_lost(mut puzzle in any_lean_puzzle()) {
        let (sign, given) = (puzzle.signs().next(), puzzle.shape().cells().find(|&cell| puzzle.value(cell).is_some()));
        sign.into_iter().for_each(|(a, b)| puzzle.set_sign(a, b, None));
        given.into_iter().for_each(|cell| puzzle.set_square(cell, Square::Empty));
        follow_hints(puzzle);
    }

    #[test]
    fn following_hints_solves_any_puzzle_with_clues((puzzle, _) in any_clued_sudoku(4..=6)) {
        follow_hints(puzzle);
    }

    #[test]
    fn steps_with_clues_are_sound_and_match_the_grade((mut puzzle, full) in any_clued_sudoku(5..=6)) {
        for cell in full.shape().cells() {
            if count_to_two(&puzzle) > 1 {
                puzzle.set_square(cell, full.square(cell));
            }
        }
        let grade = difficulty(&puzzle, Budget::default()).unwrap().unwrap();
        let steps = steps(&puzzle, Budget::default()).unwrap().unwrap();
        prop_assert!(steps.iter().all(|step| step.technique.grade() <= grade));
        play_checked(&mut puzzle, &steps);
        prop_assert!(puzzle.is_over());
    }

    #[test]
    fn a_clue_that_spoils_a_puzzle_is_noticed(
        (clue, mut puzzle) in any_sudoku(4..=5).prop_flat_map(|it| (any_clue(it.shape()), Just(it))),
    ) {
        puzzle.add_clue(clue);
        let is_hopeless = hint(&puzzle, Budget::default()).unwrap().is_none();
        prop_assert_eq!(is_hopeless, count_to_two(&puzzle) == 0);
    }

    #[test]
    fn following_hints_solves_any_puzzle(puzzle in any_sudoku(2..=6)) {
        follow_hints(puzzle);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_spoilt_puzzle_is_judged_as_the_search_judges_it(
        mut puzzle in any_sudoku(2..=6),
        (index, value) in (0..36_usize, 0..6_u8),
    ) {
        let size = puzzle.size();
        let cell = Cell::from_index(index % (size * size), size);
        puzzle.set_square(cell, Square::Placed(value % size as u8 + 1));
        let expected = match count_to_two(&puzzle) {
            0 => Some(NotUnique::NoSolution),
            1 => None,
            _ => Some(NotUnique::ManySolutions),
        };
        let unsolvable = expected.filter(|&cause| cause == NotUnique::NoSolution);
        prop_assert_eq!(steps(&puzzle, Budget::default()).unwrap().err(), unsolvable);
        prop_assert_eq!(difficulty(&puzzle, Budget::default()).unwrap().err(), expected);
        let is_hopeless = hint(&puzzle, Budget::default()).unwrap().is_none();
        prop_assert_eq!(is_hopeless, unsolvable.is_some());
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn reasoning_with_clues_never_rules_a_solution_out((puzzle, full) in any_clued_sudoku(4..=10)) {
        let map = UnitMap::of(&puzzle);
        let (mut settled, mut in_rounds) = (Pencil::new(&map, &puzzle), Pencil::new(&map, &puzzle));
        settled.settle(Difficulty::Hard);
        in_rounds.rounds(Difficulty::Hard);
        for (cell, square) in full.squares().iter().enumerate() {
            prop_assert!(settled.marks(cell).contains(square.value().unwrap()));
            prop_assert_eq!(settled.marks(cell), in_rounds.marks(cell));
        }
    }
}

#[test]
fn a_full_grid_is_easy_and_takes_no_steps() {
    let mut board = Sudoku::blank(Shape::sudoku(6).unwrap());
    let grid = solution(&board, Budget::default()).unwrap().unwrap();
    for (cell, value) in board.shape().cells().zip(grid) {
        board.set_square(cell, Square::Given(value));
    }
    assert_eq!(steps(&board, Budget::default()), Ok(Ok(Vec::new())));
    assert_eq!(difficulty(&board, Budget::default()), Ok(Ok(Difficulty::Easy)));
}

#[test]
fn a_blank_grid_offers_a_choice() {
    let blank = Sudoku::blank(Shape::futoshiki(2).unwrap());
    let steps = hint(&blank, Budget::default()).unwrap().unwrap();
    assert_eq!(
        steps.iter().map(Inference::to_string).collect::<Vec<_>>(),
        [
            "There is a choice, as the puzzle has more than one solution: r1c1 can be 1 or 2, so take \
          1, which leads to one of them."
        ]
    );
}

#[test]
fn out_of_work_for_trials_a_guide_takes_the_word_of_the_search() {
    let shape = Shape::futoshiki(6).unwrap();
    let request =
        GridRequest { difficulty: Some(Difficulty::Expert), ..GridRequest::new(shape, Signs::Few) };
    let mut puzzle = generate(&request, &mut Random::new(1), Budget::default()).unwrap();
    let (map, all) = (UnitMap::of(&puzzle), solutions(&puzzle, None, Budget::default()).unwrap());
    let mut guide = Guide::new(&map, &puzzle, all, 0, Budget::default());
    let steps: Vec<Inference> = shape.cells().flat_map(|_| guide.advance().unwrap()).collect();
    assert!(steps.iter().any(|step| step.to_string().contains("too long to write out")));
    play_checked(&mut puzzle, &steps);
    assert!(puzzle.is_over());
}

#[test]
fn explaining_can_be_cancelled() {
    let shape = Shape::sudoku(9).unwrap();
    let request = GridRequest::new(shape, Signs::All);
    let puzzle = generate(&request, &mut Random::new(1), Budget::default()).unwrap();
    let budget = Budget { watch: &|_| ControlFlow::Break(()), ..Budget::default() };
    assert!(matches!(steps(&puzzle, budget), Err(Stopped::Cancelled(_))));
}

#[test]
fn a_hint_comes_in_stages() {
    let mut puzzle = Sudoku::blank(Shape::sudoku(4).unwrap());
    puzzle.set_square(Cell::new(2, 1), Square::Given(1));
    puzzle.add_clue(clue("cage 3 r1c3 r2c3", puzzle.shape()));
    let advice = Advice::of(&hint(&puzzle, Budget::default()).unwrap().unwrap()).unwrap();
    assert_eq!(advice.cells, [Cell::new(1, 3), Cell::new(2, 3)]);
    assert_eq!(
        [advice.look, advice.technique, advice.answer],
        [
            "Look at the 3 cage r1c3-r2c3.",
            "Use combinations to find a cell with one value left (a naked single).",
            "r1c3 is 1."
        ]
    );
}
