//! The current board and its journal: undo, redo and history, written once for both games.

mod journal;
mod narration;
mod table;
#[cfg(test)]
mod tests;

pub use journal::{Game, Step};
pub use narration::narrate;
pub use table::{Revision, Table};
