//! Backtracking for 9×9 grids, whose candidates all fit in nine vector registers.
//!
//! Each rule is applied to the whole grid at once and without a branch, which costs less than
//! keeping track of what has changed. Every instruction set gives the same results.

mod board;
mod lanes;
mod signs;
mod triads;

use fearless_simd::{Level, Simd, dispatch};

use super::puzzle::SearchInput;
use super::solution_set::SolutionSet;
use crate::meter::{Meter, Stopped};
use board::{Candidates, Extras};

/// The work for each completion beyond which learning clauses is the better bet.
const PATIENCE: u64 = 50_000;

/// After so many dead ends, a search stops trying the preferred values first.
const GREEDY_DEAD_ENDS: u64 = 4;

/// Whether the vectors can hold all that a puzzle asks.
pub(crate) fn can_take(puzzle: SearchInput) -> bool {
    puzzle.shape().size() == 9 && !puzzle.sudoku.has_clues() && puzzle.extra.is_none()
}

/// Adds every completion to the solutions, each once. `None` if it gets lost and gives up.
pub(crate) fn search(
    level: Level,
    puzzle: SearchInput,
    mut solutions: SolutionSet,
    meter: &mut Meter,
) -> Result<Option<SolutionSet>, Stopped> {
    let is_done = dispatch!(level, simd => backtrack(simd, puzzle, &mut solutions, meter))?;
    Ok(is_done.then_some(solutions))
}

#[inline(always)]
fn backtrack<S: Simd>(
    simd: S,
    puzzle: SearchInput,
    solutions: &mut SolutionSet,
    meter: &mut Meter,
) -> Result<bool, Stopped> {
    let extras = Extras::new(simd, puzzle);
    let mut board = Candidates::new(simd, puzzle.restrictions());
    let preferred = puzzle.preferred.iter().copied().enumerate();
    let mut preferred = (preferred.len() > 0).then_some(Candidates::new(simd, preferred));
    let mut dead_ends = 0;
    let mut untried = Vec::with_capacity(16);
    let (start, mut work) = (meter.work(), 50);
    while (meter.work() - start) / PATIENCE <= solutions.found() {
        let possible = board.settle(&extras, &mut work);
        meter.tick(std::mem::take(&mut work))?;
        if possible {
            if let Some(opposite) = board.guess(preferred.as_ref()) {
                meter.guesses += 1;
                untried.push(opposite);
                continue;
            }
            solutions.record(meter, move || board.to_grid())?;
        }
        let Some(next) = untried.pop().filter(|_| !solutions.are_enough()) else { return Ok(true) };
        board = next;
        dead_ends += 1;
        if dead_ends == GREEDY_DEAD_ENDS {
            preferred = None;
        }
    }
    Ok(false)
}
