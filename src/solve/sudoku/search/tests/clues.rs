use super::*;
use crate::rules::samples::{any_clue, clue};
use crate::rules::{Clue, ClueKind};
use crate::solve::sudoku::random_grid;

/// A random grid, of which a puzzle is made by telling true things.
struct Planted {
    puzzle: Sudoku,
    grid: FullGrid,
    random: Random,
}

impl Planted {
    /// With every value given but so many.
    fn new(shape: Shape, blanks: usize, seed: u64) -> Self {
        let mut random = Random::new(seed);
        let (mut puzzle, grid) = (Sudoku::blank(shape), random_grid(shape, &mut random));
        let mut cells: Vec<Cell> = shape.cells().collect();
        random.shuffle(&mut cells);
        // Two values that are given nowhere can trade places, unless a clue forbids it.
        cells.sort_by_key(|cell| grid[cell.index(shape.size())] > 2);
        for &cell in cells.iter().skip(blanks) {
            puzzle.set_square(cell, Square::Given(grid[cell.index(shape.size())]));
        }
        Self { puzzle, grid, random }
    }

    fn offer(&mut self, clue: Clue) {
        let mut full = self.puzzle.with_givens(self.grid.iter().copied());
        full.add_clue(clue.clone());
        if full.clue_conflicts().is_empty() {
            self.puzzle.add_clue(clue);
        }
    }

    fn offer_total(&mut self, kind: &str, cells: &[Cell]) {
        let shape = self.puzzle.shape();
        let total = cells.iter().map(|cell| i64::from(self.grid[cell.index(shape.size())])).sum();
        self.offer(
            Clue::new(ClueKind::named(kind).unwrap(), &[total], cells.to_vec(), shape).unwrap(),
        );
    }

    /// Covers the grid with runs of cells, there and back along the rows, and tells their totals.
    fn with_runs(mut self, longest: usize) -> Self {
        let mut cells: Vec<Cell> = self.puzzle.shape().cells().collect();
        cells.chunks_mut(self.puzzle.size()).step_by(2).for_each(<[Cell]>::reverse);
        let mut rest = &cells[..];
        while !rest.is_empty() {
            let run = rest.split_off(..rest.len().min(2 + self.random.below(longest - 1))).unwrap();
            let before = self.puzzle.clues().len();
            self.offer_total("cage", run);
            if self.puzzle.clues().len() == before {
                self.offer_total("sum", run);
            }
        }
        self
    }
}

fn any_shape(sizes: RangeInclusive<usize>) -> impl Strategy<Value = Shape> {
    let of_size = prop::sample::select([Shape::sudoku, Shape::futoshiki].to_vec());
    (sizes, of_size).prop_map(|(size, of_size)| of_size(size).unwrap())
}

/// Puzzles with true clues of every kind, and now and then one that need not be true.
fn any_clued(sizes: RangeInclusive<usize>, blanks: usize) -> impl Strategy<Value = Sudoku> {
    any_shape(sizes).prop_flat_map(move |shape| {
        let offers = prop::collection::vec(any_clue(shape), 0..40);
        let parts = (offers, prop::option::of(any_clue(shape)), 0..12_usize, any::<u64>());
        parts.no_shrink().prop_map(move |(offers, doubtful, longest, seed)| {
            let mut planted = Planted::new(shape, blanks, seed);
            offers.into_iter().for_each(|offer| planted.offer(offer));
            doubtful.into_iter().for_each(|clue| planted.puzzle.add_clue(clue));
            if longest > 6 { planted.with_runs(longest).puzzle } else { planted.puzzle }
        })
    })
}

