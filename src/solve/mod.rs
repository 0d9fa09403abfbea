//! Search, reasoning and generators. Limits and progress are passed in; answers come back as data.

mod budget;
pub mod maze;
mod random;
pub mod sudoku;

pub use budget::{Budget, Progress, Stopped, Unmet};
pub use random::Random;
