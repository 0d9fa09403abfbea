use super::Difficulty;

/// A named way to make progress, simplest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Technique {
    /// A cell has one value left.
    NakedSingle,
    /// A value has one place left in a row, column or box.
    HiddenSingle,
    /// A cell is bounded by what its neighbour across a sign can be.
    Sign,
    /// A cell is bounded by a run of signs that point the same way.
    Chain,
    /// A cell is greater, or less, than several cells that must all differ.
    Fork,
    /// Two cells of a unit have the same two values left.
    NakedPair,
    /// Two values have the same two places left in a unit.
    HiddenPair,
    /// A box has a value only where a line crosses it, or the other way round.
    BoxAndLine,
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
    pub const ALL: [Self; 15] = [
        Self::NakedSingle,
        Self::HiddenSingle,
        Self::Sign,
        Self::Chain,
        Self::Fork,
        Self::NakedPair,
        Self::HiddenPair,
        Self::BoxAndLine,
        Self::NakedTriple,
        Self::HiddenTriple,
        Self::XWing,
        Self::Swordfish,
        Self::XyWing,
        Self::Trial,
        Self::Choice,
    ];

    /// Scripts match on these names, so they never change.
    pub const fn name(self) -> &'static str {
        match self {
            Self::NakedSingle => "naked single",
            Self::HiddenSingle => "hidden single",
            Self::Sign => "sign",
            Self::Chain => "chain",
            Self::Fork => "fork",
            Self::NakedPair => "naked pair",
            Self::HiddenPair => "hidden pair",
            Self::BoxAndLine => "box and line",
            Self::NakedTriple => "naked triple",
            Self::HiddenTriple => "hidden triple",
            Self::XWing => "x-wing",
            Self::Swordfish => "swordfish",
            Self::XyWing => "xy-wing",
            Self::Trial => "trial",
            Self::Choice => "choice",
        }
    }

    pub const fn grade(self) -> Difficulty {
        match self {
            Self::NakedSingle | Self::HiddenSingle | Self::Sign | Self::Chain => Difficulty::Easy,
            Self::Fork | Self::NakedPair | Self::HiddenPair | Self::BoxAndLine => {
                Difficulty::Medium
            }
            Self::NakedTriple
            | Self::HiddenTriple
            | Self::XWing
            | Self::Swordfish
            | Self::XyWing => Difficulty::Hard,
            Self::Trial | Self::Choice => Difficulty::Expert,
        }
    }
}
