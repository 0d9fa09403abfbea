//! Makes puzzles to order, by searching toward the request.
//!
//! Every attempt starts from a random solution. Digging takes facts away while the puzzle stays
//! within its grade; climbing changes the solution and the cages where digging can't go far enough;
//! polishing trades away the facts that only the grade needs.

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
use maker::{Maker, Memory};
pub(crate) use request::Request;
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
    request: &Request,
    random: &mut Random,
    budget: Budget,
) -> Result<Sudoku, Unmet> {
    let meter = &mut Meter::new(budget, Task::Generating { allowance: request.allowance() });
    let memory = &mut Memory::new(request);
    let made = Maker { request, meter, random, memory }.choose()?;
    made.ok_or_else(|| Unmet::Nearest(memory.nearest.phrase(request)))
}
