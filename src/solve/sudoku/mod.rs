//! Completing, counting, explaining and making sudokus and futoshikis.

mod generate;
mod reasoning;
mod search;

pub use generate::{Request, Signs, Symmetry, generate, random_grid};
pub use reasoning::{Advice, Difficulty, Inference, NotUnique, difficulty, hint, steps};
pub use search::{Grid, count_solutions, solution, solutions};
use search::{Probe, probe};
