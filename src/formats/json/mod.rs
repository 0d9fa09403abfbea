//! Our own format for other programs. The newest version is written, and every version is read.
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

/// The newest version of the layout.
const VERSION: u64 = 3;
