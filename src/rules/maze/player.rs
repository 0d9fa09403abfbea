//! The numbered players.

use std::fmt;

/// One of the players `p1` to `p9`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Player(u8);

impl Player {
    pub const COUNT: usize = 9;
    pub const FIRST: Self = Self(1);

    pub const fn new(number: i64) -> Option<Self> {
        match number {
            1..=9 => Some(Self(number as u8)),
            _ => None,
        }
    }

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (1..=Self::COUNT as u8).map(Self)
    }

    pub const fn number(self) -> u8 {
        self.0
    }

    /// The number counted from 0, for tables.
    pub const fn index(self) -> usize {
        self.0 as usize - 1
    }

    /// The next number up, going round from `highest` to 1.
    pub(super) const fn following(self, highest: Self) -> Self {
        if self.0 < highest.0 { Self(self.0 + 1) } else { Self::FIRST }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "p{}", self.0)
    }
}
