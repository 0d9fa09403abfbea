/// Something of which a maze may have only so many.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Gems,
    Crates,
    /// Kinds of custom tile and pairs of portals, together.
    Kinds,
}

impl Limit {
    pub const fn most(self) -> usize {
        match self {
            Self::Gems => 1000,
            Self::Crates | Self::Kinds => 250,
        }
    }

    pub fn in_words(self) -> String {
        let things = ["gems", "crates", "kinds of tile, each pair of portals being one"];
        format!("a maze may have at most {} {}", self.most(), things[self as usize])
    }
}
