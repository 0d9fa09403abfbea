//! Search, reasoning and generators. Limits and progress are passed in; answers come back as data.

pub(crate) mod course;
pub(crate) mod maze;
mod random;
pub(crate) mod sudoku;
mod unmet;

pub(crate) use random::Random;
pub(crate) use unmet::Unmet;
