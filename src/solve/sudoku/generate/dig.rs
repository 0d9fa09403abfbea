//! Taking clues away from a draft with one solution, and putting them back.

use super::Maker;
use super::draft::{Clue, Draft};
use super::examiner::{Effort, Halt};
use crate::solve::sudoku::Difficulty;

/// Clues are tried in the order of a random rank below these. Givens tend to go first, so that
/// the signs carry the puzzle; all of them first would make it far slower to prove unique.
const GIVEN_RANKS: usize = 1000;
const SIGN_RANKS: usize = 1500;

impl Maker<'_> {
    /// Removes each optional clue in turn that the draft can do without and stay within `ceiling`.
    pub fn dig(&mut self, draft: &mut Draft, ceiling: Difficulty) -> Result<(), Halt> {
        for clue in self.optional_clues(draft) {
            self.take(draft, clue, ceiling, Effort::Full)?;
        }
        Ok(())
    }

    /// Removes givens until at most `wanted` are left and the grade is right, or no more can go.
    pub fn dig_to(
        &mut self,
        draft: &mut Draft,
        wanted: usize,
        grade: Option<Difficulty>,
    ) -> Result<(), Halt> {
        let ceiling = grade.unwrap_or(Difficulty::Hard);
        let givens = self.shuffled(draft.givens());
        let mut left = givens.len();
        for clue in givens {
            if left <= wanted && self.has_grade(draft, grade)? {
                break;
            }
            left -= usize::from(self.take(draft, clue, ceiling, Effort::Quick)?);
        }
        Ok(())
    }

    /// Adds givens that leave the grade as it is, until there are `wanted` or no more can come.
    pub fn pad_to(
        &mut self,
        draft: &mut Draft,
        wanted: usize,
        grade: Option<Difficulty>,
    ) -> Result<(), Halt> {
        let mut count = draft.givens().len();
        for clue in self.shuffled(draft.blanks()) {
            if count >= wanted {
                break;
            }
            draft.add(clue);
            if self.has_grade(draft, grade)? { count += 1 } else { draft.remove(clue) }
        }
        Ok(())
    }

    /// The clues of which the request wants none to spare, in the order to try removing them.
    pub fn optional_clues(&mut self, draft: &Draft) -> Vec<Clue> {
        let mut clues = [draft.givens(), draft.signs()].concat();
        clues.retain(|&clue| self.request.leaves_open(clue));
        let rank = |clue: Clue| match clue {
            Clue::Given(_) => (self.random.below(GIVEN_RANKS), clue),
            Clue::Sign(..) => (self.random.below(SIGN_RANKS), clue),
        };
        let mut ranked: Vec<(usize, Clue)> = clues.into_iter().map(rank).collect();
        ranked.sort_by_key(|&(rank, _)| rank);
        ranked.into_iter().map(|(_, clue)| clue).collect()
    }

    pub fn has_grade(&mut self, draft: &Draft, grade: Option<Difficulty>) -> Result<bool, Halt> {
        Ok(grade.is_none() || grade == Some(self.examiner.grade(draft)?))
    }

    pub fn shuffled(&mut self, mut clues: Vec<Clue>) -> Vec<Clue> {
        self.random.shuffle(&mut clues);
        clues
    }

    fn take(
        &mut self,
        draft: &mut Draft,
        clue: Clue,
        ceiling: Difficulty,
        effort: Effort,
    ) -> Result<bool, Halt> {
        let without = draft.without(clue);
        let can_go = match ceiling {
            Difficulty::Expert => self.examiner.is_spare(draft, clue, effort)? == Some(true),
            _ => self.examiner.reason(&without, ceiling)?.grade.is_some(),
        };
        if can_go {
            *draft = without;
        }
        Ok(can_go)
    }
}
