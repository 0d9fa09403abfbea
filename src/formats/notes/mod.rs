//! The notes under a drawing: a line `where`, then one fact a line.
//!
//! `section` finds them and their drawing, `block` tells which game they are for, `caption` takes
//! the title and the story, and each game's file reads and writes that game's facts.

mod block;
mod caption;
pub(crate) mod maze;
mod note;
mod section;
pub(crate) mod sudoku;

pub(crate) use block::{Subject, is_a_fact, written};
pub(crate) use caption::notes as caption_notes;
pub(crate) use note::Note;
pub(crate) use section::Section;
