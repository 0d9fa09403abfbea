//! Conflict analysis: resolves back to the first unique implication point (1-UIP), and minimises
//! the learned clause.

use super::antecedent::Antecedent;
use super::branching::Branching;
use super::explain::LazyExplainer;
use super::literal::DomainLiteral;
use super::trail::{Conflict, Removal, Trail};
use crate::solve::sudoku::search::puzzle::ValueMask;

/// A clause that would have prevented a conflict.
pub(crate) struct LearnedClause {
    /// In the order in which they became false, latest first.
    pub literals: Vec<DomainLiteral>,
    /// The level at which all but the first were false, so that the first had to hold.
    pub level: usize,
    /// How many levels it ties together. The fewer, the more often it will be of use.
    pub glue: usize,
}

/// Traces a conflict back to some lost candidates, of which every completion must use one.
pub(crate) struct Analysis<'a, 'm> {
    explainer: LazyExplainer<'a, 'm>,
    trail: &'a Trail,
    blame: Blame<'a>,
}

/// The losses that together lead to the conflict.
struct Blame<'a> {
    /// What was lost before any guess is lost in every completion, so it is never blamed.
    unguessed: &'a [ValueMask],
    /// For each cell, the lost candidates that are blamed.
    blamed: Vec<ValueMask>,
    /// For each cell, the candidates lost since the latest guess.
    recent: Vec<ValueMask>,
    /// How many cells are blamed for a recent loss.
    suspects: usize,
}

impl<'a, 'm> Analysis<'a, 'm> {
    pub(crate) fn new(explainer: LazyExplainer<'a, 'm>, trail: &'a Trail) -> Self {
        Self { explainer, trail, blame: Blame::new(trail) }
    }

    pub(crate) fn work(&self) -> usize {
        self.explainer.work
    }

    /// Replaces removals of the latest level by their causes, until they are all in one cell.
    /// `None` if the latest guess had no part in the conflict.
    pub(crate) fn learn(
        &mut self,
        conflict: Conflict,
        branching: &mut Branching,
    ) -> Option<LearnedClause> {
        let Conflict { cell, reason } = conflict;
        let ruled_out =
            self.blame_causes(DomainLiteral::new(cell, self.trail.candidates()[cell]), reason);
        self.blame.add(DomainLiteral::new(cell, !ruled_out));
        for removal in self.trail.removals_at(self.trail.level()).iter().rev() {
            self.explainer.rewind(removal.lost);
            let Some(lost) = self.blame.part_of(removal) else { continue };
            branching.reward(lost);
            if self.blame.suspects == 1 {
                let learned = self.conclude(lost.cell());
                learned.literals.iter().for_each(|&literal| branching.reward(literal));
                return Some(learned);
            }
            self.pass_on(lost, removal.reason);
        }
        None
    }

    /// Gathers the clause from the earlier levels, shortening it where it can.
    fn conclude(&mut self, culprit: usize) -> LearnedClause {
        let mut cells = vec![(self.trail.level(), culprit)];
        let mut listed = vec![false; self.trail.candidates().len()];
        listed[culprit] = true;
        for level in (1..self.trail.level()).rev() {
            for removal in self.trail.removals_at(level).iter().rev() {
                let Some(lost) = self.blame.part_of(removal) else { continue };
                if self.is_worth_passing_on(lost, removal.reason) {
                    self.pass_on(lost, removal.reason);
                } else if !std::mem::replace(&mut listed[lost.cell()], true) {
                    cells.push((level, lost.cell()));
                }
            }
        }
        let literal =
            |&(_, cell): &(usize, usize)| DomainLiteral::new(cell, self.blame.blamed[cell]);
        LearnedClause {
            literals: cells.iter().map(literal).collect(),
            level: cells.get(1).map_or(0, |&(level, _)| level),
            glue: cells.chunk_by(|a, b| a.0 == b.0).count(),
        }
    }

    /// Whether its causes are blamed already, or all but one are and they would clear its cell.
    fn is_worth_passing_on(&mut self, lost: DomainLiteral, reason: Antecedent) -> bool {
        // A guess has no causes, and a rule or a clause too many to be worth a look.
        if matches!(reason, Antecedent::Assumed | Antecedent::Rule(_) | Antecedent::Clause(_)) {
            return false;
        }
        let mut added = 0;
        let ruled_out = self.explainer.explain(lost, reason, |cause| {
            added += u32::from(self.blame.new_part(cause) != 0);
        });
        added == 0 || added == 1 && self.blame.blamed[lost.cell()] & !ruled_out == 0
    }

    fn pass_on(&mut self, lost: DomainLiteral, reason: Antecedent) {
        let ruled_out = self.blame_causes(lost, reason);
        self.blame.remove(DomainLiteral::new(lost.cell(), ruled_out));
    }

    /// Returns the values of the loss's cell that its causes account for.
    fn blame_causes(&mut self, lost: DomainLiteral, reason: Antecedent) -> ValueMask {
        if let Antecedent::Clause(id) = reason {
            self.explainer.clauses.note_use(id);
        }
        self.explainer.explain(lost, reason, |cause| self.blame.add(cause))
    }
}

impl<'a> Blame<'a> {
    fn new(trail: &'a Trail) -> Self {
        let unguessed = trail.unguessed();
        let (blamed, mut recent) = (vec![0; unguessed.len()], vec![0; unguessed.len()]);
        for Removal { lost, .. } in trail.removals_at(trail.level()) {
            recent[lost.cell()] |= lost.values;
        }
        Self { unguessed, blamed, recent, suspects: 0 }
    }

    fn part_of(&self, Removal { lost, .. }: &Removal) -> Option<DomainLiteral> {
        let values = lost.values & self.blamed[lost.cell()];
        (values != 0).then(|| DomainLiteral::new(lost.cell(), values))
    }

    fn new_part(&self, lost: DomainLiteral) -> ValueMask {
        lost.values & self.unguessed[lost.cell()] & !self.blamed[lost.cell()]
    }

    fn add(&mut self, lost: DomainLiteral) {
        self.set(lost.cell(), self.blamed[lost.cell()] | self.new_part(lost));
    }

    fn remove(&mut self, lost: DomainLiteral) {
        self.set(lost.cell(), self.blamed[lost.cell()] & !lost.values);
    }

    fn set(&mut self, cell: usize, values: ValueMask) {
        let before = std::mem::replace(&mut self.blamed[cell], values);
        self.suspects += usize::from(values & self.recent[cell] != 0);
        self.suspects -= usize::from(before & self.recent[cell] != 0);
    }
}
