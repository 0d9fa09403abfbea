use super::clauses::Clauses;
use super::literal::Literal;
use super::network::Network;
use super::propagators::Propagators;
use super::reason::Reason;
use super::trail::Trail;
use crate::solve::sudoku::search::bits::{above_lowest, below_highest, ones};
use crate::solve::sudoku::search::puzzle::Values;

/// Tells the causes of the removals on a trail, from the latest back.
pub(crate) struct Explainer<'a, 'm> {
    network: &'a Network,
    pub clauses: &'a mut Clauses,
    rules: &'a mut Propagators<'m>,
    unguessed: &'a [Values],
    /// The candidates as they were before the removal in question.
    before: Vec<Values>,
    pub work: usize,
}

impl<'a, 'm> Explainer<'a, 'm> {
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
    pub(crate) fn rewind(&mut self, lost: Literal) {
        self.before[lost.cell()] |= lost.values;
    }

    /// Names the earlier losses that force `lost`, and returns every value of that cell which
    /// they rule out. It asks for no more than it needs, so that what is learnt applies widely.
    #[inline]
    pub(crate) fn explain(
        &mut self,
        lost: Literal,
        reason: Reason,
        mut premise: impl FnMut(Literal),
    ) -> Values {
        let network = self.network;
        match reason {
            Reason::Assumed => 0,
            Reason::GreaterThan(lesser) => {
                let too_low = below_highest(lost.values);
                premise(Literal::new(lesser.into(), too_low));
                too_low << 1 | 1
            }
            Reason::LessThan(greater) => {
                let too_high = above_lowest(lost.values);
                premise(Literal::new(greater.into(), too_high));
                too_high | lost.values
            }
            Reason::TakenBy(holder) => {
                premise(Literal::new(holder.into(), !lost.values));
                lost.values
            }
            Reason::OnlyPlace { unit, value } => {
                let others = network.cells_of(unit.into()).filter(|&cell| cell != lost.cell());
                others.for_each(|cell| premise(Literal::new(cell, value)));
                !value
            }
            Reason::Confined { unit, crossing } => {
                let others = network.cells_outside(unit.into(), crossing.into());
                others.for_each(|cell| premise(Literal::new(cell, lost.values)));
                lost.values
            }
            Reason::Crowded { unit, places, values } => {
                let crowd = ones(places).map(|place| network.member(unit.into(), place));
                crowd.for_each(|cell| premise(Literal::new(cell, !values)));
                values
            }
            Reason::Rule(id) => {
                self.work +=
                    self.rules.explain(id as usize, lost, [self.unguessed, &self.before], premise);
                lost.values
            }
            Reason::Clause(id) => {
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
