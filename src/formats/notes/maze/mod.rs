//! A maze's facts, and the drawing that they explain.

mod drawing;
mod facts;
mod fence;
mod read;
mod write;

pub use drawing::Drawing;
pub use facts::Facts;
pub use fence::is_fenced;
pub use read::{Slip, claims, keywords, read};
pub use write::{covered, legend, notes, rows};
