//! The four grades.

/// The grade of a technique, and of a puzzle that needs it and nothing harder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Difficulty {
    Easy,
    Medium,
    Hard,
    /// Needs a trial.
    Expert,
}

impl Difficulty {
    pub(crate) const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Expert];

    pub(crate) const fn name(self) -> &'static str {
        ["easy", "medium", "hard", "expert"][self as usize]
    }
}
