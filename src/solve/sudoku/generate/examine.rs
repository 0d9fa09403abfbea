//! Checks a draft's grade and whether its solution is unique, within an allowance of work.

use super::draft::{Disclosure, GridDraft};
use crate::meter::{Meter, Stopped};
use crate::rules::{Cell, Sudoku};
use crate::solve::sudoku::reasoning::Pencil;
use crate::solve::sudoku::{Difficulty, FullGrid, probe};

/// How hard to try for an answer from the search.
#[derive(Clone, Copy, Debug)]
pub(crate) enum ProbeEffort {
    Quick,
    Full,
}

impl ProbeEffort {
    /// `None` if the effort runs out.
    pub(crate) fn probe(
        self,
        puzzle: &Sudoku,
        limit: u64,
        exclude: Option<(Cell, u8)>,
        meter: &mut Meter,
    ) -> Result<Option<Vec<FullGrid>>, Stopped> {
        let cells = puzzle.shape().cell_count();
        // Asking is never free, or a search made of trivial questions would have no end.
        meter.tick(cells)?;
        let allowance = self.work_for_each_cell(puzzle.has_clues()).saturating_mul(cells as u64);
        meter.within(allowance, |meter| probe(puzzle, limit, exclude, meter))
    }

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

/// How far reasoning gets with a puzzle.
pub(crate) struct Reasoned<'d> {
    /// The hardest technique needed, if it got to the end.
    pub grade: Option<Difficulty>,
    pub pencil: Pencil<'d>,
}

impl GridDraft {
    /// Reasons with the techniques up to `ceiling`, short of trials.
    pub(crate) fn reason(
        &self,
        ceiling: Difficulty,
        meter: &mut Meter,
    ) -> Result<Reasoned<'_>, Stopped> {
        let mut pencil = Pencil::new(&self.map, &self.puzzle);
        let hardest = pencil.settle(ceiling);
        pencil.charge(meter)?;
        Ok(Reasoned { grade: pencil.is_solved().then_some(hardest), pencil })
    }

    /// The grade of a draft that is known to have one solution.
    pub(crate) fn grade(&self, meter: &mut Meter) -> Result<Difficulty, Stopped> {
        Ok(self.reason(Difficulty::Hard, meter)?.grade.unwrap_or(Difficulty::Expert))
    }

    /// Whether a quick search shows that it has just one solution.
    pub(crate) fn is_soon_unique(&self, meter: &mut Meter) -> Result<bool, Stopped> {
        let found = ProbeEffort::Quick.probe(&self.puzzle, 2, None, meter)?;
        Ok(found.is_some_and(|grids| grids.len() == 1))
    }

    /// Whether a draft with one solution has one without this fact too, if the effort can tell.
    pub(crate) fn is_spare(
        &self,
        fact: Disclosure,
        effort: ProbeEffort,
        meter: &mut Meter,
    ) -> Result<Option<bool>, Stopped> {
        // Any other solution must break the fact.
        let mut contrary = self.without(fact).puzzle;
        let exclusions = match fact {
            Disclosure::Given(cell) => {
                self.orbit(cell).map(|cell| Some((cell, self.answer(cell)))).collect()
            }
            Disclosure::Sign(a, b) => {
                contrary.set_sign(a, b, self.puzzle.sign(b, a));
                vec![None]
            }
        };
        for exclude in exclusions {
            match effort.probe(&contrary, 1, exclude, meter)? {
                Some(others) if others.is_empty() => {}
                found => return Ok(found.map(|_| false)),
            }
        }
        Ok(Some(true))
    }
}
