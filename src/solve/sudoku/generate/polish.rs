//! Local search for a puzzle of a given grade in which every fact is needed for one solution.
//!
//! Digging stops at facts without which the puzzle would be too hard, though it might still have
//! one solution. Each of those is traded for other facts, until none is left, and
//! the puzzle lies in the middle of its grade.

use super::best::BestPuzzle;
use super::draft::{Disclosure, GridDraft};
use super::examine::ProbeEffort;
use super::maker::{Ceiling, GridGenerator};
use crate::meter::Stopped;
use crate::solve::sudoku::Difficulty;

/// How many trades for each cell of the grid are tried on one draft.
const PATIENCE: usize = 4;

/// What a spare fact weighs, and what a unit of shortfall does. An easy puzzle falls short by cells
/// and rounds, which are many, and a harder one by uses of its techniques.
fn weights(grade: Difficulty) -> (usize, usize) {
    if grade == Difficulty::Easy { (5, 1) } else { (1, 2) }
}

impl GridGenerator<'_, '_> {
    /// Trades facts in a draft that is dug and of this grade, while it has flaws.
    pub(crate) fn polish(
        &mut self,
        mut draft: GridDraft,
        grade: Difficulty,
        best: &mut BestPuzzle,
    ) -> Result<(), Stopped> {
        let (per_spare, per_shortfall) = weights(grade);
        let mut spare = self.spare_facts(&draft, usize::MAX)?;
        let mut shortfall = draft.shortfall(grade, self.meter)?;
        best.offer(&draft, !spare.is_empty(), shortfall);
        for _ in 0..PATIENCE * self.request.shape().cell_count() {
            let suspects =
                if spare.is_empty() { self.optional_facts(&draft) } else { spare.clone() };
            let Some(&fact) = self.random.pick(&suspects).filter(|_| !best.is_flawless()) else {
                break;
            };
            let mut next = draft.without(fact);
            self.shore_up(&mut next, grade)?;
            self.dig(&mut next, Ceiling::Grade(grade))?;
            if next.puzzle == draft.puzzle || !self.has_grade(&next, Some(grade))? {
                continue;
            }
            let their_shortfall = next.shortfall(grade, self.meter)?;
            let flaws = per_spare * spare.len() + per_shortfall * shortfall;
            let Some(room) = flaws.checked_sub(per_shortfall * their_shortfall) else {
                continue;
            };
            let most_spare = room / per_spare;
            let their_spare = self.spare_facts(&next, most_spare + 1)?;
            if their_spare.len() <= most_spare {
                (draft, spare, shortfall) = (next, their_spare, their_shortfall);
                best.offer(&draft, !spare.is_empty(), shortfall);
            }
        }
        Ok(())
    }

    /// Up to `limit` facts that are not shown to be needed.
    fn spare_facts(&mut self, draft: &GridDraft, limit: usize) -> Result<Vec<Disclosure>, Stopped> {
        let mut spare = Vec::new();
        if self.request.has_clues() {
            // So many questions for the search would take seconds.
            return Ok(spare);
        }
        for fact in self.optional_facts(draft) {
            if spare.len() < limit
                && draft.is_spare(fact, ProbeEffort::Quick, self.meter)? != Some(false)
            {
                spare.push(fact);
            }
        }
        Ok(spare)
    }

    /// Adds facts where reasoning stalls, until it no longer does.
    fn shore_up(&mut self, draft: &mut GridDraft, grade: Difficulty) -> Result<(), Stopped> {
        loop {
            let pencil = draft.reason(grade, self.meter)?.pencil;
            let shape = self.request.shape();
            let offers: Vec<Disclosure> = (pencil.empty_cells())
                .flat_map(|cell| Disclosure::about(pencil.map.cell(cell), shape))
                .filter(|&fact| self.request.leaves_open(fact) && !draft.has(fact))
                .collect();
            let Some(&offer) = self.random.pick(&offers) else { return Ok(()) };
            draft.add(offer);
        }
    }
}
