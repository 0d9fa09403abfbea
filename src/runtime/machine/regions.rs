//! Stack unwinding. A region is a block that must be cleaned up however it ends: `with`, `capture`,
//! `expect error` or `try`. The last two catch errors.

use std::mem::replace;

use super::Machine;
use crate::diagnostic::{Code, Diagnostic};
use crate::game::{Game, Games};
use crate::rules::Board;
use crate::runtime::bytecode::{CodeAddress, RegionKind, Register};
use crate::runtime::{Context, Result, Text, Value};

pub(crate) enum Region {
    With(Box<OuterGame>),
    Capture,
    ExpectError { text: String, exit: CatchPoint },
    Try(CatchPoint),
}

/// What `with`, or a search's question about a position, sets aside.
pub(crate) struct OuterGame {
    games: Games,
    is_searched_position: bool,
}

impl Context<'_> {
    /// Makes a board the current one, with no history.
    pub(super) fn switch_to(&mut self, board: &Board, is_searched_position: bool) -> OuterGame {
        OuterGame {
            games: replace(self.games, Games::holding(Game::new(board.clone(), None))),
            is_searched_position: replace(&mut self.is_searched_position, is_searched_position),
        }
    }

    /// Returns the inner game, as it was left.
    pub(super) fn switch_back(&mut self, outer: OuterGame) -> Games {
        self.is_searched_position = outer.is_searched_position;
        replace(self.games, outer.games)
    }
}

impl Region {
    const fn catches(&self) -> bool {
        matches!(self, Self::ExpectError { .. } | Self::Try(_))
    }
}

/// Where the machine goes on after a region has caught an error.
pub(crate) struct CatchPoint {
    /// The op that opened the region.
    pub opened_at: usize,
    target: usize,
    base: usize,
    callers: usize,
    /// The stack from here up belongs to the region.
    pub floor: usize,
}

impl Machine<'_, '_> {
    pub(super) fn enter(
        &mut self,
        kind: RegionKind,
        first: Register,
        target: CodeAddress,
    ) -> Result {
        let exit = self.catch_point(first, target);
        let region = match (kind, self.take(first)) {
            (RegionKind::Capture, _) => {
                self.cx.captures.push(Text::default());
                Region::Capture
            }
            (RegionKind::With, Value::Board(board)) => {
                Region::With(Box::new(self.cx.switch_to(&board, false)))
            }
            (RegionKind::With, other) => {
                return Err(other
                    .is_not("a board")
                    .help("`maze(text)` makes one of text, and `boards(path)[1]` of a file"));
            }
            (RegionKind::ExpectError, Value::Text(text)) => {
                Region::ExpectError { text: text.to_string(), exit }
            }
            (RegionKind::Try, _) => Region::Try(exit),
            (_, other) => return Err(other.is_not("a string")),
        };
        self.cx.catchers += usize::from(region.catches());
        self.regions.push(region);
        Ok(())
    }

    /// Ends the innermost region, whose block raised no error.
    pub(super) fn leave(&mut self, first: Register) -> Result {
        match self.pop_region() {
            Some(Region::With(outer)) => drop(self.cx.switch_back(*outer)),
            Some(Region::Capture) => *self.slot(first) = self.cx.captures.pop().into(),
            Some(Region::ExpectError { exit, .. }) => {
                self.note_expectation(false);
                self.pc = exit.opened_at + 1;
                return Err(Diagnostic::new(
                    Code::ExpectFailed,
                    "an error was expected, but the block raised none",
                ));
            }
            Some(Region::Try(_)) | None => {}
        }
        Ok(())
    }

    /// Gives an error its context, and unwinds regions until one catches it.
    #[cold]
    pub(super) fn raise(&mut self, error: Diagnostic) -> Result {
        let mut error = self.with_trace(error);
        // Work that was cut short may fail in any words, and nothing may catch those.
        if !self.ends_the_run(&error)
            && let Err(mut reason) = self.cx.settings.stop.check()
        {
            reason.labels = std::mem::take(&mut error.labels);
            error = reason;
        }
        let is_caught =
            self.cx.catchers > 0 && error.code != Code::ExpectFailed && !self.ends_the_run(&error);
        if !is_caught && !matches!(error.code, Code::Interrupted | Code::Quit) {
            self.add_context(&mut error);
            self.pause_at_failure(&error);
        }
        while let Some(region) = self.pop_region() {
            match region {
                Region::With(outer) => drop(self.cx.switch_back(*outer)),
                Region::Capture => drop(self.cx.captures.pop()),
                _ if !is_caught => {}
                Region::Try(exit) => {
                    self.resume(&exit);
                    let (code, message) = (error.code.name().into(), error.message.as_str().into());
                    self.stack.values[exit.floor] =
                        Value::record([("code", code), ("message", message)])?;
                    return Ok(());
                }
                Region::ExpectError { text, exit } => {
                    let is_expected =
                        error.code.name().contains(&text) || error.message.contains(&text);
                    self.resume(&exit);
                    self.note_expectation(is_expected);
                    if is_expected {
                        return Ok(());
                    }
                    self.pc = exit.opened_at + 1;
                    return self.raise(other_error(&text, error));
                }
            }
        }
        Err(error)
    }

    pub(super) fn ends_the_run(&self, error: &Diagnostic) -> bool {
        matches!(error.code, Code::Timeout | Code::Interrupted | Code::Quit)
            || self.cx.exit_status.is_some()
    }

    fn pop_region(&mut self) -> Option<Region> {
        self.regions.pop().inspect(|region| self.cx.catchers -= usize::from(region.catches()))
    }

    /// For the present op, whose block uses the registers from `first` up.
    pub(super) fn catch_point(&self, first: Register, target: CodeAddress) -> CatchPoint {
        CatchPoint {
            opened_at: self.pc - 1,
            target: target as usize,
            base: self.base,
            callers: self.stack.callers.len(),
            floor: self.base + first.index(),
        }
    }

    pub(super) fn resume(&mut self, exit: &CatchPoint) {
        self.stack.values[exit.floor..].fill(Value::None);
        self.stack.callers.truncate(exit.callers);
        (self.pc, self.base) = (exit.target, exit.base);
    }
}

fn other_error(expected: &str, raised: Diagnostic) -> Diagnostic {
    let message = format!(
        "an error with {expected:?} was expected, but the block raised [{}] {}",
        raised.code.name(),
        raised.message
    );
    let mut failure = Diagnostic::new(Code::ExpectFailed, message);
    failure.labels.extend(raised.labels.first().cloned());
    failure
}
