//! Hill climbing over the solution, the cages and the places of the givens, with the number of
//! givens fixed.

use super::best::BestPuzzle;
use super::cages;
use super::draft::{Disclosure, GridDraft};
use super::maker::GridGenerator;
use super::swap::Swap;
use crate::meter::Stopped;
use crate::solve::sudoku::Difficulty;

/// How many changes for each cell of the grid may bring no gain, before a climb is given up.
const PATIENCE: usize = 20;
/// How many changes for each cell of the grid are tried on a draft that has its grade.
const WANDERING: usize = 10;
/// The most doubt that a change may add and still be kept, which gets a climb out of small dips.
const SLACK: usize = 2;
/// How many changes in a hundred are made where reasoning has stalled.
const FOCUS: usize = 90;

/// How many in a hundred cut cages anew, where the solution can change too.
const RECUTS: usize = 80;
/// The work for each cell of the grid that it takes to ready other cages for reasoning.
const MAPPING_WORK: usize = 600;

/// How far a draft is from the grade that was asked for.
struct GradeDistance {
    /// How many pencil marks too many are left when reasoning stalls.
    doubt: usize,
    /// The cells in which they are.
    unsettled: Vec<usize>,
    is_goal: bool,
}

impl GridGenerator<'_, '_> {
    /// Changes the draft until it has one solution and this grade, or it stops getting nearer.
    ///
    /// A draft that is too easy takes a random walk among easy drafts, since harder ones are near them.
    pub(crate) fn climb(
        &mut self,
        draft: &mut GridDraft,
        grade: Option<Difficulty>,
    ) -> Result<bool, Stopped> {
        let patience = PATIENCE * self.request.shape().cell_count();
        if !self.stand(draft, grade, false)?.unsettled.is_empty() {
            self.smooth(draft)?;
        }
        let mut standing = self.stand(draft, grade, false)?;
        let (mut least_doubt, mut idle) = (standing.doubt, 0);
        while !standing.is_goal && idle < patience {
            idle += 1;
            let Some(next) = self.neighbour(draft, &standing.unsettled)? else { continue };
            let theirs = self.stand(&next, grade, standing.unsettled.is_empty())?;
            if theirs.doubt < least_doubt {
                (least_doubt, idle) = (theirs.doubt, 0);
            }
            if theirs.is_goal || theirs.doubt <= standing.doubt + self.random.below(SLACK + 1) {
                (*draft, standing) = (next, theirs);
            }
        }
        Ok(standing.is_goal)
    }

    /// Changes a draft within its grade, toward the middle of it.
    pub(crate) fn wander(
        &mut self,
        mut draft: GridDraft,
        grade: Difficulty,
        best: &mut BestPuzzle,
    ) -> Result<(), Stopped> {
        let mut shortfall = draft.shortfall(grade, self.meter)?;
        best.offer(&draft, false, shortfall);
        // Every change to an expert puzzle would need a search.
        let changes = if grade == Difficulty::Expert { 0 } else { WANDERING };
        for _ in 0..changes * self.request.shape().cell_count() {
            if shortfall == 0 {
                break;
            }
            let Some(next) = self.neighbour(&draft, &[])? else { continue };
            let theirs = next.shortfall(grade, self.meter)?;
            if theirs <= shortfall && self.has_grade(&next, Some(grade))? {
                (draft, shortfall) = (next, theirs);
                best.offer(&draft, false, shortfall);
            }
        }
        Ok(())
    }

    /// An expert puzzle is looked for only next to one that reasoning solves, where proof is cheap.
    fn stand(
        &mut self,
        draft: &GridDraft,
        grade: Option<Difficulty>,
        is_next_to_solved: bool,
    ) -> Result<GradeDistance, Stopped> {
        let reasoned = draft.reason(grade.unwrap_or(Difficulty::Medium), self.meter)?;
        let is_goal = match (grade, reasoned.grade) {
            (Some(Difficulty::Expert), None) => {
                is_next_to_solved && draft.is_soon_unique(self.meter)?
            }
            (None, reached) => reached.is_some(),
            (asked, reached) => asked == reached,
        };
        let unsettled: Vec<usize> = reasoned.pencil.empty_cells().collect();
        let doubt = match (grade, reasoned.grade) {
            // Hard puzzles are found near medium ones, so a medium draft may not become easy again.
            (Some(Difficulty::Hard), Some(Difficulty::Easy)) => SLACK + 1,
            _ => unsettled.iter().map(|&cell| reasoned.pencil.marks(cell).len() - 1).sum(),
        };
        Ok(GradeDistance { doubt, unsettled, is_goal })
    }

    fn neighbour(
        &mut self,
        draft: &GridDraft,
        unsettled: &[usize],
    ) -> Result<Option<GridDraft>, Stopped> {
        let next = self.change(draft, unsettled);
        let is_mapped = self.request.cages && next.is_some();
        self.meter.tick(draft.grid().len() * if is_mapped { MAPPING_WORK } else { 1 })?;
        Ok(next)
    }

    /// The draft with a given moved to some cell, other cages there, or another value in its solution.
    fn change(&mut self, draft: &GridDraft, unsettled: &[usize]) -> Option<GridDraft> {
        let map = &draft.map;
        let focused = self.random.pick(unsettled).copied().filter(|_| self.random.chance(FOCUS));
        let cell = focused.unwrap_or_else(|| self.random.below(map.shape.cell_count()));
        let arriving = Disclosure::Given(map.cell(cell));
        if !draft.has(arriving)
            && self.random.chance(50)
            && let Some(&leaving) = self.random.pick(&draft.givens())
            && !self.request.keeps(leaving)
            && draft.weight(leaving) == draft.weight(arriving)
        {
            let mut next = draft.without(leaving);
            next.add(arriving);
            return Some(next);
        }
        let may_swap = self.request.is_from_scratch();
        if self.request.cages && (!may_swap || self.random.chance(RECUTS)) {
            return cages::recut(draft, map.cell(cell), &self.cage_sizes(), self.random);
        }
        let mut swap = Swap::around(cell, draft.grid(), map, self.random).filter(|_| may_swap)?;
        let mut grid = draft.grid().to_vec();
        swap.apply(&mut grid);
        draft.with_grid(grid)
    }
}
