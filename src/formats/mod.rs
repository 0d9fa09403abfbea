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
pub mod html;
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

pub use collection::collection;
pub use decode::decode;
pub use format::Format;
pub use grid::drawing;
pub use read::{Companions, Hint, Reading, read, read_first};
pub use stream::{Rest, Stream};
pub use svg::{CELL, SvgOptions, escaped, sprite, svg, terrain_svg};
pub use write::{files, write};
