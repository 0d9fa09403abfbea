//! The grammar of a puzzle text. What a line is depends on its characters and its position, and
//! never on its words.
//!
//! ```text
//! text    = { record | remark | blank }
//! record  = [ title ] drawing [ notes ]
//! drawing = row { row | signs | divider }
//! notes   = "where" { note }                  up to an empty line
//!
//! row     = a line whose characters all are cells of one game, or stand between cells
//! signs   = a line of ^ and v
//! divider = a line between boxes, such as ---+---
//! label   = a size, a short number, or a line such as ----, **** or # 12
//! title   = any other line, nearest above a drawing
//! remark  = any other line
//! ```
//!
//! A label is a row if it touches rows of its own width. `line` gives each line its role, `grid`
//! finds the drawings, and `remarks` refuses a title or a remark that has the shape of data.

mod class;
mod dialect;
mod line;
mod slice;

pub(crate) use class::{CharCounts, Class, is_padding, is_quote, is_space, is_typographic};
pub(crate) use dialect::{Dialect, is_missing, is_one_cell, visible_chars, whole_number};
pub(crate) use line::{LineRole, TextLine};
pub(crate) use slice::Slice;
