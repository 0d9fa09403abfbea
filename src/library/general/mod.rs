//! The rows that have nothing to do with either game.

pub mod lists;
pub mod script;
pub mod text;
