//! Text as people really save it, cut into lines and cells that remember where they came from.

mod class;
mod layout;
mod line;
mod slice;

pub use class::{Class, Tally, is_padding, is_quote, is_space, is_typographic};
pub use layout::Layout;
pub use line::{Line, Role};
pub use slice::Slice;
