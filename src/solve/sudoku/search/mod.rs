//! Finds and counts the completions of a grid.
//!
//! There are three engines. [`nine`] backtracks, and settles nearly every 9×9 grid without clues in
//! microseconds. [`wide`] backtracks on many positions at once, for grids with clues up to 16×16.
//! [`learning`] takes any grid: it runs beside `wide`, after `nine` if that gets lost, or alone.

mod bits;
mod findings;
mod learning;
mod model;
mod nine;
mod puzzle;
mod race;
#[cfg(test)]
mod tests;
mod wide;

use fearless_simd::Level;

use crate::meter::{Budget, Meter, Stopped, Task};
use crate::rules::{Cell, Sudoku};
use findings::Findings;
use model::Model;
pub(crate) use puzzle::Grid;
use puzzle::Puzzle;
use race::race;

/// One completion, the same on every machine, or `None` if there is proven to be none.
pub(crate) fn solution(sudoku: &Sudoku, budget: Budget) -> Result<Option<Grid>, Stopped> {
    Ok(solutions(sudoku, Some(1), budget)?.pop())
}

/// Every completion, or `limit` of them, sorted.
pub(crate) fn solutions(
    sudoku: &Sudoku,
    limit: Option<u64>,
    budget: Budget,
) -> Result<Vec<Grid>, Stopped> {
    list(Puzzle::of(sudoku), limit, &mut Meter::new(budget, Task::Sudoku))
}

/// How many completions there are, up to `limit`.
pub(crate) fn count_solutions(
    sudoku: &Sudoku,
    limit: Option<u64>,
    budget: Budget,
) -> Result<u64, Stopped> {
    let meter = &mut Meter::new(budget, Task::Sudoku);
    Ok(search(Puzzle::of(sudoku), &Findings::counting(limit), meter)?.found())
}

/// What a generator asks about a grid.
#[derive(Clone, Copy, Debug)]
pub(super) struct Probe {
    pub limit: u64,
    /// A value that one cell may not take.
    pub exclude: Option<(Cell, u8)>,
}

/// Up to `probe.limit` completions, sorted, as a part of some larger work.
pub(super) fn probe(
    sudoku: &Sudoku,
    probe: Probe,
    meter: &mut Meter,
) -> Result<Vec<Grid>, Stopped> {
    list(Puzzle { sudoku, exclude: probe.exclude }, Some(probe.limit), meter)
}

fn list(puzzle: Puzzle, limit: Option<u64>, meter: &mut Meter) -> Result<Vec<Grid>, Stopped> {
    meter.scoped(|meter| search(puzzle, &Findings::listing(limit), meter)?.into_sorted_grids(meter))
}

/// Fills in findings like those `wanted`, by the engines that can take the puzzle.
fn search(puzzle: Puzzle, wanted: &Findings, meter: &mut Meter) -> Result<Findings, Stopped> {
    if nine::can_take(puzzle) {
        let backtrack =
            |meter: &mut Meter| nine::search(Level::new(), puzzle, wanted.clone(), meter);
        if let Some(findings) = meter.scoped(backtrack)? {
            return Ok(findings);
        }
    }
    let model = Model::new(puzzle, meter)?;
    if puzzle.sudoku.has_clues() && wide::can_take(&model) {
        return race(&model, wanted, meter);
    }
    let mut learning = learning::Search::new(&model, wanted.clone());
    learning.run(u64::MAX, meter)?;
    Ok(learning.findings)
}
