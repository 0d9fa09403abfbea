use super::draft::{Draft, Fact};
use crate::meter::{Meter, Stopped};
use crate::rules::Sudoku;
use crate::solve::sudoku::reasoning::Pencil;
use crate::solve::sudoku::{Difficulty, Grid, Probe, probe};

/// How hard to try for an answer from the search.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Effort {
    Quick,
    Full,
}

impl Effort {
    /// With clues every search costs more, and one with few givens can take minutes.
    fn work_for_each_cell(self, has_clues: bool) -> u64 {
        match (self, has_clues) {
            (Self::Quick, false) => 2_000,
            (Self::Full, false) => u64::MAX,
            (Self::Quick, true) => 15_000,
            (Self::Full, true) => 50_000,
        }
    }
}

/// Answers the questions that are asked about drafts.
pub(crate) struct Examiner<'a, 'b> {
    pub meter: &'a mut Meter<'b>,
}

/// How far reasoning gets with a puzzle.
pub(crate) struct Reasoned<'d> {
    /// The hardest technique needed, if it got to the end.
    pub grade: Option<Difficulty>,
    pub pencil: Pencil<'d>,
}

impl Examiner<'_, '_> {
    /// Reasons with the techniques up to `ceiling`, short of trials.
    pub(crate) fn reason<'d>(
        &mut self,
        draft: &'d Draft,
        ceiling: Difficulty,
    ) -> Result<Reasoned<'d>, Stopped> {
        let mut pencil = Pencil::new(&draft.map, &draft.puzzle);
        let hardest = pencil.settle(ceiling);
        self.meter.tick(pencil.work as usize)?;
        Ok(Reasoned { grade: pencil.is_solved().then_some(hardest), pencil })
    }

    /// The grade of a draft that is known to have one solution.
    pub(crate) fn grade(&mut self, draft: &Draft) -> Result<Difficulty, Stopped> {
        Ok(self.reason(draft, Difficulty::Hard)?.grade.unwrap_or(Difficulty::Expert))
    }

    /// Whether a quick search shows that a draft has just one solution.
    pub(crate) fn is_soon_unique(&mut self, draft: &Draft) -> Result<bool, Stopped> {
        let found = self.probe(&draft.puzzle, Probe { limit: 2, exclude: None }, Effort::Quick)?;
        Ok(found.is_some_and(|grids| grids.len() == 1))
    }

    /// Whether a draft with one solution has one without this fact too, if the effort can tell.
    pub(crate) fn is_spare(
        &mut self,
        draft: &Draft,
        fact: Fact,
        effort: Effort,
    ) -> Result<Option<bool>, Stopped> {
        // Any other solution must break the fact.
        let mut contrary = draft.without(fact).puzzle;
        let exclusions = match fact {
            Fact::Given(cell) => {
                draft.orbit(cell).map(|cell| Some((cell, draft.answer(cell)))).collect()
            }
            Fact::Sign(a, b) => {
                contrary.set_sign(a, b, draft.puzzle.sign(b, a));
                vec![None]
            }
        };
        for exclude in exclusions {
            match self.probe(&contrary, Probe { limit: 1, exclude }, effort)? {
                Some(others) if others.is_empty() => {}
                found => return Ok(found.map(|_| false)),
            }
        }
        Ok(Some(true))
    }

    /// `None` if the effort runs out.
    pub(crate) fn probe(
        &mut self,
        puzzle: &Sudoku,
        question: Probe,
        effort: Effort,
    ) -> Result<Option<Vec<Grid>>, Stopped> {
        let cells = puzzle.shape().cell_count();
        // Asking is never free, or a search made of trivial questions would have no end.
        self.meter.tick(cells)?;
        let allowance = effort.work_for_each_cell(puzzle.has_clues()).saturating_mul(cells as u64);
        self.meter.within(allowance, |meter| probe(puzzle, question, meter))
    }
}
