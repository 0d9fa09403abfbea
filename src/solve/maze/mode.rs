use crate::rules::{Maze, Player};

/// Who moves, and who must land on the goal. A named player must be in the maze.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// One player slides and the others stand still.
    Alone(Player),
    /// All move in turn, until the named player lands, or anyone if none is named.
    Turns(Option<Player>),
    /// Anyone moves, in any order, until the named player lands.
    Team(Player),
}

impl Mode {
    pub(super) fn hero(self) -> Option<Player> {
        match self {
            Self::Alone(hero) | Self::Team(hero) => Some(hero),
            Self::Turns(hero) => hero,
        }
    }

    pub(super) fn moves(self, player: Player) -> bool {
        !matches!(self, Self::Alone(hero) if hero != player)
    }

    pub(super) fn movers(self, maze: &Maze) -> impl Iterator<Item = Player> {
        maze.players().filter(move |&player| self.moves(player))
    }
}
