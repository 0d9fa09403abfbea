//! What a search is asked to achieve.

use crate::rules::{Maze, Mode, Player};

/// Who moves in a search, and who must win. The rest of the rules are the maze's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Objective {
    pub mode: Mode,
    /// A player of the maze, or `None` if anyone's win will do. Alone, it is also the one to move.
    pub winner: Option<Player>,
}

impl Objective {
    /// What the maze itself asks.
    pub(crate) const fn of(maze: &Maze) -> Self {
        Self { mode: maze.rules().mode, winner: None }
    }

    /// The maze's own objective, with the winner or the mode replaced where one is given. A named
    /// player moves alone, unless the maze is for a team.
    pub(crate) fn named(maze: &Maze, winner: Option<Player>, mode: Option<Mode>) -> Self {
        let mode = mode.unwrap_or(match (maze.rules().mode, winner) {
            (Mode::Turns, Some(_)) => Mode::Alone,
            (own, _) => own,
        });
        Self { mode, winner }
    }

    pub(crate) const fn alone(player: Player) -> Self {
        Self { mode: Mode::Alone, winner: Some(player) }
    }

    /// For questions about one player's cells. It moves alone, unless the maze moves all together.
    pub(crate) fn roaming(maze: &Maze, player: Player) -> Self {
        if maze.rules().mode == Mode::Together { Self::of(maze) } else { Self::alone(player) }
    }

    pub(super) fn accepts(self, winner: Player) -> bool {
        self.winner.is_none_or(|wanted| wanted == winner)
    }

    /// The only player whose win counts, if there is just one.
    pub(super) fn hero(self, maze: &Maze) -> Option<Player> {
        self.winner.or(maze.rules().win.player())
    }

    pub(super) fn moves(self, maze: &Maze, player: Player) -> bool {
        match self.mode {
            Mode::Turns | Mode::Team => true,
            Mode::Alone => player == self.hero(maze).unwrap_or_else(|| maze.lowest_player()),
            Mode::Together => player == maze.lowest_player(),
        }
    }

    /// In rising order.
    pub(super) fn movers(self, maze: &Maze) -> impl Iterator<Item = Player> {
        maze.players().filter(move |&player| self.moves(maze, player))
    }
}

/// How many moves a maze's rules leave.
pub(crate) fn moves_left(maze: &Maze) -> u32 {
    maze.rules().within.unwrap_or(u32::MAX)
}
