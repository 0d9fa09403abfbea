//! Makes puzzles to order, by searching toward the request.
//!
//! Every attempt starts from a random full grid. Digging takes facts away while the puzzle stays
//! within its grade; climbing changes the grid itself where digging can't go far enough; polishing
//! trades away the facts that only the grade needs.

mod climb;
mod dig;
mod draft;
mod examiner;
mod grid;
mod maker;
mod miss;
mod polish;
mod request;
mod signs;
mod smooth;
mod swap;
#[cfg(test)]
mod tests;

use examiner::Examiner;
pub use grid::random_grid;
use maker::Maker;
use miss::Miss;
pub use request::Request;
pub use signs::Signs;

use super::Difficulty;
use super::reasoning::UnitMap;
use crate::meter::{Budget, Meter, Task};
use crate::rules::Sudoku;
use crate::solve::{Random, Unmet};

/// A puzzle with exactly one solution that meets the request.
///
/// Where the request wants no fact to spare, removing any would allow a second solution. Only when
/// it also asks a grade below expert, and no such puzzle is found, may a fact be one whose removal
/// just makes the puzzle harder than asked.
pub fn generate(request: &Request, random: &mut Random, budget: Budget) -> Result<Sudoku, Unmet> {
    let meter = &mut Meter::new(budget, Task::Generating { allowance: request.allowance() });
    let examiner = Examiner { map: &UnitMap::new(request.shape), meter };
    let mut nearest = Miss { grade: Difficulty::Easy, givens: request.shape.cell_count() };
    let made = Maker { request, examiner, random, nearest: &mut nearest }.make()?;
    made.ok_or_else(|| Unmet::Nearest(nearest.phrase(request)))
}
