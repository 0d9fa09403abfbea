//! The state that the engine plays on, and the log of what a move changed in it.
//!
//! The engine writes every change to a [`ChangeLog`]. Undoing the log takes a move back, both in a
//! game's journal and in the search, and it is also how an endless slide is cancelled.

use std::collections::BTreeSet;
use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

use super::terrain::mix;
use super::{CountId, Entity, Piece, PieceId, Pieces, Player, Terrain, Tile, TileCode};
use crate::rules::{Cell, Direction};

/// Tiles, pieces and counts. A maze keeps a [`SharedState`], which is cheap to copy. A search keeps
/// its own kind, which is quicker to look things up in.
pub trait MazeState {
    fn terrain(&self) -> &Terrain;
    fn pieces(&self) -> &Pieces;
    /// For kinds and counts. Pieces are moved with [`MazeState::place`].
    fn pieces_mut(&mut self) -> &mut Pieces;
    fn set_tile(&mut self, cell: Cell, tile: TileCode);
    fn occupant(&self, cell: Cell) -> Option<PieceId>;
    /// While a log is being undone, two pieces may share a cell for a moment.
    fn place(&mut self, id: PieceId, to: Cell);

    /// How many cells ahead are surely bare ice. More than 0 only speeds a slide up.
    #[inline]
    fn ice_ahead(&self, _from: Cell, _direction: Direction) -> i16 {
        0
    }

    #[inline]
    fn piece_at(&self, cell: Cell) -> Option<Piece> {
        Some(self.pieces().get(self.occupant(cell)?).1)
    }

    /// A Zobrist hash of the tiles, pieces and counts.
    fn fingerprint(&self) -> u64 {
        let (terrain, pieces) = (self.terrain(), self.pieces());
        let start = terrain.fingerprint() ^ FxBuildHasher.hash_one(pieces.counts());
        pieces.iter().fold(start, |all, (_, cell, piece)| {
            all ^ mix(cell.index(terrain.cols()), !FxBuildHasher.hash_one(piece))
        })
    }
}

/// Copies share the terrain until one of them changes a tile.
#[derive(Clone, Debug)]
pub(super) struct SharedState {
    pub(super) terrain: Arc<Terrain>,
    pub(super) pieces: Pieces,
}

impl SharedState {
    pub(super) fn terrain_mut(&mut self) -> &mut Terrain {
        Arc::make_mut(&mut self.terrain)
    }

    /// The tiles and pieces on the board that are not the course's, each once.
    pub(super) fn kinds(&self) -> impl Iterator<Item = Tile> {
        let entities = self.pieces.iter().filter_map(|(.., piece)| piece.entity());
        let entities = BTreeSet::from_iter(entities).into_iter().map(Tile::Entity);
        self.terrain.kinds().chain(self.terrain.has_gems().then_some(Tile::Gem)).chain(entities)
    }
}

impl MazeState for SharedState {
    #[inline]
    fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    #[inline]
    fn pieces(&self) -> &Pieces {
        &self.pieces
    }

    #[inline]
    fn pieces_mut(&mut self) -> &mut Pieces {
        &mut self.pieces
    }

    fn set_tile(&mut self, cell: Cell, tile: TileCode) {
        self.terrain_mut().set_code(cell, tile);
    }

    #[inline]
    fn occupant(&self, cell: Cell) -> Option<PieceId> {
        self.pieces.find(cell)
    }

    #[inline(always)]
    fn place(&mut self, id: PieceId, to: Cell) {
        self.pieces.place(id, to);
    }

    #[inline(always)]
    fn ice_ahead(&self, from: Cell, direction: Direction) -> i16 {
        let has_entities = !self.pieces.entities().is_empty();
        match if has_entities { 0 } else { self.terrain.ice_ahead(from, direction) } {
            0 => 0,
            ice => self.pieces.gap_ahead(from, direction.offset(), ice),
        }
    }
}

/// What a piece comes to rest against.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// A tile that answered `barrier`.
    Barrier,
    Edge,
    Wall,
    Player(Player),
    Entity(Entity),
}

