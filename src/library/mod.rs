//! Every command, function and query: one row and one handler each, a file to a topic.

mod asking;
mod caption;
mod confined;
mod convert;
mod general;
mod hint;
mod literal;
mod loading;
mod making;
pub(crate) mod manual;
mod moves;
mod opening;
mod overwriting;
mod playing;
mod printing;
mod question;
mod reading;
mod record;
mod replay;
mod solving;
#[cfg(test)]
mod tests;
mod writing;

pub(crate) use convert::check_course;
pub(crate) use literal::read_literal;
pub(crate) use loading::{Loader, ScriptMark, has_script_extension, hint_named};
pub(crate) use overwriting::Saving;
pub(crate) use question::Question;
#[cfg(all(feature = "browser", target_family = "wasm"))]
pub(crate) use replay::exact_literal;
pub(crate) use writing::{Writer, format_for};

use crate::runtime::Library;

pub(crate) const LIBRARY: Library = Library(&[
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
    general::testing::TOPIC,
]);
