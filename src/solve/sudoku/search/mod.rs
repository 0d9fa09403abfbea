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

use crate::rules::{Cell, Sudoku};
use crate::solve::{Budget, Stopped};
use findings::{Findings, Halt};
use puzzle::Puzzle;

/// Every value of a full grid, row by row.
pub type Grid = Vec<u8>;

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
    let mut findings = Findings::listing(limit, budget);
    search(Puzzle::of(sudoku), &mut findings)?;
    findings.into_sorted_grids()
}

/// How many completions there are, up to `limit`.
pub fn count_solutions(
    sudoku: &Sudoku,
    limit: Option<u64>,
    budget: Budget,
) -> Result<u64, Stopped> {
    let mut findings = Findings::counting(limit, budget);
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

/// Up to `probe.limit` completions, sorted, or `None` if `work` runs out first.
///
/// A unit of work is about 10 ns, but it is counted and not timed, so every machine agrees.
pub(super) fn probe(
    sudoku: &Sudoku,
    probe: Probe,
    work: &mut u64,
    budget: Budget,
) -> Result<Option<Vec<Grid>>, Stopped> {
    let mut findings = Findings::listing(Some(probe.limit), budget).allowing(*work);
    let finished = search(Puzzle { sudoku, exclude: probe.exclude }, &mut findings);
    *work = work.saturating_sub(findings.spent());
    finished?.then(|| findings.into_sorted_grids()).transpose()
}

/// Hands completions to the findings. False if its allowance of work ran out first.
fn search(puzzle: Puzzle, findings: &mut Findings) -> Result<bool, Stopped> {
    match run_engines(puzzle, findings) {
        Ok(()) | Err(Halt::Enough) => Ok(true),
        Err(Halt::OutOfWork) => Ok(false),
        Err(Halt::Stopped(stopped)) => Err(stopped),
    }
}

fn run_engines(puzzle: Puzzle, findings: &mut Findings) -> Result<(), Halt> {
    findings.wants_more()?;
    if puzzle.shape().size() == 9 && nine::search(Level::new(), puzzle, findings)? {
        return Ok(());
    }
    findings.start_over();
    learning::search(puzzle, findings)
}