fn assert_all_engines_find(sudoku: &Sudoku, expected: &[FullGrid]) {
    assert_eq!(by_cdcl(sudoku, u64::MAX), expected);
    assert_eq!(count(sudoku, None), expected.len() as u64);
    if bitsliced::can_take(&ConstraintModel::new(SearchInput::of(sudoku), &mut meter()).unwrap()) {
        assert_eq!(by_bitsliced(Level::new(), sudoku, u64::MAX).0, expected);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn small_grids_agree_with_brute_force(sudoku in any_clued(2..=6, 19)) {
        assert_all_engines_find(&sudoku, &brute_force(&sudoku));
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn large_grids_agree_with_brute_force(sudoku in any_clued(7..=25, 30)) {
        assert_all_engines_find(&sudoku, &brute_force(&sudoku));
    }

    #[test]
    fn the_engines_agree_where_they_must_search(sudoku in any_clued(7..=9, 62)) {
        let (found, _) = by_bitsliced(Level::new(), &sudoku, 300);
        let learnt = by_cdcl(&sudoku, 300);
        prop_assert_eq!(found.len(), learnt.len());
        prop_assert!(found == learnt || found.len() == 300);
        found.iter().chain(&learnt).step_by(40).for_each(|grid| assert_completes(&sudoku, grid));
    }

    #[test]
    fn instruction_sets_agree_on_grids_and_work(sudoku in any_clued(5..=7, 40)) {
        prop_assert_eq!(by_bitsliced(Level::baseline(), &sudoku, 3), by_bitsliced(Level::new(), &sudoku, 3));
    }
}

#[test]
fn no_completion_of_a_killer_is_lost() {
    for (size, blanks, longest) in [(6, 36, 5), (9, 66, 4), (9, 50, 25), (12, 85, 4), (20, 150, 5)]
    {
        for seed in 0..3 {
            let planted =
                Planted::new(Shape::sudoku(size).unwrap(), blanks, seed).with_runs(longest);
            let found = solutions(&planted.puzzle, None, Budget::default()).unwrap();
            assert!(found.contains(&planted.grid) && found.is_sorted_by(|a, b| a < b));
            assert_completes(&planted.puzzle, &found[0]);
            assert_all_engines_find(&planted.puzzle, &found);
        }
    }
}

#[test]
fn a_sum_too_long_for_a_diagram_is_kept() {
    let shape = Shape::sudoku(16).unwrap();
    let mut planted = Planted::new(shape, 60, 1);
    let mut expected = solutions(&planted.puzzle, None, Budget::default()).unwrap();
    let cells: Vec<Cell> = shape.cells().filter(|cell| (cell.row * cell.col) % 3 == 1).collect();
    let total =
        |grid: &FullGrid| cells.iter().map(|cell| u32::from(grid[cell.index(16)])).sum::<u32>();
    let before = expected.len();
    expected.retain(|grid| total(grid) == total(&planted.grid));
    planted.offer_total("sum", &cells);
    assert!(expected.len() < before);
    assert_all_engines_find(&planted.puzzle, &expected);
}

#[test]
fn variants_have_their_known_counts() {
    for (size, note, known) in [(4, "diagonals", 48), (5, "diagonals", 960), (6, "diagonals", 8640)]
    {
        let mut sudoku = blank(size);
        sudoku.add_clue(clue(note, sudoku.shape()));
        assert_eq!(count(&sudoku, None), known);
    }
    // The miracle sudoku's rules allow 72 grids.
    let mut miracle = blank(9);
    for note in ["antiknight", "antiking", "nonconsecutive"] {
        miracle.add_clue(clue(note, miracle.shape()));
    }
    assert_eq!(count(&miracle, None), 72);
}

#[test]
fn clues_that_cannot_be_met_have_no_completion() {
    let ten = "r1c1 r2c2 r3c3 r4c4 r5c5 r6c6 r7c7 r8c8 r9c9 r1c9";
    for note in [
        "cage 2 r1c1 r1c2",
        "sum 65535 r1c1 r5c5",
        &format!("region {ten}"),
        &format!("cage 46 {ten}"),
    ] {
        let mut sudoku = blank(9);
        sudoku.add_clue(clue(note, sudoku.shape()));
        assert_plainly_impossible(&sudoku);
    }
}

#[test]
fn endless_work_with_clues_stops_at_its_budget() {
    let mut sudoku = blank(9);
    sudoku.add_clue(clue("diagonals", sudoku.shape()));
    let cancelled = Budget { watch: &|_| ControlFlow::Break(()), ..Budget::default() };
    assert!(matches!(count_solutions(&sudoku, None, cancelled), Err(Stopped::Cancelled(_))));
    let listed = solutions(&sudoku, None, Budget { memory: 1 << 21, ..Budget::default() });
    assert!(matches!(listed, Err(Stopped::OutOfMemory(Progress::Sudoku { solutions: 1.., .. }))));
}

/// The solutions that local search finds with a little work.
fn by_tabu(sudoku: &Sudoku, limit: u64, work: u64) -> Vec<FullGrid> {
    let meter = &mut meter();
    let model = ConstraintModel::new(SearchInput::of(sudoku), meter).unwrap();
    if !model.has_all_diagrams() || model.domains.contains(&0) {
        return Vec::new();
    }
    let mut search = TabuSearch::new(&model, &model.domains, SolutionSet::listing(Some(limit)));
    search.run(work, meter).unwrap();
    search.solutions.into_sorted_grids(meter).unwrap()
}

#[test]
fn local_search_fills_a_large_blank_grid_with_clues() {
    let mut sudoku = blank(12);
    for note in ["nonconsecutive", "antiknight", "cage 9 r1c1 r1c2 r2c1", "thermo r5c5 r5c6 r6c7"] {
        sudoku.add_clue(clue(note, sudoku.shape()));
    }
    let found = by_tabu(&sudoku, 2, 100_000_000);
    assert!(found.len() == 2 && found[0] != found[1]);
    found.iter().for_each(|grid| assert_completes(&sudoku, grid));
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn local_search_finds_only_solutions(sudoku in any_clued(4..=6, 12)) {
        let all = by_cdcl(&sudoku, u64::MAX);
        prop_assert!(by_tabu(&sudoku, 3, 20_000).iter().all(|grid| all.contains(grid)));
    }
}
