use std::ops::RangeInclusive;

use super::draft::Draft;
use super::examiner::{Examiner, Halt};
use super::miss::Miss;
use super::{Request, Signs, random_grid};
use crate::rules::Sudoku;
use crate::solve::Unmet;
use crate::solve::sudoku::Difficulty;
use crate::solve::sudoku::reasoning::Layout;
use crate::solve::{Budget, Random};

/// Once there is a second best, the search for better gets one part in this many of the allowance.
const POLISHING_SHARE: u64 = 10;

/// The search for one puzzle.
pub struct Maker<'a> {
    pub request: &'a Request,
    pub examiner: Examiner<'a>,
    pub random: &'a mut Random,
    nearest: Miss,
    /// A puzzle as asked, but for facts that are needed only to keep its grade.
    second_best: Option<Sudoku>,
}

impl<'a> Maker<'a> {
    pub fn new(
        request: &'a Request,
        layout: &'a Layout,
        random: &'a mut Random,
        budget: Budget<'a>,
    ) -> Self {
        let examiner = Examiner::new(layout, request.allowance(), budget);
        let full_grid = Miss { grade: Difficulty::Easy, givens: request.shape.cell_count() };
        Self { request, examiner, random, nearest: full_grid, second_best: None }
    }

    pub fn make(mut self) -> Result<Sudoku, Unmet> {
        loop {
            match self.attempt() {
                Ok(Some(draft)) => return Ok(draft.puzzle),
                Ok(None) => {}
                Err(Halt::Stopped(stopped)) => return Err(Unmet::Stopped(stopped)),
                Err(Halt::OutOfWork) => {
                    let nearest = || Unmet::Nearest(self.nearest.phrase(self.request));
                    return self.second_best.ok_or_else(nearest);
                }
            }
        }
    }

    fn attempt(&mut self) -> Result<Option<Draft>, Halt> {
        let Request { shape, signs, ref givens, .. } = *self.request;
        let mut draft = Draft::new(shape, signs, random_grid(shape, self.random));
        self.examiner.spend(20 * shape.cell_count() as u64)?;
        let is_met = match (givens, signs) {
            (Some(range), Signs::Few) => {
                self.fit_givens(&mut draft, range)? && self.pare(&mut draft)?
            }
            (Some(range), _) => self.fit_givens(&mut draft, range)?,
            // With no givens at all, there is none to spare.
            (None, Signs::All | Signs::Boxes)
                if self.climb(&mut draft, self.request.difficulty)? =>
            {
                true
            }
            (None, _) => {
                draft.give_all();
                self.pare(&mut draft)?
            }
        };
        Ok(is_met.then_some(draft))
    }

    /// Brings a draft to one solution with a number of givens in the range.
    fn fit_givens(
        &mut self,
        draft: &mut Draft,
        range: &RangeInclusive<usize>,
    ) -> Result<bool, Halt> {
        let most = self.request.shape.cell_count().min(*range.end());
        let fewest = most.min(*range.start());
        let wanted = fewest + self.random.below(most - fewest + 1);
        // Signs that are still to be removed will make it harder, so it must start easy.
        let grade = match self.request.signs {
            Signs::Few => Some(Difficulty::Easy),
            _ => self.request.difficulty,
        };
        draft.give_all();
        self.dig_to(draft, wanted, grade)?;
        self.pad_to(draft, wanted, grade)?;
        let dug = self.consider(draft)?;
        if range.contains(&dug.givens) && grade.is_none_or(|grade| grade == dug.grade) {
            return Ok(true);
        }
        self.shuffled(draft.givens()).iter().skip(most).for_each(|&fact| draft.remove(fact));
        self.pad_to(draft, fewest, None)?;
        Ok(self.climb(draft, grade)? && range.contains(&self.consider(draft)?.givens))
    }

    /// Leaves a draft with no fact to spare, and tells whether it then has the grade asked.
    fn pare(&mut self, draft: &mut Draft) -> Result<bool, Halt> {
        let grade = self.request.difficulty.unwrap_or(Difficulty::Expert);
        if grade == Difficulty::Expert {
            // Reasoning removes most facts for far less work than the search would.
            self.dig(draft, Difficulty::Easy)?;
            self.consider(draft)?;
        }
        self.dig(draft, grade)?;
        if !self.consider(draft)?.fits(self.request) {
            return Ok(false);
        }
        if grade == Difficulty::Expert {
            return Ok(true);
        }
        self.second_best.get_or_insert_with(|| draft.puzzle.clone());
        self.examiner.stop_within(self.request.allowance() / POLISHING_SHARE);
        self.polish(draft, grade)
    }

    /// Measures a draft that has one solution, and remembers it if it is the nearest so far.
    fn consider(&mut self, draft: &Draft) -> Result<Miss, Halt> {
        let miss = Miss { grade: self.examiner.grade(draft)?, givens: draft.givens().len() };
        if miss.distance(self.request) <= self.nearest.distance(self.request) {
            self.nearest = miss;
        }
        Ok(miss)
    }
}
