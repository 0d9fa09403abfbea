//! The notes under a drawing: a line `where`, then one fact a line.
//!
//! `section` finds them and their drawing, `block` tells which game they are for, `caption` takes
//! the title and the story, and each game's file reads and writes that game's facts.

mod block;
mod caption;
pub mod maze;
mod note;
mod section;
pub mod sudoku;

pub use block::{Game, written};
pub use caption::notes as caption_notes;
pub use section::Section;
