//! Taking facts away from a draft with one solution, and putting them back.

use super::draft::{Disclosure, GridDraft};
use super::examine::ProbeEffort;
use super::maker::{Ceiling, GridGenerator};
use crate::meter::Stopped;
use crate::solve::sudoku::Difficulty;

/// Clues are tried in the order of a random rank below these. Givens tend to go first, so that
/// the signs carry the puzzle; all of them first would make it far slower to prove unique.
const GIVEN_RANKS: usize = 1000;
const SIGN_RANKS: usize = 1500;

impl GridGenerator<'_, '_> {
    /// Removes each optional fact in turn that the draft can do without and stay within `ceiling`.
    pub(crate) fn dig(&mut self, draft: &mut GridDraft, ceiling: Ceiling) -> Result<(), Stopped> {
        for fact in self.optional_facts(draft) {
            self.take(draft, fact, ceiling, ProbeEffort::Full)?;
        }
        Ok(())
    }

    /// Removes givens until at most `wanted` are left and the grade is right, or no more can go.
    pub(crate) fn dig_to(
        &mut self,
        draft: &mut GridDraft,
        wanted: usize,
        grade: Option<Difficulty>,
        ceiling: Ceiling,
    ) -> Result<(), Stopped> {
        for fact in self.loose_givens(draft) {
            if draft.given_count() <= wanted && self.has_grade(draft, grade)? {
                break;
            }
            self.take(draft, fact, ceiling, ProbeEffort::Quick)?;
        }
        Ok(())
    }

    /// Adds givens that leave the grade as it is, until there are `wanted` or no more can come.
    pub(crate) fn pad_to(
        &mut self,
        draft: &mut GridDraft,
        wanted: usize,
        grade: Option<Difficulty>,
    ) -> Result<(), Stopped> {
        for fact in self.shuffled(draft.blanks()) {
            if draft.given_count() + draft.weight(fact) <= wanted {
                draft.add(fact);
                if !self.has_grade(draft, grade)? {
                    draft.remove(fact);
                }
            }
        }
        Ok(())
    }

    /// The facts of which the request wants none to spare, in the order to try removing them.
    pub(crate) fn optional_facts(&mut self, draft: &GridDraft) -> Vec<Disclosure> {
        let mut facts = [draft.givens(), draft.signs()].concat();
        facts.retain(|&fact| self.request.leaves_open(fact));
        let rank = |fact: Disclosure| match fact {
            Disclosure::Given(_) => (self.random.below(GIVEN_RANKS), fact),
            Disclosure::Sign(..) => (self.random.below(SIGN_RANKS), fact),
        };
        let mut ranked: Vec<(usize, Disclosure)> = facts.into_iter().map(rank).collect();
        ranked.sort_by_key(|&(rank, _)| rank);
        ranked.into_iter().map(|(_, fact)| fact).collect()
    }

    pub(crate) fn has_grade(
        &mut self,
        draft: &GridDraft,
        grade: Option<Difficulty>,
    ) -> Result<bool, Stopped> {
        Ok(grade.is_none() || grade == Some(draft.grade(self.meter)?))
    }

    /// The givens that are not the board's own, in a random order.
    pub(crate) fn loose_givens(&mut self, draft: &GridDraft) -> Vec<Disclosure> {
        let mut givens = draft.givens();
        givens.retain(|&fact| !self.request.keeps(fact));
        self.shuffled(givens)
    }

    fn shuffled(&mut self, mut facts: Vec<Disclosure>) -> Vec<Disclosure> {
        self.random.shuffle(&mut facts);
        facts
    }

    fn take(
        &mut self,
        draft: &mut GridDraft,
        fact: Disclosure,
        ceiling: Ceiling,
        effort: ProbeEffort,
    ) -> Result<(), Stopped> {
        let without = draft.without(fact);
        let can_go = match ceiling {
            Ceiling::Flowing => without.shortfall(Difficulty::Easy, self.meter)? == 0,
            Ceiling::Grade(Difficulty::Expert) => {
                draft.is_spare(fact, effort, self.meter)? == Some(true)
            }
            Ceiling::Grade(grade) => without.reason(grade, self.meter)?.grade.is_some(),
        };
        if can_go {
            *draft = without;
        }
        Ok(())
    }
}
