//! How much of each thing a maze may have.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Gems,
    /// Crates, boxes and creatures, together.
    Crates,
    /// Kinds of custom tile and pairs of portals, together.
    Kinds,
    /// Named tiles and pieces, together.
    Names,
    NameLength,
    Counts,
    Reactions,
    /// The effects of one reaction, or the terms of one condition.
    Parts,
}

impl Limit {
    pub const fn most(self) -> usize {
        match self {
            Self::Gems | Self::Reactions => 1000,
            Self::Crates | Self::Kinds => 250,
            Self::Names | Self::Counts | Self::Parts => 100,
            Self::NameLength => 40,
        }
    }

    pub const fn allows(self, number: usize) -> Result<(), Self> {
        if number <= self.most() { Ok(()) } else { Err(self) }
    }

    pub fn in_words(self) -> String {
        let things = match self {
            Self::Gems => "gems",
            Self::Crates => "crates and creatures",
            Self::Kinds => "kinds of tile, each pair of portals being one",
            Self::Names => "named tiles and pieces",
            Self::NameLength => "characters in a name",
            Self::Counts => "counts",
            Self::Reactions => "reactions",
            Self::Parts => "effects in one reaction, and as many terms in one condition",
        };
        format!("a maze may have at most {} {things}", self.most())
    }
}
