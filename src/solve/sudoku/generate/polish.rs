//! Local search for a puzzle of a given grade in which every fact is needed for one solution.
//!
//! Digging stops at facts without which the puzzle would be too hard, though it might still have
//! one solution. Each of those is traded for other facts, until none is left.

use super::draft::{Draft, Fact};
use super::examiner::Effort;
use super::maker::Maker;
use crate::meter::Stopped;
use crate::solve::sudoku::Difficulty;

/// How many trades for each cell of the grid are tried on one draft.
const PATIENCE: usize = 4;

impl Maker<'_, '_> {
    /// Whether the draft, which is dug and of this grade, came to have no fact to spare.
    pub fn polish(&mut self, draft: &mut Draft, grade: Difficulty) -> Result<bool, Stopped> {
        let mut spare = self.spare_facts(draft, usize::MAX)?;
        for _ in 0..PATIENCE * self.request.shape.cell_count() {
            let Some(&fact) = self.random.pick(&spare) else { break };
            let mut next = draft.without(fact);
            self.shore_up(&mut next, grade)?;
            self.dig(&mut next, grade)?;
            if next.puzzle != draft.puzzle && self.has_grade(&next, Some(grade))? {
                let theirs = self.spare_facts(&next, spare.len() + 1)?;
                if theirs.len() <= spare.len() {
                    (*draft, spare) = (next, theirs);
                }
            }
        }
        Ok(spare.is_empty())
    }

    /// Up to `limit` facts that are not shown to be needed.
    fn spare_facts(&mut self, draft: &Draft, limit: usize) -> Result<Vec<Fact>, Stopped> {
        let mut spare = Vec::new();
        for fact in self.optional_facts(draft) {
            if spare.len() < limit
                && self.examiner.is_spare(draft, fact, Effort::Quick)? != Some(false)
            {
                spare.push(fact);
            }
        }
        Ok(spare)
    }

    /// Adds facts where reasoning stalls, until it no longer does.
    fn shore_up(&mut self, draft: &mut Draft, grade: Difficulty) -> Result<(), Stopped> {
        loop {
            let pencil = self.examiner.reason(draft, grade)?.pencil;
            let shape = self.request.shape;
            let offers: Vec<Fact> = (pencil.empty_cells())
                .flat_map(|cell| Fact::about(pencil.map.cell(cell), shape))
                .filter(|&fact| self.request.leaves_open(fact) && !draft.has(fact))
                .collect();
            let Some(&offer) = self.random.pick(&offers) else { return Ok(()) };
            draft.add(offer);
        }
    }
}
