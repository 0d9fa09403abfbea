//! What `play` needs of a terminal.

use super::{Key, Result};
use crate::picture::Line;

/// A window of text and a keyboard, which are the game's until this is dropped.
pub(crate) trait Screen {
    /// In characters and lines.
    fn size(&self) -> (usize, usize);

    /// Replaces all that is shown. What does not fit is cut off.
    fn show(&self, lines: &[Line]) -> Result;

    /// Waits up to this long for a key, and tells whether one is there to be read.
    fn wait(&self, milliseconds: u64) -> bool;

    /// The next key, or `None` if the screen must first be drawn again.
    fn read(&self) -> Result<Option<Key>>;
}
