//! The current board and its journal: undo, redo and history, written once for both games.

mod games;
mod journal;
mod maze_words;
mod memo;
mod narration;
#[cfg(test)]
mod tests;

pub use games::{Games, Revision};
pub use journal::{Game, PencilMarks, Step};
pub use narration::narrate;
