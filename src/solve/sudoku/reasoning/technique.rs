//! The table of techniques, with their names and grades.

use super::Difficulty::{self, Easy, Expert, Hard, Medium};

/// A named way to make progress, simplest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Technique {
    /// A cell has one value left.
    NakedSingle,
    /// A value has one place left in a row, column or box.
    HiddenSingle,
    /// A cell is bounded by what its neighbour across a sign can be.
    Sign,
    /// A cell is bounded by a run of signs that point the same way.
    Chain,
    /// A cell is bounded by the others on its thermometer.
    Bounds,
    /// A value is in none of the ways to make up a sum.
    Combinations,
    /// A value is in none of the ways to fill another kind of clue.
    Clue,
    /// A cell is greater, or less, than several cells that must all differ.
    Fork,
    /// Two cells of a unit have the same two values left.
    NakedPair,
    /// Two values have the same two places left in a unit.
    HiddenPair,
    /// A box has a value only where a line crosses it, or the other way round.
    BoxAndLine,
    /// What whole units add up to, less the sums in them, is left for a few cells.
    InniesAndOuties,
    /// A cell sees every place where a unit or a clue can have a value that it needs.
    Pointing,
    NakedTriple,
    HiddenTriple,
    /// Two rows have a value only in the same two columns, or the other way round.
    XWing,
    /// An x-wing of three lines.
    Swordfish,
    /// Either value of a cell forces the same value into one of two others.
    XyWing,
    /// Supposing a value leads to a dead end.
    Trial,
    /// No deduction: a hint's pick where a puzzle with several solutions forces nothing.
    Choice,
}

impl Technique {
    #[cfg(test)]
    pub(crate) const ALL: [Self; 20] = [
        Self::NakedSingle,
        Self::HiddenSingle,
        Self::Sign,
        Self::Chain,
        Self::Bounds,
        Self::Combinations,
        Self::Clue,
        Self::Fork,
        Self::NakedPair,
        Self::HiddenPair,
        Self::BoxAndLine,
        Self::InniesAndOuties,
        Self::Pointing,
        Self::NakedTriple,
        Self::HiddenTriple,
        Self::XWing,
        Self::Swordfish,
        Self::XyWing,
        Self::Trial,
        Self::Choice,
    ];

    /// Scripts match on these names, so they never change.
    pub(crate) const fn name(self) -> &'static str {
        self.facts().0
    }

    /// How a sentence speaks of using it.
    pub(crate) const fn phrase(self) -> &'static str {
        self.facts().1
    }

    pub(crate) const fn grade(self) -> Difficulty {
        self.facts().2
    }

    const fn facts(self) -> (&'static str, &'static str, Difficulty) {
        match self {
            Self::NakedSingle => ("naked single", "a naked single", Easy),
            Self::HiddenSingle => ("hidden single", "a hidden single", Easy),
            Self::Sign => ("sign", "signs", Easy),
            Self::Chain => ("chain", "chains of signs", Easy),
            Self::Bounds => ("bounds", "the bounds along a line", Easy),
            Self::Combinations => ("combinations", "combinations", Easy),
            Self::Clue => ("clue", "the clues' rules", Easy),
            Self::Fork => ("fork", "a fork", Medium),
            Self::NakedPair => ("naked pair", "a naked pair", Medium),
            Self::HiddenPair => ("hidden pair", "a hidden pair", Medium),
            Self::BoxAndLine => ("box and line", "where a box and a line cross", Medium),
            Self::InniesAndOuties => ("innies and outies", "what whole units add up to", Medium),
            Self::Pointing => ("pointing", "pointing", Medium),
            Self::NakedTriple => ("naked triple", "a naked triple", Hard),
            Self::HiddenTriple => ("hidden triple", "a hidden triple", Hard),
            Self::XWing => ("x-wing", "an x-wing", Hard),
            Self::Swordfish => ("swordfish", "a swordfish", Hard),
            Self::XyWing => ("xy-wing", "an xy-wing", Hard),
            Self::Trial => ("trial", "a trial", Expert),
            Self::Choice => ("choice", "a choice", Expert),
        }
    }
}
