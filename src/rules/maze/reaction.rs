//! A maker's reactions and conditions, as data, with every name resolved to a small number.

use super::{Answer, CountId, Entity, Gait, MazeState, Piece, Player, TileCode};
use crate::rules::Direction;

/// `on TRIGGER by WHO if CONDITION: EFFECTS`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reaction {
    pub trigger: Trigger,
    pub by: Who,
    pub condition: Vec<Term>,
    pub effects: Vec<Effect>,
}

/// The event that a reaction waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    Enter(TileCode),
    Leave(TileCode),
    BumpTile(TileCode),
    BumpPiece(Who),
    /// Any bump, against a thin wall or the edge too.
    Bump,
    Move,
}

/// A set of pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Who {
    Pieces,
    Players,
    /// Boxes too.
    Crates,
    Creatures,
    /// One player, or the pieces with one name.
    Only(Piece),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Every cell with the first tile gets the second. With no first tile, the event's cell does.
    TileBecomes(Option<TileCode>, TileCode),
    /// With no entity, the pieces are removed.
    PieceBecomes(Selector, Option<Entity>),
    /// `gain` adds 1, and `spend` adds -1.
    Add(CountId, i8),
    /// `mover stops` or `mover turns left`.
    Answer(Answer),
    Lose,
    Moves(Who, Gait, Way),
}

/// The pieces that a `becomes` changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selector {
    /// The piece that was bumped.
    It,
    Mover,
    Every(Who),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Fixed(Direction),
    /// The direction of the move that was played.
    Along,
    Back,
    Toward(Player),
}

/// One part of a condition. Each `bool` is true for `some` and false for `no`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Term {
    Tile(bool, TileCode),
    Piece(bool, Who),
    On(bool, Who, TileCode),
    Beside(bool, Who, Who),
    AllOn(Who, TileCode),
    AllUnder(TileCode, Who),
    /// The count is at least this.
    Have(CountId, u8),
    HaveNo(CountId),
}

impl Reaction {
    /// Whether it singles out this player, or the pieces with this name.
    pub fn mentions(&self, piece: Piece) -> bool {
        let only = Who::Only(piece);
        let in_effect = |effect: &Effect| match *effect {
            Effect::Moves(_, _, Way::Toward(prey)) if piece == Piece::Player(prey) => true,
            Effect::Moves(who, ..) | Effect::PieceBecomes(Selector::Every(who), _) => who == only,
            _ => false,
        };
        self.by == only
            || self.trigger == Trigger::BumpPiece(only)
            || self.condition.iter().any(|term| term.mentions(piece))
            || self.effects.iter().any(in_effect)
    }
}

impl Trigger {
    /// The tile that it names.
    pub const fn tile(self) -> Option<TileCode> {
        match self {
            Self::Enter(tile) | Self::Leave(tile) | Self::BumpTile(tile) => Some(tile),
            Self::BumpPiece(_) | Self::Bump | Self::Move => None,
        }
    }
}

impl Who {
    /// The sets that have a word of their own.
    pub const WORDS: [(&str, Self); 4] = [
        ("piece", Self::Pieces),
        ("player", Self::Players),
        ("crate", Self::Crates),
        ("creature", Self::Creatures),
    ];

    #[inline]
    pub fn includes(self, piece: Piece) -> bool {
        match self {
            Self::Pieces => true,
            Self::Players => piece.player().is_some(),
            Self::Crates => piece.is_crate(),
            Self::Creatures => piece.entity().is_some() && !piece.is_crate(),
            Self::Only(only) => piece == only,
        }
    }

    pub const fn has_players(self) -> bool {
        matches!(self, Self::Pieces | Self::Players | Self::Only(Piece::Player(_)))
    }
}

impl Term {
    /// The sets of pieces that it names.
    pub const fn sets(self) -> [Option<Who>; 2] {
        match self {
            Self::Beside(_, who, other) => [Some(who), Some(other)],
            Self::Piece(_, who) | Self::On(_, who, _) => [Some(who), None],
            Self::AllOn(who, _) | Self::AllUnder(_, who) => [Some(who), None],
            Self::Tile(..) | Self::Have(..) | Self::HaveNo(_) => [None, None],
        }
    }

    pub fn mentions(self, piece: Piece) -> bool {
        self.sets().contains(&Some(Who::Only(piece)))
    }

    #[inline]
    pub fn all_hold(terms: &[Self], state: &impl MazeState) -> bool {
        terms.iter().all(|term| term.holds(state))
    }

    pub fn holds(self, state: &impl MazeState) -> bool {
        let (terrain, pieces) = (state.terrain(), state.pieces());
        let cells = |who: Who| pieces.iter().filter(move |it| who.includes(it.2)).map(|it| it.1);
        let on = |who, tile| cells(who).filter(move |&cell| terrain.code(cell) == tile);
        match self {
            Self::Tile(some, tile) => some == (terrain.count(tile) > 0),
            Self::Piece(some, who) => some == cells(who).next().is_some(),
            Self::On(some, who, tile) => some == on(who, tile).next().is_some(),
            Self::Beside(some, who, other) => {
                let around = cells(who).flat_map(|cell| Direction::ALL.map(|side| cell.step(side)));
                let around = around.filter(|cell| cell.is_within(terrain.rows(), terrain.cols()));
                some == around.filter_map(|cell| state.piece_at(cell)).any(|it| other.includes(it))
            }
            Self::AllOn(who, tile) => cells(who).all(|cell| terrain.code(cell) == tile),
            Self::AllUnder(tile, who) => on(who, tile).count() == terrain.count(tile),
            Self::Have(count, least) => pieces.counts()[count.index()] >= least,
            Self::HaveNo(count) => pieces.counts()[count.index()] == 0,
        }
    }
}
