//! The limits on all work: Ctrl-C, time-outs, steps and memory.
//!
//! A [`Stop`] belongs to a run: Ctrl-C, a time-out and the step limit all end it. A [`Budget`] adds
//! the memory that one search may hold, and who hears of its progress. Whatever may take long makes
//! a [`Meter`] from a budget and ticks it, and so obeys all of these. Code that has no meter calls
//! [`poll`]. Nothing here reads a clock, so work with an allowance of steps ends at the same point on
//! every machine.

mod allocator;
mod budget;
pub(crate) mod memory;
mod progress;
mod stop;
#[cfg(test)]
mod tests;

pub use allocator::CountingAllocator;
pub(crate) use budget::{Budget, Stopped};
pub(crate) use progress::{Progress, Task};
pub(crate) use stop::{Stop, poll};

use crate::diagnostic::Diagnostic;
use progress::WORK_BETWEEN_REPORTS;

/// Counts the steps and the memory of one piece of work against its budget.
///
/// A step is worth about ten nanoseconds: a round of a script's loop, or a solver's look at a cell.
pub struct Meter<'a> {
    budget: Budget<'a>,
    task: Task,
    work: u64,
    /// The part of the work that the run's step limit has been charged for.
    charged: u64,
    next_report: u64,
    /// The step at which the nearest allowance runs out.
    most_work: u64,
    /// The next report, or the end of an allowance if that is sooner.
    next_check: u64,
    is_cancelled: bool,
    /// The most that [`memory::held`] may be, or `None` for the running script's ceiling.
    ceiling: Option<i64>,
    /// The thread's total of allocated bytes when [`memory::settle`] last counted them as work.
    settled_bytes: i64,
    /// For [`Task::Maze`]: no solution is shorter than this.
    pub depth: usize,
    pub positions: u64,
    /// For [`Task::Sudoku`].
    pub solutions: u64,
    pub guesses: u64,
}

impl<'a> Meter<'a> {
    pub fn new(budget: Budget<'a>, task: Task) -> Self {
        let mut meter = Self {
            budget,
            task,
            work: 0,
            charged: 0,
            next_report: 0,
            most_work: u64::MAX,
            next_check: 0,
            is_cancelled: false,
            ceiling: (task != Task::Plain).then(|| memory::above(memory::held(), budget.memory)),
            settled_bytes: allocator::allocated(),
            depth: 0,
            positions: 0,
            solutions: 0,
            guesses: 0,
        };
        meter.plan_report();
        meter
    }

    /// A meter that never stops, for work that is known to be small.
    pub fn unlimited() -> Self {
        let mut meter = Self::new(Budget::default(), Task::Plain);
        meter.ceiling = Some(i64::MAX);
        meter
    }

    /// The steps taken so far.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// Counts some steps, and now and then asks whether to go on.
    #[inline]
    pub fn tick(&mut self, steps: usize) -> Result<(), Stopped> {
        self.work += steps as u64;
        if self.work < self.next_check { Ok(()) } else { self.check() }
    }

    /// [`tick`](Self::tick), for code whose errors are diagnostics.
    #[inline]
    pub fn charge(&mut self, steps: usize) -> Result<(), Diagnostic> {
        self.tick(steps).map_err(|stopped| self.budget.stop.explain(stopped))
    }

    /// Counts one step and returns true, or returns false if the caller must [`tick`](Self::tick).
    #[inline(always)]
    pub fn try_step(&mut self) -> bool {
        let may = self.work + 1 < self.next_check && !self.budget.stop.is_requested();
        if may {
            self.work += 1;
        }
        may
    }

    /// Counts steps without checking any limit. The next tick checks them.
    #[inline]
    pub fn count(&mut self, steps: u64) {
        self.work += steps;
    }

    /// Runs `work`, and gives it up with `None` once it has taken more than `allowance` steps.
    /// Allowances nest: the end of an outer one passes through the inner ones as an error.
    pub fn within<T>(
        &mut self,
        allowance: u64,
        work: impl FnOnce(&mut Self) -> Result<T, Stopped>,
    ) -> Result<Option<T>, Stopped> {
        let outer = self.most_work;
        let own = self.work.saturating_add(allowance);
        self.allow(outer.min(own));
        let result = work(self);
        self.allow(outer);
        match result {
            Err(Stopped::Cancelled(_)) if !self.is_cancelled && own <= outer && own < self.work => {
                Ok(None)
            }
            result => result.map(Some),
        }
    }

    pub fn progress(&self) -> Progress {
        match self.task {
            Task::Plain => Progress::Unknown,
            Task::Maze => Progress::Maze { depth: self.depth, positions: self.positions },
            Task::Sudoku => Progress::Sudoku { solutions: self.solutions, guesses: self.guesses },
            Task::Generating { allowance } => Progress::Generating {
                percent: (100 * self.work / allowance.max(1)).min(100) as u8,
            },
        }
    }

    #[cold]
    fn check(&mut self) -> Result<(), Stopped> {
        if self.work >= self.next_report {
            self.spend_steps();
            self.budget.check(self.progress()).inspect_err(|_| self.is_cancelled = true)?;
            self.plan_report();
            self.afford(0)?;
        }
        if self.work > self.most_work { Err(Stopped::Cancelled(self.progress())) } else { Ok(()) }
    }

    fn plan_report(&mut self) {
        let until_spent = self.budget.stop.steps_left().saturating_add(1);
        self.next_report = self.work + WORK_BETWEEN_REPORTS.min(until_spent);
        self.allow(self.most_work);
    }

    fn allow(&mut self, most_work: u64) {
        self.most_work = most_work;
        self.next_check = self.next_report.min(most_work.saturating_add(1));
    }

    fn spend_steps(&mut self) {
        self.budget.stop.spend(self.work - self.charged);
        self.charged = self.work;
    }
}

/// Work too short for a report counts against the step limit too.
impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.spend_steps();
    }
}
