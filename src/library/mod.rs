//! Every command, function and query: one row and one handler each, a file to a topic.

mod asking;
mod caption;
mod convert;
mod general;
mod hint;
mod literal;
mod loading;
mod making;
pub mod manual;
mod moves;
mod opening;
mod playing;
mod printing;
mod question;
mod record;
mod replay;
mod solving;
#[cfg(test)]
mod tests;
mod writing;

pub use convert::check_course;
pub use literal::read_literal;
pub use loading::{Loader, has_script_extension, hint_named};
pub use question::Question;
pub use writing::{Writer, format_for};

use crate::runtime::Library;

pub const LIBRARY: Library = Library(&[
    opening::TOPIC,
    playing::TOPIC,
    asking::TOPIC,
    solving::TOPIC,
    making::TOPIC,
    making::scenario::TOPIC,
    making::clues::TOPIC,
    general::numbers::TOPIC,
    general::lists::TOPIC,
    general::text::TOPIC,
    general::script::TOPIC,
]);
