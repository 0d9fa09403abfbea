//! Bytes to boards and back, with no file I/O.
//!
//! `text` cuts a file into lines and cells, `detect` tells its format, the format's own module
//! finds the rows and lists in it, and `build` makes a board of those. The `collector` takes the
//! boards, and has `unread` judge all the text that is left.

mod build;
mod collection;
mod collector;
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
mod prolog;
mod read;
mod result;
mod stream;
mod svg;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod tuple;
mod unequal;
mod unread;
mod write;

pub(crate) use collection::collection;
pub(crate) use decode::decode;
pub(crate) use format::Format;
pub(crate) use grid::drawing;
pub(crate) use read::{Companions, Hint, Reading, read, read_first};
pub(crate) use stream::{Rest, Stream};
pub(crate) use svg::{CELL, SvgOptions, escaped, sprite, svg, terrain_svg};
pub(crate) use write::{files, write};
