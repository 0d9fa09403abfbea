//! The rows that have nothing to do with either game.

mod json;
pub mod lists;
pub mod numbers;
mod order;
pub mod script;
mod search;
pub mod text;
