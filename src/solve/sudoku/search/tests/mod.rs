mod clues;

use std::cmp::Ordering;
use std::ops::{ControlFlow, RangeInclusive};

use proptest::prelude::*;

use super::bitsliced::BitslicedSearch;
use super::tabu::TabuSearch;
use super::*;
use crate::meter::Progress;
use crate::rules::samples::{any_sudoku, seeded};
use crate::rules::{Address, PlaceOutcome, Placement, Shape, Square};
use crate::solve::Random;

/// The completions, up to a limit, that the CDCL engine finds.
fn by_cdcl(sudoku: &Sudoku, limit: u64) -> Vec<FullGrid> {
    let meter = &mut meter();
    let model = ConstraintModel::new(SearchInput::of(sudoku), meter).unwrap();
    let mut search = CdclSearch::new(&model, SolutionSet::listing(Some(limit)));
    while !search.run(10_000, meter).unwrap() {}
    search.solutions.into_sorted_grids(meter).unwrap()
}

/// Those that the bit-sliced engine finds, and the work that it counts.
fn by_bitsliced(level: Level, sudoku: &Sudoku, limit: u64) -> (Vec<FullGrid>, u64) {
    let meter = &mut meter();
    let model = ConstraintModel::new(SearchInput::of(sudoku), meter).unwrap();
    let mut search = BitslicedSearch::new(&model, SolutionSet::listing(Some(limit)));
    while !search.run(level, 10_000, meter).unwrap() {}
    (search.solutions.into_sorted_grids(meter).unwrap(), meter.work())
}

/// Those that the 9×9 engine finds unless it gives up, and the work that it counts.
fn by_nine(level: Level, sudoku: &Sudoku, limit: u64) -> (Option<Vec<FullGrid>>, u64) {
    let meter = &mut meter();
    let found =
        simd9::search(level, SearchInput::of(sudoku), SolutionSet::listing(Some(limit)), meter);
    (found.unwrap().map(|found| found.into_sorted_grids(meter).unwrap()), meter.work())
}

fn meter() -> Meter<'static> {
    Meter::new(Budget::default(), Task::Sudoku)
}

fn count(sudoku: &Sudoku, limit: Option<u64>) -> u64 {
    count_solutions(sudoku, limit, Budget::default()).unwrap()
}

fn blank(size: usize) -> Sudoku {
    Sudoku::blank(Shape::sudoku(size).unwrap())
}

/// Every completion in order, by trying in each cell all that the rules accept.
fn brute_force(sudoku: &Sudoku) -> Vec<FullGrid> {
    let Some(cell) = sudoku.shape().cells().find(|&cell| sudoku.value(cell).is_none()) else {
        let grid = sudoku.squares().iter().filter_map(|square| square.value()).collect();
        return if sudoku.is_over() { vec![grid] } else { Vec::new() };
    };
    let with = |value| {
        let mut next = sudoku.clone();
        next.set_square(cell, Square::Placed(value));
        brute_force(&next)
    };
    sudoku.candidates(cell).flat_map(with).collect()
}

/// Plays a grid into a puzzle by the rules, which must accept all of it.
fn assert_completes(sudoku: &Sudoku, grid: &FullGrid) {
    let mut played = sudoku.clone();
    for (cell, &value) in sudoku.shape().cells().zip(grid) {
        if played.value(cell) != Some(value) {
            let placement = Placement { address: Address::Cell(cell), value: value.into() };
            assert_eq!(played.place(placement).outcome, PlaceOutcome::Placed);
        }
    }
    assert!(played.is_over());
}

/// Puzzles with up to two clues changed at random, so that many have no completion.
fn any_spoilt(sizes: RangeInclusive<usize>) -> impl Strategy<Value = Sudoku> {
    (any_sudoku(sizes), 0..3, any::<u64>()).prop_map(|(mut sudoku, changes, seed)| {
        let mut random = Random::new(seed);
        let pairs: Vec<_> = sudoku.shape().neighbour_pairs().collect();
        for _ in 0..changes {
            let &(a, b) = random.pick(&pairs).unwrap();
            if random.chance(50) {
                sudoku.set_sign(a, b, sudoku.sign(b, a).or(Some(Ordering::Less)));
            } else {
                sudoku.set_square(a, Square::Placed(random.below(sudoku.size()) as u8 + 1));
            }
        }
        sudoku
    })
}

