use std::ops::RangeInclusive;

use super::draft::Draft;
use super::examiner::Examiner;
use super::grid::random_grid;
use super::miss::Miss;
use super::request::Request;
use super::signs::Signs;
use crate::meter::Stopped;
use crate::rules::Sudoku;
use crate::solve::Random;
use crate::solve::sudoku::Difficulty;

/// Once there is a second best, the search for better gets one part in this many of the allowance.
const POLISHING_SHARE: u64 = 10;

/// The search for one puzzle.
pub struct Maker<'a, 'b> {
    pub request: &'a Request,
    pub examiner: Examiner<'a, 'b>,
    pub random: &'a mut Random,
    pub nearest: &'a mut Miss,
}

/// What came of starting from one full grid.
enum Attempt {
    Met(Draft),
    /// As asked, but for facts that may be needed only to keep its grade.
    Rough(Draft, Difficulty),
    Failed,
}

impl Maker<'_, '_> {
    /// `None` if the request's allowance of work runs out first.
    pub fn make(&mut self) -> Result<Option<Sudoku>, Stopped> {
        let allowance = self.request.allowance();
        let first = self.within(allowance, |maker| {
            loop {
                match maker.attempt()? {
                    Attempt::Failed => {}
                    attempt => return Ok(attempt),
                }
            }
        })?;
        let draft = match first {
            None | Some(Attempt::Failed) => return Ok(None),
            Some(Attempt::Met(draft)) => draft,
            Some(Attempt::Rough(draft, grade)) => {
                let rough = Attempt::Rough(draft.clone(), grade);
                let polished =
                    self.within(allowance / POLISHING_SHARE, |maker| maker.perfect(rough))?;
                polished.unwrap_or(draft)
            }
        };
        Ok(Some(draft.puzzle))
    }

    /// Runs a part of the search, and gives it up with `None` after so much work.
    fn within<T>(
        &mut self,
        allowance: u64,
        part: impl FnOnce(&mut Maker) -> Result<T, Stopped>,
    ) -> Result<Option<T>, Stopped> {
        let Self { request, examiner: Examiner { map, meter }, random, nearest } = self;
        meter.within(allowance, |meter| {
            part(&mut Maker { request, examiner: Examiner { map, meter }, random, nearest })
        })
    }

    /// Goes on from one attempt until a draft meets the request in full.
    fn perfect(&mut self, mut attempt: Attempt) -> Result<Draft, Stopped> {
        loop {
            match attempt {
                Attempt::Met(draft) => return Ok(draft),
                Attempt::Rough(mut draft, grade) => {
                    if self.polish(&mut draft, grade)? {
                        return Ok(draft);
                    }
                }
                Attempt::Failed => {}
            }
            attempt = self.attempt()?;
        }
    }

    fn attempt(&mut self) -> Result<Attempt, Stopped> {
        let Request { shape, signs, ref givens, difficulty } = *self.request;
        let mut draft = Draft::new(shape, signs, random_grid(shape, self.random));
        self.examiner.meter.tick(20 * shape.cell_count())?;
        match (givens, signs) {
            (Some(range), _) if !self.fit_givens(&mut draft, range)? => Ok(Attempt::Failed),
            (Some(_), Signs::Few) => self.pare(draft),
            (Some(_), _) => Ok(Attempt::Met(draft)),
            // With no givens at all, there is none to spare.
            (None, Signs::All | Signs::Boxes) if self.climb(&mut draft, difficulty)? => {
                Ok(Attempt::Met(draft))
            }
            (None, _) => {
                draft.give_all();
                self.pare(draft)
            }
        }
    }

    /// Brings a draft to one solution with a number of givens in the range.
    fn fit_givens(
        &mut self,
        draft: &mut Draft,
        range: &RangeInclusive<usize>,
    ) -> Result<bool, Stopped> {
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

    /// Takes from a draft all that it can spare within the grade asked.
    fn pare(&mut self, mut draft: Draft) -> Result<Attempt, Stopped> {
        let grade = self.request.difficulty.unwrap_or(Difficulty::Expert);
        if grade == Difficulty::Expert {
            // Reasoning removes most facts for far less work than the search would.
            self.dig(&mut draft, Difficulty::Easy)?;
            self.consider(&draft)?;
        }
        self.dig(&mut draft, grade)?;
        Ok(match grade {
            _ if !self.consider(&draft)?.fits(self.request) => Attempt::Failed,
            Difficulty::Expert => Attempt::Met(draft),
            _ => Attempt::Rough(draft, grade),
        })
    }

    /// Measures a draft that has one solution, and remembers it if it is the nearest so far.
    fn consider(&mut self, draft: &Draft) -> Result<Miss, Stopped> {
        let miss = Miss { grade: self.examiner.grade(draft)?, givens: draft.givens().len() };
        if miss.distance(self.request) <= self.nearest.distance(self.request) {
            *self.nearest = miss;
        }
        Ok(miss)
    }
}
