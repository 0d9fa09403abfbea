//! The notes under a drawing: a line `where`, then one fact a line.
//!
//! `block` finds them and their drawing, `caption` takes the title and the story, and each game's
//! file reads and writes that game's facts.

mod block;
mod caption;
pub(crate) mod maze;
mod note;
pub(crate) mod sudoku;

pub(crate) use block::{Notes, refuse_stray, written};
pub(crate) use caption::notes as caption_notes;
pub(crate) use note::Note;
