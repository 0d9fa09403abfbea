//! Finds and counts the solutions of a grid, with one of four engines.
//!
//! [`simd9`] is SIMD backtracking, and solves nearly every 9×9 grid without clues in microseconds.
//! [`bitsliced`] backtracks on 256 positions at once, for grids with clues up to 16×16. [`cdcl`] is
//! conflict-driven clause learning, and takes any grid. [`tabu`] is local search, for large grids
//! with clues and few givens. If `simd9` can't take a grid or gives up, the other three take turns.

mod bits;
mod bitsliced;
mod cdcl;
mod model;
mod portfolio;
mod possible;
mod puzzle;
mod simd9;
mod solution_set;
mod tabu;
#[cfg(test)]
mod tests;

use fearless_simd::Level;

use crate::meter::{Budget, Meter, Stopped, Task};
use crate::rules::{Cell, Constraint, Sudoku};
use cdcl::CdclSearch;
use model::ConstraintModel;
use portfolio::race;
pub(crate) use possible::possible;
pub(crate) use puzzle::FullGrid;
use puzzle::SearchInput;
use solution_set::SolutionSet;

/// One completion, the same on every machine, or `None` if there is proven to be none.
/// It is the setter's own, if the grid has that stored.
pub(crate) fn solution(sudoku: &Sudoku, budget: Budget) -> Result<Option<FullGrid>, Stopped> {
    if let Some(stored) = sudoku.stored_solution() {
        return Ok(Some(stored.to_vec()));
    }
    Ok(solutions(sudoku, Some(1), budget)?.pop())
}

/// Every completion, or `limit` of them, sorted.
pub(crate) fn solutions(
    sudoku: &Sudoku,
    limit: Option<u64>,
    budget: Budget,
) -> Result<Vec<FullGrid>, Stopped> {
    list(SearchInput::of(sudoku), limit, &mut Meter::new(budget, Task::Sudoku))
}

/// How many completions there are, up to `limit`.
pub(crate) fn count_solutions(
    sudoku: &Sudoku,
    limit: Option<u64>,
    budget: Budget,
) -> Result<u64, Stopped> {
    let meter = &mut Meter::new(budget, Task::Sudoku);
    Ok(search(SearchInput::of(sudoku), &SolutionSet::counting(limit), meter)?.found())
}

/// Up to `limit` completions in which one cell may lack a value, as a part of some larger work.
pub(super) fn probe(
    sudoku: &Sudoku,
    limit: u64,
    exclude: Option<(Cell, u8)>,
    meter: &mut Meter,
) -> Result<Vec<FullGrid>, Stopped> {
    list(SearchInput { exclude, ..SearchInput::of(sudoku) }, Some(limit), meter)
}

/// Whether some solution also keeps one more rule.
pub(super) fn allows(
    sudoku: &Sudoku,
    extra: &Constraint,
    meter: &mut Meter,
) -> Result<bool, Stopped> {
    let puzzle = SearchInput { extra: Some(extra), ..SearchInput::of(sudoku) };
    Ok(search(puzzle, &SolutionSet::counting(Some(1)), meter)?.found() > 0)
}

fn list(
    puzzle: SearchInput,
    limit: Option<u64>,
    meter: &mut Meter,
) -> Result<Vec<FullGrid>, Stopped> {
    search(puzzle, &SolutionSet::listing(limit), meter)?.into_sorted_grids(meter)
}

/// Fills a copy of the empty set `wanted`, with the engines that can take the puzzle.
fn search(
    puzzle: SearchInput,
    wanted: &SolutionSet,
    meter: &mut Meter,
) -> Result<SolutionSet, Stopped> {
    if simd9::can_take(puzzle)
        && let Some(solutions) = simd9::search(Level::new(), puzzle, wanted.clone(), meter)?
    {
        return Ok(solutions);
    }
    race(&ConstraintModel::new(puzzle, meter)?, wanted, meter)
}
