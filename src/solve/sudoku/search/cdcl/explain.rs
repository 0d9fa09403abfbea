//! Lazy explanation: works out, on demand, which earlier removals forced a removal.

use super::antecedent::Antecedent;
use super::clauses::Clauses;
use super::literal::DomainLiteral;
use super::network::Network;
use super::propagators::Propagators;
use super::trail::Trail;
use crate::solve::sudoku::search::bits::{above_lowest, below_highest, ones};
use crate::solve::sudoku::search::puzzle::ValueMask;

/// Tells the causes of the removals on a trail, from the latest back.
pub(crate) struct LazyExplainer<'a, 'm> {
    network: &'a Network,
    pub clauses: &'a mut Clauses,
    rules: &'a mut Propagators<'m>,
    unguessed: &'a [ValueMask],
    /// The candidates as they were before the removal in question.
    before: Vec<ValueMask>,
    pub work: usize,
}

impl<'a, 'm> LazyExplainer<'a, 'm> {
    pub(crate) fn new(
        network: &'a Network,
        clauses: &'a mut Clauses,
        rules: &'a mut Propagators<'m>,
        trail: &'a Trail,
    ) -> Self {
        let (unguessed, before) = (trail.unguessed(), trail.candidates().to_vec());
        Self { network, clauses, rules, unguessed, before, work: trail.guessed_removals() }
    }

    /// Goes back to before a removal.
    pub(crate) fn rewind(&mut self, lost: DomainLiteral) {
        self.before[lost.cell()] |= lost.values;
    }

    /// Names the earlier losses that force `lost`, and returns every value of that cell which
    /// they rule out. It asks for no more than it needs, so that what is learnt applies widely.
    #[inline]
    pub(crate) fn explain(
        &mut self,
        lost: DomainLiteral,
        reason: Antecedent,
        mut premise: impl FnMut(DomainLiteral),
    ) -> ValueMask {
        let network = self.network;
        match reason {
            Antecedent::Assumed => 0,
            Antecedent::GreaterThan(lesser) => {
                let too_low = below_highest(lost.values);
                premise(DomainLiteral::new(lesser.into(), too_low));
                too_low << 1 | 1
            }
            Antecedent::LessThan(greater) => {
                let too_high = above_lowest(lost.values);
                premise(DomainLiteral::new(greater.into(), too_high));
                too_high | lost.values
            }
            Antecedent::TakenBy(holder) => {
                premise(DomainLiteral::new(holder.into(), !lost.values));
                lost.values
            }
            Antecedent::OnlyPlace { unit, value } => {
                let others = network.cells_of(unit.into()).filter(|&cell| cell != lost.cell());
                others.for_each(|cell| premise(DomainLiteral::new(cell, value)));
                !value
            }
            Antecedent::Confined { unit, crossing } => {
                let others = network.cells_outside(unit.into(), crossing.into());
                others.for_each(|cell| premise(DomainLiteral::new(cell, lost.values)));
                lost.values
            }
            Antecedent::Crowded { unit, places, values } => {
                let crowd = ones(places).map(|place| network.member(unit.into(), place));
                crowd.for_each(|cell| premise(DomainLiteral::new(cell, !values)));
                values
            }
            Antecedent::Rule(id) => {
                self.work +=
                    self.rules.explain(id as usize, lost, [self.unguessed, &self.before], premise);
                lost.values
            }
            Antecedent::Clause(id) => {
                let mut ruled_out = 0;
                for &literal in self.clauses.literals(id) {
                    if literal.cell() == lost.cell() {
                        ruled_out = !literal.values;
                    } else {
                        premise(literal);
                    }
                }
                ruled_out
            }
        }
    }
}
