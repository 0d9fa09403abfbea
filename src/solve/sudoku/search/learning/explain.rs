use super::super::bits::{above_lowest, below_highest, ones};
use super::super::puzzle::Values;
use super::clauses::Clauses;
use super::literal::Literal;
use super::network::Network;
use super::reason::Reason;

impl Reason {
    /// Names the earlier losses that force `lost`, and returns every value of that cell which
    /// they rule out. It asks for no more than it needs, so that what is learnt applies widely.
    #[inline]
    pub fn explain(
        self,
        lost: Literal,
        network: &Network,
        clauses: &Clauses,
        mut premise: impl FnMut(Literal),
    ) -> Values {
        match self {
            Self::Assumed => 0,
            Self::GreaterThan(lesser) => {
                let too_low = below_highest(lost.values);
                premise(Literal::new(lesser.into(), too_low));
                too_low << 1 | 1
            }
            Self::LessThan(greater) => {
                let too_high = above_lowest(lost.values);
                premise(Literal::new(greater.into(), too_high));
                too_high | lost.values
            }
            Self::TakenBy(holder) => {
                premise(Literal::new(holder.into(), !lost.values));
                lost.values
            }
            Self::OnlyPlace { unit, value } => {
                let others = network.cells_of(unit.into()).filter(|&cell| cell != lost.cell());
                others.for_each(|cell| premise(Literal::new(cell, value)));
                !value
            }
            Self::Confined { unit, crossing } => {
                let others = network.cells_outside(unit.into(), crossing.into());
                others.for_each(|cell| premise(Literal::new(cell, lost.values)));
                lost.values
            }
            Self::Crowded { unit, places, values } => {
                let crowd = ones(places).map(|place| network.member(unit.into(), place));
                crowd.for_each(|cell| premise(Literal::new(cell, !values)));
                values
            }
            Self::Clause(id) => {
                let mut ruled_out = 0;
                for &literal in clauses.literals(id) {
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
