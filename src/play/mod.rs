//! A game under the keys. A [`Session`] turns keys into moves and the game into pages of markup; a
//! front end supplies the [`Screen`], and the caller the loop.

mod advice;
mod grid;
mod layout;
mod maze;
pub(crate) mod menu;
mod page;
mod par;
mod screen;
mod scrolling;
mod session;
#[cfg(test)]
mod tests;
mod timeline;

pub(crate) use screen::{Key, Screen};
pub(crate) use session::{Exit, Options, Session};

type Result<T = ()> = std::result::Result<T, crate::diagnostic::Diagnostic>;
