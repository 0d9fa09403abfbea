//! The current board and its journal: undo, redo and history, written once for both games.

mod games;
mod journal;
mod maze_words;
mod memo;
mod narration;
mod steps;
#[cfg(test)]
mod tests;

pub(crate) use games::{Games, Revision};
pub(crate) use journal::{Game, Mark, PencilMarks, Step};
pub(crate) use narration::narrate;
pub(crate) use steps::Steps;
