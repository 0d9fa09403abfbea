//! Completing, counting, explaining and making sudokus and futoshikis.

mod search;

pub use search::{Grid, count_solutions, solution, solutions};
