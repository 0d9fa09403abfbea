//! Local search for a puzzle of a given grade in which every clue is needed for one solution.
//!
//! Digging stops at clues without which the puzzle would be too hard, though it might still have
//! one solution. Each of those is traded for other clues, until none is left.

use super::Maker;
use super::draft::{Clue, Draft};
use super::examiner::{Effort, Halt};
use crate::solve::sudoku::Difficulty;

/// How many trades for each cell of the grid are tried on one draft.
const PATIENCE: usize = 4;

impl Maker<'_> {
    /// Whether the draft, which is dug and of this grade, came to have no clue to spare.
    pub fn polish(&mut self, draft: &mut Draft, grade: Difficulty) -> Result<bool, Halt> {
        let mut spare = self.spare_clues(draft, usize::MAX)?;
        for _ in 0..PATIENCE * self.request.shape.cell_count() {
            let Some(&clue) = self.random.pick(&spare) else { break };
            let mut next = draft.without(clue);
            self.shore_up(&mut next, grade)?;
            self.dig(&mut next, grade)?;
            if next.puzzle != draft.puzzle && self.has_grade(&next, Some(grade))? {
                let theirs = self.spare_clues(&next, spare.len() + 1)?;
                if theirs.len() <= spare.len() {
                    (*draft, spare) = (next, theirs);
                }
            }
        }
        Ok(spare.is_empty())
    }

    /// Up to `limit` clues that are not shown to be needed.
    fn spare_clues(&mut self, draft: &Draft, limit: usize) -> Result<Vec<Clue>, Halt> {
        let mut spare = Vec::new();
        for clue in self.optional_clues(draft) {
            if spare.len() < limit
                && self.examiner.is_spare(draft, clue, Effort::Quick)? != Some(false)
            {
                spare.push(clue);
            }
        }
        Ok(spare)
    }

    /// Adds clues where reasoning stalls, until it no longer does.
    fn shore_up(&mut self, draft: &mut Draft, grade: Difficulty) -> Result<(), Halt> {
        loop {
            let pencil = self.examiner.reason(draft, grade)?.pencil;
            let shape = self.request.shape;
            let offers: Vec<Clue> = (pencil.empty_cells())
                .flat_map(|cell| Clue::about(pencil.layout.cell(cell), shape))
                .filter(|&clue| self.request.leaves_open(clue) && !draft.has(clue))
                .collect();
            let Some(&offer) = self.random.pick(&offers) else { return Ok(()) };
            draft.add(offer);
        }
    }
}
