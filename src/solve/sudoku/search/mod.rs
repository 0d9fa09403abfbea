//! Finds and counts the solutions of a grid, with one of three engines.
//!
//! [`simd9`] is SIMD backtracking, and solves nearly every 9×9 grid without clues in microseconds.
//! [`bitsliced`] backtracks on 256 positions at once, for grids with clues up to 16×16. [`cdcl`] is
//! conflict-driven clause learning, and takes any grid. It runs by turns with `bitsliced`, after
//! `simd9` if that gives up, or alone.

mod bits;
mod bitsliced;
mod cdcl;
mod model;
mod portfolio;
mod possible;
mod puzzle;
mod simd9;
mod solution_set;
#[cfg(test)]
mod tests;

use fearless_simd::Level;

use crate::meter::{Budget, Meter, Stopped, Task};
use crate::rules::{Cell, Constraint, Sudoku};
use bitsliced::BitslicedSearch;
use cdcl::CdclSearch;
use model::ConstraintModel;
use portfolio::race;
pub(crate) use possible::possible;
pub(crate) use puzzle::FullGrid;
use puzzle::SearchInput;
use solution_set::SolutionSet;

/// One completion, the same on every machine, or `None` if there is proven to be none.
pub(crate) fn solution(sudoku: &Sudoku, budget: Budget) -> Result<Option<FullGrid>, Stopped> {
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

/// What a generator asks about a grid.
#[derive(Clone, Copy, Debug)]
pub(super) struct SolutionQuery {
    pub limit: u64,
    /// A value that one cell may not take.
    pub exclude: Option<(Cell, u8)>,
}

/// Up to `probe.limit` completions, sorted, as a part of some larger work.
pub(super) fn probe(
    sudoku: &Sudoku,
    probe: SolutionQuery,
    meter: &mut Meter,
) -> Result<Vec<FullGrid>, Stopped> {
    list(
        SearchInput { exclude: probe.exclude, ..SearchInput::of(sudoku) },
        Some(probe.limit),
        meter,
    )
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
    search_model(&ConstraintModel::new(puzzle, meter)?, wanted, meter)
}

fn search_model(
    model: &ConstraintModel,
    wanted: &SolutionSet,
    meter: &mut Meter,
) -> Result<SolutionSet, Stopped> {
    if model.has_clues && bitsliced::can_take(model) {
        return race(model, wanted, meter);
    }
    let mut cdcl = CdclSearch::new(model, wanted.clone());
    cdcl.run(u64::MAX, meter)?;
    Ok(cdcl.solutions)
}
