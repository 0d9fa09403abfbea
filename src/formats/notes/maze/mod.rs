//! A maze's facts, and the drawing that they explain.

mod drawing;
mod edit;
mod facts;
mod fence;
mod reaction;
mod read;
mod rulebook;
mod words;
mod write;

pub(crate) use drawing::Drawing;
pub(crate) use edit::note_edit;
pub(crate) use facts::Facts;
pub(crate) use fence::is_fenced;
pub(crate) use read::{Slip, claims, is_a_rule, keywords, read, tile_in};
pub(crate) use write::{covered, legend, notes, rows, rulebook_notes};
