//! The rows that have nothing to do with either game.

mod json;
pub(crate) mod lists;
pub(crate) mod numbers;
mod order;
pub(crate) mod script;
mod search;
pub(crate) mod testing;
pub(crate) mod text;
