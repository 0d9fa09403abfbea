//! The current board and its journal: undo, redo and history, written once for both games.

mod games;
mod journal;
mod maze_words;
mod memo;
mod narration;
#[cfg(test)]
mod tests;

pub(crate) use games::{Games, Revision};
pub(crate) use journal::{Game, PencilMarks, Step};
pub(crate) use narration::narrate;
