//! The antecedent of a removal: the rule or clause that forced it.

use crate::solve::sudoku::search::puzzle::ValueMask;

pub(crate) type ClauseId = u32;

/// Why a cell lost candidates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Antecedent {
    /// A given, a guess, or the opposite of a guess whose completions have all been seen.
    Assumed,
    GreaterThan(u16),
    LessThan(u16),
    /// That cell, which must differ, holds the value.
    TakenBy(u16),
    /// No other cell of the unit can hold the value.
    OnlyPlace {
        unit: u8,
        value: ValueMask,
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
        values: ValueMask,
    },
    /// A table or a sum.
    Rule(u32),
    Clause(ClauseId),
}
