//! The built-in rules: who moves, what wins, and how soon.

use std::fmt;

use super::{MazeState, Piece, Player, Rulebook, Term};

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
    /// One direction moves every player. It counts as the lowest player's move.
    Together,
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
    /// The rulebook's condition holds.
    Condition,
}

impl Mode {
    pub const ALL: [Self; 4] = [Self::Turns, Self::Team, Self::Alone, Self::Together];

    pub const fn name(self) -> &'static str {
        ["turns", "team", "alone", "together"][self as usize]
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

    /// Whether a maze with no goal is over at once.
    pub const fn needs_a_goal(self) -> bool {
        !matches!(self, Self::Gems | Self::Condition)
    }

    /// Whether a goal stops this piece, once no gem is left.
    #[inline]
    pub fn goal_is_for(self, piece: Piece) -> bool {
        match self {
            Self::Any | Self::All => piece.player().is_some(),
            Self::Player(player) => piece == Piece::Player(player),
            Self::Crates => piece.is_crate(),
            Self::Gems | Self::Condition => false,
        }
    }

    /// Who has won a position that `mover` brought about, if anyone has.
    #[inline(always)]
    pub fn winner(self, book: &Rulebook, state: &impl MazeState, mover: Player) -> Option<Player> {
        if state.terrain().has_gems() {
            return None;
        }
        // The course's rules come first, in so few steps that they are worth inlining.
        if let (Self::Any, &[goal]) = (self, state.terrain().goals()) {
            return state.pieces().player_at(goal);
        }
        self.winner_by_notes(book, state, mover)
    }

    fn winner_by_notes(
        self,
        book: &Rulebook,
        state: &impl MazeState,
        mover: Player,
    ) -> Option<Player> {
        let (terrain, pieces) = (state.terrain(), state.pieces());
        let is_home =
            |&player: &Player| pieces.position(player).is_some_and(|cell| terrain.is_goal(cell));
        let is_held = |&goal| state.piece_at(goal).is_some_and(|piece| self.goal_is_for(piece));
        match (self, terrain.goals()) {
            (Self::Any, _) => [mover].into_iter().chain(pieces.players()).find(is_home),
            (Self::Player(player), _) => Some(player).filter(is_home),
            (Self::All | Self::Crates, []) => None,
            (Self::All | Self::Crates, goals) => goals.iter().all(is_held).then_some(mover),
            (Self::Gems, _) => Some(mover),
            (Self::Condition, _) => Term::all_hold(book.win(), state).then_some(mover),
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
            Self::Condition => f.write_str("condition"),
        }
    }
}

/// Why a game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Won(Player),
    Fell(Player),
    /// A reaction said `lose`.
    Lost,
    OutOfMoves,
    NoGoal,
}

impl Ending {
    /// Whether a fall or a reaction lost the game.
    pub const fn is_fatal(self) -> bool {
        matches!(self, Self::Fell(_) | Self::Lost)
    }
}
