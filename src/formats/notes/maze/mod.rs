//! A maze's notes. `read` turns them into [`Facts`], which make a maze of a drawing, and `write` is the
//! way back.

mod edit;
mod facts;
mod fence;
mod parser;
mod reaction;
mod read;
mod write;

pub(crate) use edit::{note_edit, win_condition};
pub(crate) use facts::Facts;
pub(crate) use fence::{fenced, frame_around};
pub(crate) use read::{KEYWORDS, claims, is_a_rule, read, tile_in};
pub(crate) use write::{covered, legend, notes, rows, rulebook_notes};
