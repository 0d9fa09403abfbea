//! Bytes to boards and back, with no file I/O.
//!
//! `text` states the grammar and cuts a file into lines and cells. `detect` tells its format, the
//! format's own module finds the rows and lists in it, and `build` makes a board of those. The
//! `collector` takes the boards, and has `remarks` check all the text that is left.
//!
//! Once the run is stopped, each loop over lines ends early, and `read` discards what came of it.

mod build;
mod collector;
mod course;
mod decode;
mod detect;
mod foreign;
mod format;
mod fpuzzles;
mod grid;
pub(crate) mod html;
mod json;
mod line;
mod lists;
mod notes;
mod options;
mod read;
mod remarks;
mod sokoban;
mod stream;
pub(crate) mod svg;
#[cfg(test)]
mod tests;
mod text;
mod unequal;
mod warnings;
mod write;

pub(crate) use decode::decode;
pub(crate) use format::Format;
pub(crate) use grid::drawing;
pub(crate) use notes::maze::{note_edit, win_condition};
pub(crate) use options::{Hint, MAX_FILE_SIZE, ReadOptions, Reading, Wanted};
pub(crate) use read::{read, read_json};
pub(crate) use stream::{Rest, Stream};
pub(crate) use svg::{CELL, SvgOptions, escaped, sprite, svg, terrain_svg};
pub(crate) use warnings::MAX_WARNINGS;
pub(crate) use write::{files, write};