/// Why a piece slid no further.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    Against(Obstacle),
    /// A tile answered `stop`, or a reaction said `mover stops`.
    Tile,
    Goal,
    Hole,
    /// It would never have stopped, so it stayed where it was.
    Endless,
    /// It only took a step.
    Step,
    /// A reaction removed it, or lost the game.
    Reaction,
}

/// One slide of one piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glide {
    pub id: PieceId,
    /// What the piece was when it set off.
    pub piece: Piece,
    pub from: Cell,
    pub to: Cell,
    pub halt: Halt,
}

impl Glide {
    pub fn changed_anything(&self) -> bool {
        self.from != self.to || self.halt == Halt::Hole
    }
}

/// One thing that happened in a move. A slide comes before the changes that it caused on its way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Slid(Glide),
    /// A gem was taken, or a reaction changed a tile. `Rulebook::tile` decodes the two.
    Tile {
        cell: Cell,
        from: TileCode,
        to: TileCode,
    },
    /// A reaction turned a piece into another, or into nothing.
    Piece {
        id: PieceId,
        cell: Cell,
        from: Entity,
        to: Option<Entity>,
    },
    /// A piece fell into a hole. A player stays there, and any other piece is gone.
    Fell {
        id: PieceId,
        cell: Cell,
        piece: Piece,
    },
    Count {
        count: CountId,
        from: u8,
        to: u8,
    },
    /// The reaction with this index in the rulebook said `lose`.
    Lost {
        reaction: u16,
    },
}

impl Change {
    #[inline(always)]
    pub(super) fn undo(&self, state: &mut impl MazeState) {
        match *self {
            Self::Slid(Glide { id, from, .. }) => state.place(id, from),
            Self::Tile { cell, from, .. } => state.set_tile(cell, from),
            Self::Piece { id, cell, from, .. } => {
                state.pieces_mut().transform(id, from);
                state.place(id, cell);
            }
            Self::Fell { id, cell, .. } => state.place(id, cell),
            Self::Count { count, from, .. } => state.pieces_mut().set_count(count, from),
            Self::Lost { .. } => {}
        }
    }
}

/// What a move has changed so far, in order.
#[derive(Default)]
pub struct ChangeLog {
    /// Kept apart, so that a move that is one plain slide allocates nothing.
    pub(super) first: Option<Glide>,
    pub(super) rest: Vec<Change>,
}

impl ChangeLog {
    /// Whether every piece stayed where it was, and nothing else happened.
    #[inline]
    pub fn is_idle(&self) -> bool {
        let is_idle = |glide: &Glide| glide.from == glide.to;
        self.first.as_ref().is_none_or(is_idle)
            && self.rest.iter().all(|it| matches!(it, Change::Slid(glide) if is_idle(glide)))
    }

    /// How many changes follow the first slide.
    #[inline]
    pub fn len(&self) -> usize {
        self.rest.len()
    }

    /// Takes the move back, and empties the log.
    #[inline(always)]
    pub fn undo(&mut self, state: &mut impl MazeState) {
        self.undo_from(0, state);
        if let Some(Glide { id, from, .. }) = self.first.take() {
            state.place(id, from);
        }
    }

    /// Empties the log, and lets the move stand.
    pub fn clear(&mut self) {
        self.first = None;
        self.rest.clear();
    }

    /// Takes back all but the first `mark` of the changes in `rest`.
    #[inline(always)]
    pub(super) fn undo_from(&mut self, mark: usize, state: &mut impl MazeState) {
        self.rest[mark..].iter().rev().for_each(|change| change.undo(state));
        self.rest.truncate(mark);
    }

    /// Adds a slide that began when `rest` had `mark` changes.
    #[inline(always)]
    pub(super) fn add_glide(&mut self, mark: usize, glide: Glide) {
        match self.first {
            None => self.first = Some(glide),
            Some(_) if mark == self.rest.len() => self.rest.push(Change::Slid(glide)),
            Some(_) => self.rest.insert(mark, Change::Slid(glide)),
        }
    }
}
