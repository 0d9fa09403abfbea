//! The course's files. Its three input formats lay out the same `parts`, which one builder turns
//! into a board.

pub(super) mod csv;
mod haskell;
pub(super) mod output;
mod parts;
pub(super) mod prolog;
pub(super) mod tuple;
pub(super) mod write;

pub(super) use parts::directions;
