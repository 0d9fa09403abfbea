//! Our own format for other programs. Each version of its layout is promised for good.
//!
//! `read` and `write` are the frame, and each game's file has that game's keys.

mod bounded;
mod maze;
mod object;
mod read;
mod spelling;
mod sudoku;
mod write;

pub(crate) use read::{read, starts};
pub(crate) use write::write;
