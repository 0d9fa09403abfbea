use std::fmt;

use super::{Piece, Pieces, Player, Terrain};

/// Who moves, what wins, and how soon. The default is the course's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rules {
    pub mode: Mode,
    pub win: Win,
    /// The moves that are left.
    pub within: Option<u32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Mode {
    /// The players move in turn.
    #[default]
    Turns,
    /// Anyone moves, in any order.
    Team,
    /// Only the player who must win moves, or else the lowest.
    Alone,
}

/// What must hold, once no gem is left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Win {
    /// A player is on a goal.
    #[default]
    Any,
    /// This player is on a goal.
    Player(Player),
    /// Every goal holds a player.
    All,
    /// Every goal holds a crate.
    Crates,
    /// Nothing more.
    Gems,
}

impl Mode {
    pub const ALL: [Self; 3] = [Self::Turns, Self::Team, Self::Alone];

    pub const fn name(self) -> &'static str {
        ["turns", "team", "alone"][self as usize]
    }

    pub fn named(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|mode| mode.name().eq_ignore_ascii_case(word))
    }
}

impl Win {
    /// The words for all but a player.
    pub const WORDS: [&str; 4] = ["any", "all", "crates", "gems"];

    /// Reads one of the [`Win::WORDS`], or a player such as `p2`.
    pub fn named(word: &str) -> Option<Self> {
        let wins = [Self::Any, Self::All, Self::Crates, Self::Gems].into_iter();
        wins.chain(Player::all().map(Self::Player))
            .find(|win| win.to_string().eq_ignore_ascii_case(word))
    }

    pub const fn player(self) -> Option<Player> {
        if let Self::Player(player) = self { Some(player) } else { None }
    }

    /// Whether a goal stops this piece, once no gem is left.
    #[inline]
    pub fn goal_is_for(self, piece: Piece) -> bool {
        match self {
            Self::Any | Self::All => piece != Piece::Crate,
            Self::Player(player) => piece == Piece::Player(player),
            Self::Crates => piece == Piece::Crate,
            Self::Gems => false,
        }
    }

    /// Who has won a position that `mover` brought about, if anyone has.
    #[inline]
    pub fn winner(self, terrain: &Terrain, pieces: &impl Pieces, mover: Player) -> Option<Player> {
        if pieces.has_gems() {
            return None;
        }
        // The course's rules come first, in so few steps that they are worth inlining.
        if let (Self::Any, &[goal]) = (self, terrain.goals()) {
            return pieces.piece_at(goal)?.player();
        }
        self.winner_by_notes(terrain, pieces, mover)
    }

    fn winner_by_notes(
        self,
        terrain: &Terrain,
        pieces: &impl Pieces,
        mover: Player,
    ) -> Option<Player> {
        let goals = terrain.goals();
        let is_home =
            |&player: &Player| pieces.position(player).is_some_and(|cell| terrain.is_goal(cell));
        let is_held = |&goal| pieces.piece_at(goal).is_some_and(|piece| self.goal_is_for(piece));
        match (self, goals) {
            (Self::Any, _) => [mover].into_iter().chain(Player::all()).find(is_home),
            (Self::Player(player), _) => Some(player).filter(is_home),
            (Self::All | Self::Crates, []) => None,
            (Self::All | Self::Crates, _) => goals.iter().all(is_held).then_some(mover),
            (Self::Gems, _) => Some(mover),
        }
    }
}

impl fmt::Display for Win {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Any => f.write_str("any"),
            Self::Player(player) => player.fmt(f),
            Self::All => f.write_str("all"),
            Self::Crates => f.write_str("crates"),
            Self::Gems => f.write_str("gems"),
        }
    }
}

/// Why a game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Won(Player),
    Fell(Player),
    OutOfMoves,
    NoGoal,
}

impl Rules {
    /// How the game stands after a move by `mover` in which no player fell. `None` if it goes on.
    #[inline]
    pub fn judge(&self, terrain: &Terrain, pieces: &impl Pieces, mover: Player) -> Option<Ending> {
        match self.win.winner(terrain, pieces, mover) {
            Some(winner) => Some(Ending::Won(winner)),
            None if terrain.goals().is_empty() && self.win != Win::Gems => Some(Ending::NoGoal),
            None => (self.within == Some(0)).then_some(Ending::OutOfMoves),
        }
    }
}
