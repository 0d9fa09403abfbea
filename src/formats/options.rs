//! What a caller asks of reading, and what it gets.

use std::sync::Arc;

use super::Format;
use super::fpuzzles::Omission;
use crate::diagnostic::{Diagnostic, Result, Source, Span};
use crate::meter::{Budget, Progress, Stop};
use crate::rules::{Board, Kind};

/// The most bytes that a puzzle file may have, or unpack to.
pub(crate) const MAX_FILE_SIZE: usize = 256 << 20;

#[derive(Clone, Copy)]
pub(crate) struct ReadOptions<'a> {
    pub hint: Hint,
    pub wanted: Wanted,
    pub companions: Companions<'a>,
    pub stop: &'a Stop,
    /// Hears of progress through a long collection.
    pub watch: &'a dyn Fn(Progress),
}

/// What the user said a text is.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hint {
    pub format: Option<Format>,
    pub kind: Option<Kind>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wanted {
    /// The first puzzle, whatever follows it.
    First,
    /// As `Puzzles`, but a remark after the first tuple ends the reading, as `load` wants.
    One,
    /// Every board, except a grid that is the solution of the puzzle above it.
    Puzzles,
    /// Every board, so that any saved list of boards reads back whole.
    Boards,
}

/// Fetches a file beside the one being read, by its path; `None` if there is no such file.
pub(crate) type Companions<'a> = &'a dyn Fn(&str) -> Result<Option<Arc<Source>>>;

/// The puzzles in a text.
#[derive(Debug)]
pub(crate) struct Reading {
    /// Never empty.
    pub boards: Vec<Board>,
    pub warnings: Vec<Diagnostic>,
    /// What was left out of some boards, which may be used only if a search then allows it.
    pub omissions: Vec<Omission>,
    /// Whether the last board came with a list of moves, even an empty one.
    pub has_move_list: bool,
    /// The stretches of text between the boards: titles, comments and other remarks.
    pub remarks: Vec<Span>,
}

/// For a text with no files beside it, and no time limit.
impl Default for ReadOptions<'_> {
    fn default() -> Self {
        Self {
            hint: Hint::default(),
            wanted: Wanted::Puzzles,
            companions: &|_| Ok(None),
            stop: Budget::default().stop,
            watch: &|_| (),
        }
    }
}
