//! Completing, counting, explaining and making sudokus and futoshikis.

mod generate;
mod parts;
mod peers;
mod reasoning;
mod search;

pub(crate) use generate::{GridRequest, Signs, Symmetry, generate, random_grid};
pub(crate) use parts::{GridPart, clash, redundant};
pub(crate) use reasoning::{Advice, Difficulty, Inference, NotUnique, difficulty, hint, steps};
use search::probe;
pub(crate) use search::{FullGrid, count_solutions, possible, solution, solutions};
