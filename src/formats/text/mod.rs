//! Text as people really save it, cut into lines and cells that remember where they came from.

mod class;
mod dialect;
mod line;
mod number;
mod slice;
mod title;

pub use class::{Census, Class, is_padding, is_quote, is_space, is_typographic};
pub use dialect::Dialect;
pub use line::{Line, Role};
pub use number::{is_digits, is_missing, whole_decimal};
pub use slice::Slice;
pub use title::title_in;
