use std::fmt;

use super::draft::Ingredient;
use crate::rules::Player;

/// A way in which a draft with a solution falls short of a request, apart from its length.
#[derive(Clone, Copy)]
pub(crate) enum Flaw {
    /// So many shortest solutions, and not one.
    Ambiguous(u64),
    /// The winner does as well without this player.
    Bystander(Player),
    /// The solution is as long without it.
    Needless(Ingredient),
    /// So many cells are traps, and so many players start in one.
    Traps { count: usize, stuck: usize },
    /// The search for barriers that change nothing has yet to come back empty.
    Untidy,
}

impl Flaw {
    /// How much worse it makes a draft. One slide too few or too many weighs 2.
    pub(crate) fn weight(self) -> usize {
        match self {
            Self::Ambiguous(count) => count.saturating_pow(2).ilog2() as usize,
            Self::Bystander(_) | Self::Needless(_) => 4,
            // Counting the real traps of a player who can't win would reward walling it in.
            Self::Traps { stuck: stuck @ 1.., .. } => stuck << 16,
            Self::Traps { count, .. } => 2 * count,
            Self::Untidy => 1,
        }
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Ambiguous(count) => write!(f, "with {count} shortest solutions"),
            Self::Bystander(player) => write!(f, "with no need of {player}"),
            Self::Needless(Ingredient::Walls) => f.write_str("with no need of its thin walls"),
            Self::Needless(Ingredient::Tile(tile)) => {
                write!(f, "with no need of \"{}\"", tile.in_words())
            }
            Self::Traps { count: 1, .. } => f.write_str("with 1 trap"),
            Self::Traps { count, .. } => write!(f, "with {count} traps"),
            Self::Untidy => f.write_str("with barriers to spare"),
        }
    }
}
