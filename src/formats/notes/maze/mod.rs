//! A maze's facts, and the drawing that they explain.

mod edit;
mod facts;
mod fence;
mod reaction;
mod read;
mod rulebook;
mod words;
mod write;

pub(crate) use edit::note_edit;
pub(crate) use facts::Facts;
pub(crate) use fence::{fenced, frame_around};
pub(crate) use read::{KEYWORDS, claims, is_a_rule, read, tile_in};
pub(crate) use write::{covered, legend, notes, rows, rulebook_notes};
