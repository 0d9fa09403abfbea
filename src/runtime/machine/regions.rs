//! Blocks that must be wound up however they end: `with`, `capture`, `expect error` and `test`.

use super::Machine;
use crate::diagnostic::{Code, Diagnostic};
use crate::game::{Game, Games};
use crate::rules::Board;
use crate::runtime::bytecode::{CodeAddress, RegionKind, Register};
use crate::runtime::{Result, Text, Value};
use crate::solve::Random;

pub(crate) enum Region {
    With(Box<Games>),
    Capture,
    ExpectError { text: String, exit: CatchPoint },
    Test { before: Box<Snapshot>, exit: CatchPoint },
}

/// Where the machine goes on after a region has caught an error.
pub(crate) struct CatchPoint {
    /// The op that opened the region.
    opened_at: usize,
    target: usize,
    base: usize,
    callers: usize,
    /// The stack from here up belongs to the region.
    floor: usize,
}

/// What a test may change and must not keep, beside variables.
pub(crate) struct Snapshot {
    games: Games,
    random: Random,
}

impl Machine<'_, '_> {
    pub(super) fn enter(
        &mut self,
        kind: RegionKind,
        first: Register,
        target: CodeAddress,
    ) -> Result {
        let floor = self.base + first.index();
        let exit = CatchPoint {
            opened_at: self.pc - 1,
            target: target as usize,
            base: self.base,
            callers: self.stack.callers.len(),
            floor,
        };
        let region = match (kind, self.take(first)) {
            (RegionKind::Capture, _) => {
                self.cx.captures.push(Text::default());
                Region::Capture
            }
            (RegionKind::With, Value::Board(board)) => {
                let games = Games::holding(Game::new(Board::clone(&board), None));
                Region::With(Box::new(std::mem::replace(self.cx.games, games)))
            }
            (RegionKind::With, other) => {
                return Err(other
                    .is_not("a board")
                    .help("`maze(text)` makes one of text, and `boards(path)[1]` of a file"));
            }
            (RegionKind::ExpectError, Value::Text(text)) => {
                Region::ExpectError { text: text.to_string(), exit }
            }
            (RegionKind::Test, Value::Text(name)) if self.cx.host.test_starts(&name) => {
                Region::Test { before: self.snapshot(), exit }
            }
            (RegionKind::Test, Value::Text(_)) => {
                self.pc = exit.target;
                return Ok(());
            }
            (_, other) => return Err(other.is_not("a string")),
        };
        self.regions.push(region);
        Ok(())
    }

    /// Ends the innermost region, whose block raised no error.
    pub(super) fn leave(&mut self, first: Register) -> Result {
        match self.regions.pop() {
            Some(Region::With(games)) => *self.cx.games = *games,
            Some(Region::Capture) => *self.slot(first) = self.cx.captures.pop().into(),
            Some(Region::ExpectError { exit, .. }) => {
                self.note_expectation(false);
                self.pc = exit.opened_at + 1;
                return Err(Diagnostic::new(
                    Code::ExpectFailed,
                    "an error was expected, but the block raised none",
                ));
            }
            Some(Region::Test { before, exit }) => self.end_test(*before, &exit, None),
            None => {}
        }
        Ok(())
    }

    /// Winds regions up until one catches the error.
    pub(super) fn unwind(&mut self, mut error: Diagnostic) -> Result {
        let mut ends_the_run = matches!(error.code, Code::Timeout | Code::Interrupted | Code::Quit);
        // Work that was cut short may fail in any words, and nothing may catch those.
        if !ends_the_run && let Err(mut reason) = self.cx.settings.stop.check() {
            reason.labels = std::mem::take(&mut error.labels);
            (error, ends_the_run) = (reason, true);
        }
        while let Some(region) = self.regions.pop() {
            match region {
                Region::With(games) => *self.cx.games = *games,
                Region::Capture => drop(self.cx.captures.pop()),
                Region::ExpectError { .. } if ends_the_run || error.code == Code::ExpectFailed => {}
                Region::ExpectError { text, exit } => {
                    let is_expected =
                        error.code.name().contains(&text) || error.message.contains(&text);
                    self.resume(&exit);
                    self.note_expectation(is_expected);
                    if is_expected {
                        return Ok(());
                    }
                    self.pc = exit.opened_at + 1;
                    error = self.with_trace(other_error(&text, error));
                }
                Region::Test { before, exit } if ends_the_run => self.restore(*before, &exit),
                Region::Test { before, exit } => {
                    self.end_test(*before, &exit, Some(error));
                    return Ok(());
                }
            }
        }
        Err(error)
    }

    fn snapshot(&mut self) -> Box<Snapshot> {
        self.cx.globals.begin_test();
        let copy = self.cx.games.current().cloned().map(Games::holding).unwrap_or_default();
        Box::new(Snapshot {
            games: std::mem::replace(self.cx.games, copy),
            random: self.cx.random.clone(),
        })
    }

    fn end_test(&mut self, before: Snapshot, exit: &CatchPoint, failure: Option<Diagnostic>) {
        self.restore(before, exit);
        self.cx.host.test_ended(failure);
    }

    fn restore(&mut self, before: Snapshot, exit: &CatchPoint) {
        self.resume(exit);
        self.cx.globals.end_test();
        *self.cx.games = before.games;
        *self.cx.random = before.random;
    }

    fn resume(&mut self, exit: &CatchPoint) {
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
