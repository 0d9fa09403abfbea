//! What one search may use, and why it may stop without an answer.

use std::cell::Cell;
use std::ops::ControlFlow;

use super::progress::WORK_BETWEEN_REPORTS;
use super::{Progress, Stop};

/// What a piece of long work may use, and who watches it.
#[derive(Clone, Copy)]
pub struct Budget<'a> {
    /// The most bytes that it may hold at any moment, growing tables and the answer included.
    pub memory: usize,
    pub stop: &'a Stop,
    /// Called with the progress many times a second. It returns `Break` to cancel the work.
    pub watch: &'a dyn Fn(Progress) -> ControlFlow<()>,
}

/// Why work ended without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stopped {
    Cancelled(Progress),
    OutOfMemory(Progress),
}

impl<'a> Budget<'a> {
    pub const DEFAULT_MEMORY: usize = 2 << 30;

    /// A budget with the default memory and no progress reports.
    pub fn until(stop: &'a Stop) -> Self {
        Self { memory: Self::DEFAULT_MEMORY, stop, watch: &|_| ControlFlow::Continue(()) }
    }

    /// Runs `work`, and gives it up with `None` at about `allowance` steps or the end of its memory.
    pub fn within<T>(
        self,
        allowance: u64,
        work: impl FnOnce(Budget<'_>) -> Result<T, Stopped>,
    ) -> Result<Option<T>, Stopped> {
        let spent = Cell::new(0);
        let watch = |progress| {
            spent.set(spent.get() + WORK_BETWEEN_REPORTS);
            if spent.get() > allowance { ControlFlow::Break(()) } else { (self.watch)(progress) }
        };
        match work(Budget { watch: &watch, ..self }) {
            Err(stopped @ Stopped::Cancelled(_)) if spent.get() <= allowance => Err(stopped),
            result => Ok(result.ok()),
        }
    }

    /// Reports progress, and stops if the run has ended or the watcher says so.
    pub fn check(&self, progress: Progress) -> Result<(), Stopped> {
        self.stop.listen();
        let goes_on = (self.watch)(progress).is_continue() && !self.stop.is_requested();
        if goes_on { Ok(()) } else { Err(Stopped::Cancelled(progress)) }
    }
}

impl Default for Budget<'_> {
    fn default() -> Self {
        static NEVER: Stop = Stop::new();
        Self::until(&NEVER)
    }
}
