//! The trail: every removal of candidates in order, with its antecedent and decision level.

use super::antecedent::{Antecedent, ClauseId};
use super::literal::DomainLiteral;
use crate::solve::sudoku::search::puzzle::ValueMask;

/// The loss of some of a cell's candidates.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Removal {
    pub lost: DomainLiteral,
    pub reason: Antecedent,
}

/// A reason that would take a cell's last candidates.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Conflict {
    pub cell: usize,
    pub reason: Antecedent,
}

/// The candidates of every cell, and the removals that led to them.
///
/// The level of a removal is the number of guesses in force, its own included.
pub(crate) struct Trail {
    candidates: Vec<ValueMask>,
    /// The candidates as they were before the first guess.
    unguessed: Vec<ValueMask>,
    removals: Vec<Removal>,
    /// The index of the removal that is each guess.
    guesses: Vec<usize>,
    /// How many removals have had their consequences drawn.
    followed: usize,
}

impl Trail {
    pub(crate) fn new(cell_count: usize, all_values: ValueMask) -> Self {
        Self {
            candidates: vec![all_values; cell_count],
            unguessed: Vec::new(),
            removals: Vec::with_capacity(4 * cell_count),
            guesses: Vec::new(),
            followed: 0,
        }
    }

    pub(crate) fn candidates(&self) -> &[ValueMask] {
        &self.candidates
    }

    pub(crate) fn unguessed(&self) -> &[ValueMask] {
        &self.unguessed
    }

    pub(crate) fn removals(&self) -> &[Removal] {
        &self.removals
    }

    pub(crate) fn level(&self) -> usize {
        self.guesses.len()
    }

    /// The guess that began a level above 0, and the removals that followed from it.
    pub(crate) fn removals_at(&self, level: usize) -> &[Removal] {
        let end = self.guesses.get(level).map_or(self.removals.len(), |&next| next);
        &self.removals[self.guesses[level - 1]..end]
    }

    /// How many removals rest on guesses.
    pub(crate) fn guessed_removals(&self) -> usize {
        self.guesses.first().map_or(0, |first| self.removals.len() - first)
    }

    /// The oldest removal whose consequences are still to be drawn.
    pub(crate) fn next_to_follow(&mut self) -> Option<Removal> {
        let removal = self.removals.get(self.followed)?;
        self.followed += 1;
        Some(*removal)
    }

    pub(crate) fn followed(&self) -> usize {
        self.followed
    }

    pub(crate) fn allows(&self, literal: DomainLiteral) -> bool {
        self.candidates[literal.cell()] & literal.values != 0
    }

    pub(crate) fn implies(&self, literal: DomainLiteral) -> bool {
        !self.allows(literal.opposite())
    }

    /// Takes from a cell every candidate that is not among the literal's values.
    #[inline]
    pub(crate) fn enforce(
        &mut self,
        literal: DomainLiteral,
        reason: Antecedent,
    ) -> Result<(), Conflict> {
        if !self.allows(literal) {
            return Err(Conflict { cell: literal.cell(), reason });
        }
        if !self.implies(literal) {
            self.narrow(literal, reason);
        }
        Ok(())
    }

    /// Assumes a literal that is allowed, but not implied.
    pub(crate) fn guess(&mut self, literal: DomainLiteral) {
        if self.guesses.is_empty() {
            self.unguessed.clone_from(&self.candidates);
        }
        self.guesses.push(self.removals.len());
        self.narrow(literal, Antecedent::Assumed);
    }

    /// The clauses that are the reasons of removals.
    pub(crate) fn clauses_mut(&mut self) -> impl Iterator<Item = &mut ClauseId> {
        self.removals.iter_mut().filter_map(|removal| match &mut removal.reason {
            Antecedent::Clause(id) => Some(id),
            _ => None,
        })
    }

    /// Takes back all but the first `level` guesses.
    pub(crate) fn return_to(&mut self, level: usize) {
        let Some(&start) = self.guesses.get(level) else { return };
        for Removal { lost, .. } in self.removals.drain(start..).rev() {
            self.candidates[lost.cell()] |= lost.values;
        }
        self.guesses.truncate(level);
        self.followed = start;
    }

    /// Enforces a literal that is allowed, but not implied.
    #[inline]
    pub(crate) fn narrow(&mut self, literal: DomainLiteral, reason: Antecedent) {
        let cell = literal.cell();
        let lost = DomainLiteral::new(cell, self.candidates[cell] & !literal.values);
        self.candidates[cell] &= literal.values;
        self.removals.push(Removal { lost, reason });
    }
}
