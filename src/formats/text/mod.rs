//! Text as people really save it, cut into lines and cells that remember where they came from.

mod class;
mod dialect;
mod line;
mod number;
mod slice;
mod title;

pub(crate) use class::{Census, Class, is_padding, is_quote, is_space, is_typographic};
pub(crate) use dialect::Dialect;
pub(crate) use line::{Line, Role};
pub(crate) use number::{is_digits, is_missing, whole_decimal};
pub(crate) use slice::Slice;
pub(crate) use title::title_in;
