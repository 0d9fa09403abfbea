use super::{Cell, Limit, Player};

/// Why an edit is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EditError {
    CoversGoal,
    CoversLastPlayer(Player),
    /// The player who must win would not be in the maze.
    LacksWinner(Player),
    LonePortal(Cell),
    Limit(Limit),
    NotNeighbours(Cell, Cell),
    OtherGame,
}

impl From<Limit> for EditError {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}
