use super::Grid;
use crate::solve::{Budget, Progress, Stopped};

/// The units of work between two reports to the budget's watcher: about two milliseconds.
const REPORT_EVERY: u64 = 200_000;

/// How many grids can be sorted in about as long.
const SORTED_AT_ONCE: usize = 10_000;

/// What the allocator and the list, while it doubles, add to each grid that is kept.
const GRID_OVERHEAD: usize = 24 + 3 * size_of::<Grid>();

/// Why an engine leaves off before it has seen every completion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    Enough,
    OutOfWork,
    Stopped(Stopped),
}

impl From<Stopped> for Halt {
    fn from(stopped: Stopped) -> Self {
        Self::Stopped(stopped)
    }
}

/// What a search has found and spent. Every engine reports here, and is told when to halt.
pub struct Findings<'a> {
    budget: Budget<'a>,
    limit: u64,
    found: u64,
    /// `None` when only the count is wanted.
    grids: Option<Vec<Grid>>,
    /// The bytes that the engine itself holds.
    held: usize,
    guesses: u64,
    spent: u64,
    allowance: u64,
    next_report: u64,
}

impl<'a> Findings<'a> {
    pub fn counting(limit: Option<u64>, budget: Budget<'a>) -> Self {
        Self {
            budget,
            limit: limit.unwrap_or(u64::MAX),
            found: 0,
            grids: None,
            held: 0,
            guesses: 0,
            spent: 0,
            allowance: u64::MAX,
            next_report: REPORT_EVERY,
        }
    }

    pub fn listing(limit: Option<u64>, budget: Budget<'a>) -> Self {
        Self { grids: Some(Vec::new()), ..Self::counting(limit, budget) }
    }

    pub fn allowing(self, allowance: u64) -> Self {
        Self { allowance, ..self }
    }

    pub fn found(&self) -> u64 {
        self.found
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    pub fn into_sorted_grids(mut self) -> Result<Vec<Grid>, Stopped> {
        let mut grids = self.grids.take().unwrap_or_default();
        self.sort(&mut grids)?;
        Ok(grids)
    }

    pub fn wants_more(&self) -> Result<(), Halt> {
        if self.found < self.limit { Ok(()) } else { Err(Halt::Enough) }
    }

    /// Counts a completion. It is written out only if it is to be kept.
    pub fn record(&mut self, grid: impl FnOnce() -> Grid) -> Result<(), Halt> {
        if let Some(grids) = &mut self.grids {
            grids.push(grid());
            self.hold(self.held)?;
        }
        self.found += 1;
        self.wants_more()
    }

    /// Halts unless the engine may hold `bytes`, beside the grids that are kept and one more.
    pub fn hold(&mut self, bytes: usize) -> Result<(), Halt> {
        self.held = bytes;
        let grids = self.grids.as_deref().unwrap_or_default();
        let kept = grids.first().map_or(0, |grid| (grids.len() + 1) * (grid.len() + GRID_OVERHEAD));
        Ok(self.budget.afford(bytes + kept, self.progress())?)
    }

    /// Forgets the completions so far, for an engine that will find them again.
    pub fn start_over(&mut self) {
        self.found = 0;
        self.grids.iter_mut().for_each(Vec::clear);
    }

    pub fn guess(&mut self) {
        self.guesses += 1;
    }

    pub fn spend(&mut self, work: u64) -> Result<(), Halt> {
        self.spent += work;
        if self.spent >= self.next_report {
            self.next_report = self.spent + REPORT_EVERY;
            self.budget.check(self.progress())?;
        }
        if self.spent <= self.allowance { Ok(()) } else { Err(Halt::OutOfWork) }
    }

    /// Sorts a part at a time, so that the watcher can stop it.
    fn sort(&self, grids: &mut [Grid]) -> Result<(), Stopped> {
        if grids.len() <= SORTED_AT_ONCE {
            grids.sort_unstable();
            return Ok(());
        }
        self.budget.check(self.progress())?;
        let (lower, _, higher) = grids.select_nth_unstable(grids.len() / 2);
        self.sort(lower)?;
        self.sort(higher)
    }

    fn progress(&self) -> Progress {
        Progress::Sudoku { solutions: self.found, guesses: self.guesses }
    }
}
