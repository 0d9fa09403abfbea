use super::draft::{Draft, Fact};
use crate::rules::Sudoku;
use crate::solve::sudoku::reasoning::{Layout, Pencil};
use crate::solve::sudoku::{Difficulty, Grid, Probe, probe};
use crate::solve::{Budget, Progress, Stopped};

/// The work between two reports of progress.
const REPORT_EVERY: u64 = 200_000;

/// The work for each cell of the grid that a quick question may take.
const QUICK_WORK: u64 = 2_000;

/// How hard to try for an answer from the search.
#[derive(Clone, Copy, Debug)]
pub enum Effort {
    Quick,
    /// With all the work that is left.
    Full,
}

/// Why the search for a puzzle ends early.
#[derive(Clone, Copy, Debug)]
pub enum Halt {
    OutOfWork,
    Stopped(Stopped),
}

/// Answers the questions that are asked about drafts, and counts the work that they take.
pub struct Examiner<'a> {
    pub layout: &'a Layout,
    budget: Budget<'a>,
    allowance: u64,
    spent: u64,
    /// When to stop: at the end of the allowance, or sooner.
    limit: u64,
    next_report: u64,
}

/// How far reasoning gets with a puzzle.
pub struct Reasoned<'a> {
    /// The hardest technique needed, if it got to the end.
    pub grade: Option<Difficulty>,
    pub pencil: Pencil<'a>,
}

impl<'a> Examiner<'a> {
    pub const fn new(layout: &'a Layout, allowance: u64, budget: Budget<'a>) -> Self {
        Self { layout, budget, allowance, spent: 0, limit: allowance, next_report: 0 }
    }

    pub fn stop_within(&mut self, work: u64) {
        self.limit = self.limit.min(self.spent + work);
    }

    /// Reasons with the techniques up to `ceiling`, short of trials.
    pub fn reason(&mut self, draft: &Draft, ceiling: Difficulty) -> Result<Reasoned<'a>, Halt> {
        let mut pencil = Pencil::new(self.layout, &draft.puzzle);
        let hardest = pencil.settle(ceiling);
        self.spend(pencil.work)?;
        Ok(Reasoned { grade: pencil.is_solved().then_some(hardest), pencil })
    }

    /// The grade of a draft that is known to have one solution.
    pub fn grade(&mut self, draft: &Draft) -> Result<Difficulty, Halt> {
        Ok(self.reason(draft, Difficulty::Hard)?.grade.unwrap_or(Difficulty::Expert))
    }

    /// Whether a quick search shows that a draft has just one solution.
    pub fn is_soon_unique(&mut self, draft: &Draft) -> Result<bool, Halt> {
        let found = self.probe(&draft.puzzle, Probe { limit: 2, exclude: None }, Effort::Quick)?;
        Ok(found.is_some_and(|grids| grids.len() == 1))
    }

    /// Whether a draft with one solution has one without this fact too, if the effort can tell.
    pub fn is_spare(
        &mut self,
        draft: &Draft,
        fact: Fact,
        effort: Effort,
    ) -> Result<Option<bool>, Halt> {
        // Any other solution must break the fact.
        let mut contrary = draft.without(fact);
        let exclude = match fact {
            Fact::Given(cell) => Some((cell, draft.answer(cell))),
            Fact::Sign(a, b) => {
                contrary.puzzle.set_sign(a, b, draft.puzzle.sign(b, a));
                None
            }
        };
        let found = self.probe(&contrary.puzzle, Probe { limit: 1, exclude }, effort)?;
        Ok(found.map(|grids| grids.is_empty()))
    }

    pub fn spend(&mut self, work: u64) -> Result<(), Halt> {
        self.spent += work;
        if self.spent >= self.next_report {
            self.next_report = self.spent + REPORT_EVERY;
            self.budget.check(self.progress()).map_err(Halt::Stopped)?;
        }
        if self.spent < self.limit { Ok(()) } else { Err(Halt::OutOfWork) }
    }

    fn probe(
        &mut self,
        puzzle: &Sudoku,
        question: Probe,
        effort: Effort,
    ) -> Result<Option<Vec<Grid>>, Halt> {
        let (progress, outer) = (self.progress(), self.budget.watch);
        let watch = |_| outer(progress);
        let cells = self.layout.shape.cell_count() as u64;
        let rest = self.limit.saturating_sub(self.spent);
        let granted = match effort {
            Effort::Quick => rest.min(QUICK_WORK * cells),
            Effort::Full => rest,
        };
        let mut left = granted;
        let found = probe(puzzle, question, &mut left, Budget { watch: &watch, ..self.budget });
        let found = found.map_err(|stopped| match stopped {
            Stopped::Cancelled(_) => Halt::Stopped(Stopped::Cancelled(progress)),
            Stopped::OutOfMemory(_) => Halt::Stopped(Stopped::OutOfMemory(progress)),
        })?;
        // Asking is never free, or a search made of trivial questions would have no end.
        self.spend(cells + granted - found.as_ref().map_or(0, |_| left))?;
        Ok(found)
    }

    fn progress(&self) -> Progress {
        Progress::Generating { percent: (100 * self.spent / self.allowance).min(100) as u8 }
    }
}