/// A random full grid, and a puzzle that shows these percentages of its signs and values.
fn planted(shape: Shape, signs: usize, givens: usize, seed: u64) -> (Sudoku, FullGrid) {
    let (size, mut random) = (shape.size(), Random::new(seed));
    let mut names: FullGrid = (1..=size as u8).collect();
    let mut start = Sudoku::blank(shape);
    random.shuffle(&mut names);
    for (index, &value) in names.iter().enumerate() {
        start.set_square(
            Cell::from_index(index * size + random.below(size), size),
            Square::Given(value),
        );
    }
    let grid = solution(&start, Budget::default()).unwrap().unwrap();
    let value = |cell: Cell| grid[cell.index(size)];
    let mut sudoku = Sudoku::blank(shape);
    for (a, b) in shape.neighbour_pairs().filter(|_| random.chance(signs)) {
        sudoku.set_sign(a, b, Some(value(a).cmp(&value(b))));
    }
    for cell in shape.cells().filter(|_| random.chance(givens)) {
        sudoku.set_square(cell, Square::Given(value(cell)));
    }
    (sudoku, grid)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn small_grids_agree_with_brute_force(sudoku in any_spoilt(2..=6)) {
        let found = solutions(&sudoku, Some(600), Budget::default()).unwrap();
        prop_assume!(found.len() < 600 && (sudoku.size() < 6 || sudoku.conflicts().is_empty()));
        prop_assert_eq!(count(&sudoku, None), found.len() as u64);
        prop_assert_eq!(found, brute_force(&sudoku));
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_engines_agree(sudoku in any_spoilt(9..=9)) {
        let learnt = by_cdcl(&sudoku, 100);
        let found = solutions(&sudoku, Some(100), Budget::default()).unwrap();
        prop_assert_eq!(found.len(), learnt.len());
        prop_assert!(found == learnt || found.len() == 100);
    }

    #[test]
    fn instruction_sets_agree_on_grids_and_work(sudoku in any_spoilt(9..=9)) {
        let at = |level| by_nine(level, &sudoku, 3);
        prop_assert_eq!(at(Level::baseline()), at(Level::new()));
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn completions_of_larger_grids_obey_the_rules(sudoku in any_sudoku(7..=12)) {
        let found = solutions(&sudoku, Some(3), Budget::default()).unwrap();
        prop_assert!(!found.is_empty() && found.is_sorted_by(|a, b| a < b));
        found.iter().for_each(|grid| assert_completes(&sudoku, grid));
    }
}

#[test]
fn blank_grids_have_their_known_counts() {
    assert_eq!(count(&blank(4), None), 288);
    assert_eq!(count(&blank(5), None), 161_280);
    assert_eq!(count(&blank(9), Some(5)), 5);
    assert_eq!(count(&blank(9), Some(0)), 0);
}

#[test]
fn blank_grids_of_every_size_are_filled() {
    for size in Shape::SIZES {
        for shape in [Shape::sudoku(size), Shape::futoshiki(size)] {
            let sudoku = Sudoku::blank(shape.unwrap());
            assert_completes(&sudoku, &solution(&sudoku, Budget::default()).unwrap().unwrap());
        }
    }
}

#[test]
fn no_completion_of_a_hard_puzzle_is_lost() {
    for seed in 0..6 {
        let (sudoku, grid) = planted(Shape::sudoku(12).unwrap(), 90, 0, seed);
        let found = solutions(&sudoku, None, Budget::default()).unwrap();
        assert!(found.contains(&grid) && found.is_sorted_by(|a, b| a < b));
    }
}

#[test]
fn a_long_list_is_sorted_and_has_no_repeats() {
    let found = solutions(&blank(6), Some(30_000), Budget::default()).unwrap();
    assert!(found.len() == 30_000 && found.is_sorted_by(|a, b| a < b));
}

#[test]
fn counts_stay_exact_while_clauses_are_forgotten() {
    // So many completions take thousands of conflicts to list, which is more than are kept.
    let mut puzzles = (0..500).map(|seed| planted(Shape::futoshiki(9).unwrap(), 88, 0, seed).0);
    let sudoku = puzzles.find(|sudoku| (4500..9000).contains(&count(sudoku, Some(9000)))).unwrap();
    let learnt = by_cdcl(&sudoku, u64::MAX);
    assert_eq!(learnt, solutions(&sudoku, None, Budget::default()).unwrap());
}

#[test]
fn learning_takes_over_when_backtracking_gets_lost() {
    let gives_up = |sudoku: &Sudoku| by_nine(Level::new(), sudoku, 1).0.is_none();
    let mut puzzles = (0..500).map(|seed| planted(Shape::sudoku(9).unwrap(), 60, 0, seed).0);
    let sudoku = puzzles.find(gives_up).unwrap();
    assert_completes(&sudoku, &solution(&sudoku, Budget::default()).unwrap().unwrap());
}

/// Asserts that a puzzle is refuted with next to no search.
fn assert_plainly_impossible(sudoku: &Sudoku) {
    assert_eq!(
        meter().within(2_000_000, |meter| probe(sudoku, 1, None, meter)),
        Ok(Some(Vec::new()))
    );
}

#[test]
fn clashing_givens_and_impossible_signs_have_no_completion() {
    for size in [4, 9, 25] {
        let mut clash = blank(size);
        clash.set_square(Cell::new(1, 1), Square::Given(2));
        clash.set_square(Cell::new(1, 4), Square::Placed(2));
        assert_plainly_impossible(&clash);

        let cycle = [(1, 1), (1, 2), (2, 2), (2, 1), (1, 1)].to_vec();
        let too_long = (1..=size as i16).map(|col| (1, col)).chain([(2, size as i16)]).collect();
        for chain in [cycle, too_long] {
            let mut sudoku = blank(size);
            for [a, b] in chain.array_windows() {
                sudoku.set_sign(Cell::new(a.0, a.1), Cell::new(b.0, b.1), Some(Ordering::Less));
            }
            assert_plainly_impossible(&sudoku);
        }
    }
}

#[test]
fn thirteen_cells_cannot_share_twelve_values() {
    // The first 13 columns hold the odd values below the first row, which leaves it the even ones.
    let mut sudoku = Sudoku::blank(Shape::futoshiki(25).unwrap());
    for Cell { row, col } in Cell::all(13, 13) {
        sudoku.set_square(Cell::new(row + 1, col), Square::Given(((row + col) % 13 * 2 + 1) as u8));
    }
    assert_plainly_impossible(&sudoku);
}

#[test]
fn a_probe_bars_a_value_and_pays_for_its_work() {
    for size in [6, 9] {
        let (sudoku, grid) = planted(Shape::sudoku(size).unwrap(), 40, 10, 1);
        let mut others = solutions(&sudoku, None, Budget::default()).unwrap();
        others.retain(|other| other[0] != grid[0]);
        let barred = Some((Cell::new(1, 1), grid[0]));
        let mut meter = meter();
        assert_eq!(probe(&sudoku, u64::MAX, barred, &mut meter), Ok(others));

        let too_little = meter.work() - 1;
        assert_eq!(
            meter.within(too_little, |meter| probe(&sudoku, u64::MAX, barred, meter)),
            Ok(None)
        );
    }
}

#[test]
fn endless_work_stops_at_its_budget() {
    for size in [9, 16] {
        let cancelled = Budget { watch: &|_| ControlFlow::Break(()), ..Budget::default() };
        let counted = count_solutions(&blank(size), None, cancelled);
        assert!(matches!(counted, Err(Stopped::Cancelled(Progress::Sudoku { guesses: 1.., .. }))));

        let listed = solutions(&blank(size), None, Budget { memory: 1 << 20, ..Budget::default() });
        assert!(matches!(
            listed,
            Err(Stopped::OutOfMemory(Progress::Sudoku { solutions: 1.., .. }))
        ));
    }
}
