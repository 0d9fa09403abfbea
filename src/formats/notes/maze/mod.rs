//! A maze's facts, and the drawing that they explain.

mod drawing;
mod facts;
mod fence;
mod read;
mod write;

pub(crate) use drawing::Drawing;
pub(crate) use facts::Facts;
pub(crate) use fence::is_fenced;
pub(crate) use read::{Slip, claims, is_a_rule, keywords, read};
pub(crate) use write::{covered, legend, notes, rows};
