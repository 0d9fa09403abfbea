//! Finds and counts the completions of a grid.
//!
//! There are two engines. [`nine`] backtracks, and settles nearly every 9×9 grid in microseconds.
//! [`learning`] takes the other sizes, and any grid on which backtracking gets lost.

mod bits;
mod findings;
mod learning;
mod nine;
mod puzzle;
#[cfg(test)]
mod tests;

use fearless_simd::Level;

use crate::meter::{Budget, Meter, Stopped, Task};
use crate::rules::{Cell, Sudoku};
use findings::{Findings, Halt};
pub use puzzle::Grid;
use puzzle::Puzzle;

/// One completion, the same on every machine, or `None` if there is proven to be none.
pub fn solution(sudoku: &Sudoku, budget: Budget) -> Result<Option<Grid>, Stopped> {
    Ok(solutions(sudoku, Some(1), budget)?.pop())
}

/// Every completion, or `limit` of them, sorted.
pub fn solutions(
    sudoku: &Sudoku,
    limit: Option<u64>,
    budget: Budget,
) -> Result<Vec<Grid>, Stopped> {
    list(Puzzle::of(sudoku), limit, &mut Meter::new(budget, Task::Sudoku))
}

/// How many completions there are, up to `limit`.
pub fn count_solutions(
    sudoku: &Sudoku,
    limit: Option<u64>,
    budget: Budget,
) -> Result<u64, Stopped> {
    let mut meter = Meter::new(budget, Task::Sudoku);
    let mut findings = Findings::counting(limit, &mut meter);
    search(Puzzle::of(sudoku), &mut findings)?;
    Ok(findings.found())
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
    let mut findings = Findings::listing(limit, meter);
    search(puzzle, &mut findings)?;
    findings.into_sorted_grids()
}

fn search(puzzle: Puzzle, findings: &mut Findings) -> Result<(), Stopped> {
    match run_engines(puzzle, findings) {
        Ok(()) | Err(Halt::Enough) => Ok(()),
        Err(Halt::Stopped(stopped)) => Err(stopped),
    }
}

fn run_engines(puzzle: Puzzle, findings: &mut Findings) -> Result<(), Halt> {
    findings.wants_more()?;
    if nine::can_take(puzzle) && nine::search(Level::new(), puzzle, findings)? {
        return Ok(());
    }
    findings.start_over();
    learning::search(puzzle, findings)
}
