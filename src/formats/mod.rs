//! Bytes to boards and back, with no file I/O.
//!
//! `text` cuts a file into lines and cells, `detect` tells its format, the format's own module
//! finds the rows and lists in it, and `build` makes a board of those. The `collector` takes the
//! boards, and has `unread` judge all the text that is left.
//!
//! Once the run is stopped, each loop over lines ends early, and `read` discards what came of it.

mod build;
mod collector;
mod course_table;
mod csv;
mod decode;
mod detect;
mod feature;
mod format;
mod fpuzzles;
mod grid;
pub(crate) mod html;
mod json;
mod line;
mod lists;
mod notes;
mod options;
mod prolog;
mod read;
mod result;
mod stream;
pub(crate) mod svg;
#[cfg(test)]
mod tests;
mod text;
mod tuple;
mod unequal;
mod unread;
mod warnings;
mod write;

pub(crate) use decode::decode;
pub(crate) use format::Format;
pub(crate) use grid::drawing;
pub(crate) use notes::maze::note_edit;
pub(crate) use options::{Hint, MAX_FILE_SIZE, ReadOptions, Reading, Wanted};
pub(crate) use read::{read, read_json};
pub(crate) use stream::{Rest, Stream};
pub(crate) use svg::{CELL, SvgOptions, escaped, sprite, svg, terrain_svg};
pub(crate) use warnings::MAX_WARNINGS;
pub(crate) use write::{files, write};
