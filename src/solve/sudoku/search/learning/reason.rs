use super::super::bits::{above_lowest, below_highest, ones};
use super::super::puzzle::Values;
use super::clauses::{ClauseId, Clauses};
use super::layout::Layout;
use super::trail::Claim;

/// Why a cell lost candidates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// A given, a guess, or the opposite of a guess whose completions have all been seen.
    Assumed,
    GreaterThan(u16),
    LessThan(u16),
    /// That cell, in the same unit, holds the value.
    TakenBy(u16),
    /// No other cell of the unit can hold the value.
    OnlyPlace {
        unit: u8,
        value: Values,
    },
    /// The value must go where `unit` meets `crossing`, so the rest of `crossing` can't have it.
    Confined {
        unit: u8,
        crossing: u8,
    },
    /// The cells at those places of the unit are limited to the values, and need them all.
    Crowded {
        unit: u8,
        places: u32,
        values: Values,
    },
    Clause(ClauseId),
}

impl Reason {
    /// Names the earlier losses that force `lost`, and returns every value of that cell which
    /// they rule out. It asks for no more than it needs, so that what is learnt applies widely.
    #[inline]
    pub fn explain(
        self,
        lost: Claim,
        layout: &Layout,
        clauses: &Clauses,
        mut premise: impl FnMut(Claim),
    ) -> Values {
        match self {
            Self::Assumed => 0,
            Self::GreaterThan(lesser) => {
                let too_low = below_highest(lost.values);
                premise(Claim::new(lesser.into(), too_low));
                too_low << 1 | 1
            }
            Self::LessThan(greater) => {
                let too_high = above_lowest(lost.values);
                premise(Claim::new(greater.into(), too_high));
                too_high | lost.values
            }
            Self::TakenBy(holder) => {
                premise(Claim::new(holder.into(), !lost.values));
                lost.values
            }
            Self::OnlyPlace { unit, value } => {
                let others = layout.cells_of(unit.into()).filter(|&cell| cell != lost.cell());
                others.for_each(|cell| premise(Claim::new(cell, value)));
                !value
            }
            Self::Confined { unit, crossing } => {
                let others = layout.cells_outside(unit.into(), crossing.into());
                others.for_each(|cell| premise(Claim::new(cell, lost.values)));
                lost.values
            }
            Self::Crowded { unit, places, values } => {
                let crowd = ones(places).map(|place| layout.member(unit.into(), place));
                crowd.for_each(|cell| premise(Claim::new(cell, !values)));
                values
            }
            Self::Clause(id) => {
                let mut ruled_out = 0;
                for &claim in clauses.claims(id) {
                    if claim.cell() == lost.cell() {
                        ruled_out = !claim.values;
                    } else {
                        premise(claim);
                    }
                }
                ruled_out
            }
        }
    }
}
