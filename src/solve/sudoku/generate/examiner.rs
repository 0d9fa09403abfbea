use super::draft::{Draft, Fact};
use crate::meter::{Meter, Stopped};
use crate::rules::Sudoku;
use crate::solve::sudoku::reasoning::{Pencil, UnitMap};
use crate::solve::sudoku::{Difficulty, Grid, Probe, probe};

/// The work for each cell of the grid that a quick question may take.
const QUICK_WORK: u64 = 2_000;

/// How hard to try for an answer from the search.
#[derive(Clone, Copy, Debug)]
pub enum Effort {
    Quick,
    /// With all the work that is left.
    Full,
}

/// Answers the questions that are asked about drafts.
pub struct Examiner<'a, 'b> {
    pub map: &'a UnitMap,
    pub meter: &'a mut Meter<'b>,
}

/// How far reasoning gets with a puzzle.
pub struct Reasoned<'a> {
    /// The hardest technique needed, if it got to the end.
    pub grade: Option<Difficulty>,
    pub pencil: Pencil<'a>,
}

impl<'a> Examiner<'a, '_> {
    /// Reasons with the techniques up to `ceiling`, short of trials.
    pub fn reason(&mut self, draft: &Draft, ceiling: Difficulty) -> Result<Reasoned<'a>, Stopped> {
        let mut pencil = Pencil::new(self.map, &draft.puzzle);
        let hardest = pencil.settle(ceiling);
        self.meter.tick(pencil.work as usize)?;
        Ok(Reasoned { grade: pencil.is_solved().then_some(hardest), pencil })
    }

    /// The grade of a draft that is known to have one solution.
    pub fn grade(&mut self, draft: &Draft) -> Result<Difficulty, Stopped> {
        Ok(self.reason(draft, Difficulty::Hard)?.grade.unwrap_or(Difficulty::Expert))
    }

    /// Whether a quick search shows that a draft has just one solution.
    pub fn is_soon_unique(&mut self, draft: &Draft) -> Result<bool, Stopped> {
        let found = self.probe(&draft.puzzle, Probe { limit: 2, exclude: None }, Effort::Quick)?;
        Ok(found.is_some_and(|grids| grids.len() == 1))
    }

    /// Whether a draft with one solution has one without this fact too, if the effort can tell.
    pub fn is_spare(
        &mut self,
        draft: &Draft,
        fact: Fact,
        effort: Effort,
    ) -> Result<Option<bool>, Stopped> {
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

    fn probe(
        &mut self,
        puzzle: &Sudoku,
        question: Probe,
        effort: Effort,
    ) -> Result<Option<Vec<Grid>>, Stopped> {
        let cells = puzzle.shape().cell_count();
        // Asking is never free, or a search made of trivial questions would have no end.
        self.meter.tick(cells)?;
        let allowance = match effort {
            Effort::Quick => QUICK_WORK * cells as u64,
            Effort::Full => u64::MAX,
        };
        self.meter.within(allowance, |meter| probe(puzzle, question, meter))
    }
}
