//! Generates puzzles to order, by local search.
//!
//! Every attempt starts from a random solution. Digging removes givens and signs ("facts") while
//! the puzzle stays within its grade. Hill climbing changes the solution and the cages when digging
//! can't go far enough. Polishing replaces the facts that are there only to keep the grade.

mod best;
mod cages;
mod choose;
mod climb;
mod completion;
mod dig;
mod draft;
mod examine;
mod flow;
mod grid;
mod maker;
mod miss;
mod polish;
mod request;
mod signs;
mod smooth;
mod swap;
mod symmetry;
#[cfg(test)]
mod tests;

pub(crate) use grid::random_grid;
use maker::{AttemptHistory, GridGenerator};
pub(crate) use request::GridRequest;
pub(crate) use signs::Signs;
pub(crate) use symmetry::Symmetry;

use crate::meter::{Budget, Meter, Task};
use crate::rules::Sudoku;
use crate::solve::{Random, Unmet};

/// A puzzle with exactly one solution that meets the request, whose board must have a solution.
///
/// Where the request wants no fact to spare, removing any would allow a second solution. But a fact
/// may stay that only keeps the grade, if no better puzzle is found; and with clues, one whose need
/// would take too long to settle, or that keeps an easy puzzle flowing.
pub(crate) fn generate(
    request: &GridRequest,
    random: &mut Random,
    budget: Budget,
) -> Result<Sudoku, Unmet> {
    let meter = &mut Meter::new(budget, Task::Generating { allowance: request.allowance() });
    let memory = &mut AttemptHistory::new(request);
    let made = GridGenerator { request, meter, random, memory }.choose()?;
    made.ok_or_else(|| Unmet::Nearest(memory.nearest.phrase(request)))
}
