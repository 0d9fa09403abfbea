//! Backtracking for 9×9 grids, whose candidates all fit in nine vector registers.
//!
//! Each rule is applied to the whole grid at once and without a branch, which costs less than
//! keeping track of what has changed. Every instruction set gives the same results.

mod board;
mod lanes;
mod signs;
mod triads;

use fearless_simd::{Level, Simd, dispatch};

use super::puzzle::Puzzle;
use super::tally::{Halt, Tally};
use board::{Board, Constraints};

/// The work for each completion beyond which learning clauses is the better bet.
const PATIENCE: u64 = 50_000;

/// Hands every completion to the tally, each once. False if it gets lost and gives up.
pub fn search(level: Level, puzzle: Puzzle, tally: &mut Tally) -> Result<bool, Halt> {
    dispatch!(level, simd => backtrack(simd, puzzle, tally))
}

#[inline(always)]
fn backtrack<S: Simd>(simd: S, puzzle: Puzzle, tally: &mut Tally) -> Result<bool, Halt> {
    let constraints = Constraints::new(simd, puzzle);
    let mut board = Board::new(simd, puzzle);
    let mut untried = Vec::with_capacity(16);
    let mut work = 50;
    while tally.spent() / PATIENCE <= tally.found() {
        let possible = board.settle(&constraints, &mut work);
        tally.spend(std::mem::take(&mut work))?;
        if possible {
            if let Some(opposite) = board.guess() {
                tally.guess();
                untried.push(opposite);
                continue;
            }
            tally.record(move || board.to_grid())?;
        }
        let Some(next) = untried.pop() else { return Ok(true) };
        board = next;
    }
    Ok(false)
}
