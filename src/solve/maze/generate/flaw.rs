//! The ways in which a draft misses its request, and what each adds to the cost function.

use super::draft::Ingredient;
use crate::diagnostic::count;
use crate::rules::{Maze, Player};

/// A way in which a draft with a solution falls short of a request, apart from its length.
#[derive(Clone, Copy)]
pub(crate) enum Flaw {
    /// It has this many shortest solutions, where one was asked for.
    Ambiguous(u64),
    /// The winner does as well without this player.
    Bystander(Player),
    /// The solution is as long without it.
    Needless(Ingredient),
    /// So many cells are traps, and so many players start in one.
    Traps { count: usize, stuck: usize },
    /// Some barriers may still be needless.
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

    /// A phrase to follow "a maze". The `base` knows the names of tiles.
    pub(crate) fn in_words(self, base: Option<&Maze>) -> String {
        match self {
            Self::Ambiguous(count) => format!("with {count} shortest solutions"),
            Self::Bystander(player) => format!("with no need of {player}"),
            Self::Needless(Ingredient::Walls) => "with no need of its thin walls".into(),
            Self::Needless(Ingredient::Tile(tile)) => {
                let word = base.map_or_else(|| tile.in_words(), |base| base.word(tile));
                format!("with no need of \"{word}\"")
            }
            Self::Traps { count: traps, .. } => format!("with {}", count(traps, "trap")),
            Self::Untidy => "with barriers to spare".into(),
        }
    }
}
