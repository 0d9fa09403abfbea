//! Search, reasoning and generators. Limits and progress are passed in; answers come back as data.

pub mod maze;
mod random;
pub mod sudoku;
mod unmet;

pub use crate::meter::{Budget, Progress, Stopped};
pub use random::Random;
pub use unmet::Unmet;
