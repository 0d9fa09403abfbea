//! The pieces of a maze, where they stand, and the counts that the players hold.

use super::{CountId, Limit, NameId, Player};
use crate::rules::Cell;

/// Anything that stands on a tile and can move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Piece {
    Player(Player),
    Entity(Entity),
}

/// A piece that is not a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Entity {
    pub kind: EntityKind,
    pub name: Option<NameId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum EntityKind {
    /// Slides away when a player runs into it.
    Crate,
    /// A crate that the player follows for one cell.
    Box,
    /// Can't be pushed. Only a reaction moves it.
    Creature,
}

impl Piece {
    pub const fn player(self) -> Option<Player> {
        if let Self::Player(player) = self { Some(player) } else { None }
    }

    pub const fn entity(self) -> Option<Entity> {
        if let Self::Entity(entity) = self { Some(entity) } else { None }
    }

    /// Whether it can be pushed. A box is a crate too.
    pub const fn is_crate(self) -> bool {
        matches!(self, Self::Entity(Entity { kind: EntityKind::Crate | EntityKind::Box, .. }))
    }
}

impl EntityKind {
    pub const ALL: [Self; 3] = [Self::Crate, Self::Box, Self::Creature];

    pub const fn name(self) -> &'static str {
        ["crate", "box", "creature"][self as usize]
    }

    pub const fn unnamed(self) -> Entity {
        Entity { kind: self, name: None }
    }
}

/// One particular piece, whatever it becomes and wherever it goes. The players come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PieceId(u16);

impl PieceId {
    pub const fn of(player: Player) -> Self {
        Self(player.index() as u16)
    }

    /// The piece at `index` of [`Pieces::entities`].
    pub const fn entity(index: usize) -> Self {
        Self((Player::COUNT + index) as u16)
    }

    pub const fn player(self) -> Option<Player> {
        Player::new(self.0 as i64 + 1)
    }
}

/// All that play changes but the tiles and the turn.
#[derive(Clone, Debug)]
pub struct Pieces {
    players: [Cell; Player::COUNT],
    /// No player with a higher number has been here, so a slide need not look out for one.
    highest: Player,
    /// In no order. One that has been removed keeps its place here, with the cell `NOWHERE`.
    entities: Vec<(Cell, Entity)>,
    counts: Box<[u8]>,
}

impl Pieces {
    /// The cell of a piece that is not on the board. It sorts first.
    pub const NOWHERE: Cell = Cell::new(0, 0);

    pub(super) fn new(counts: usize) -> Self {
        Self {
            players: [Self::NOWHERE; Player::COUNT],
            highest: Player::FIRST,
            entities: Vec::new(),
            counts: vec![0; counts].into(),
        }
    }

    /// The players present, in rising order.
    pub fn players(&self) -> impl Iterator<Item = Player> + Clone {
        let players = Player::all().take(self.highest.number().into());
        players.filter(|&player| self.position(player).is_some())
    }

    /// The next player present, going round.
    #[inline]
    pub fn player_after(&self, player: Player) -> Player {
        let mut next = player.following(self.highest);
        while self.position(next).is_none() {
            next = next.following(self.highest);
        }
        next
    }

    #[inline]
    pub fn position(&self, player: Player) -> Option<Cell> {
        Some(self.players[player.index()]).filter(|&cell| cell != Self::NOWHERE)
    }

    /// Those that have been removed are included, at [`Self::NOWHERE`].
    #[inline]
    pub fn entities(&self) -> &[(Cell, Entity)] {
        &self.entities
    }

    /// A piece's cell, which may be [`Self::NOWHERE`], and what it is.
    #[inline(always)]
    pub fn get(&self, id: PieceId) -> (Cell, Piece) {
        match id.player() {
            Some(player) => (self.players[player.index()], Piece::Player(player)),
            None => {
                let (cell, entity) = self.entities[usize::from(id.0) - Player::COUNT];
                (cell, Piece::Entity(entity))
            }
        }
    }

    /// The pieces that are on the board: the players in rising order, and then the rest.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (PieceId, Cell, Piece)> {
        let players = Player::all().zip(&self.players[..=self.highest.index()]);
        let players = players.map(|(it, &cell)| (PieceId::of(it), cell, Piece::Player(it)));
        let entities = self.entities.iter().enumerate();
        let entities = entities.map(|(at, it)| (PieceId::entity(at), it.0, Piece::Entity(it.1)));
        players.chain(entities).filter(|&(_, cell, _)| cell != Self::NOWHERE)
    }

    #[inline(always)]
    pub fn player_at(&self, cell: Cell) -> Option<Player> {
        let index = self.players[..=self.highest.index()].iter().position(|&at| at == cell)?;
        PieceId(index as u16).player()
    }

    #[inline]
    pub fn find(&self, cell: Cell) -> Option<PieceId> {
        match self.player_at(cell) {
            Some(player) => Some(PieceId::of(player)),
            None => self.entities.iter().position(|&(at, _)| at == cell).map(PieceId::entity),
        }
    }

    /// Puts a piece in a cell, and gives the cell that it was in.
    #[inline(always)]
    pub fn place(&mut self, id: PieceId, to: Cell) -> Cell {
        let cell = match id.player() {
            Some(player) => &mut self.players[player.index()],
            None => &mut self.entities[usize::from(id.0) - Player::COUNT].0,
        };
        std::mem::replace(cell, to)
    }

    /// Changes what a piece is. It must not be a player.
    #[inline]
    pub fn transform(&mut self, id: PieceId, entity: Entity) {
        self.entities[usize::from(id.0) - Player::COUNT].1 = entity;
    }

    /// Indexed by [`CountId`].
    #[inline]
    pub fn counts(&self) -> &[u8] {
        &self.counts
    }

    #[inline]
    pub fn set_count(&mut self, count: CountId, value: u8) {
        self.counts[count.index()] = value;
    }

    /// Puts a piece in an empty cell. A player that is already on the board moves there.
    pub(super) fn add(&mut self, cell: Cell, piece: Piece) -> Result<(), Limit> {
        match piece {
            Piece::Player(player) => {
                self.players[player.index()] = cell;
                self.highest = self.highest.max(player);
            }
            Piece::Entity(entity) => {
                self.entities.retain(|&(at, _)| at != Self::NOWHERE);
                Limit::Crates.allows(self.entities.len() + 1)?;
                self.entities.push((cell, entity));
            }
        }
        Ok(())
    }

    /// Takes away the piece in a cell, if there is one.
    pub(super) fn lift(&mut self, cell: Cell) {
        if let Some(id) = self.find(cell) {
            self.place(id, Self::NOWHERE);
        }
    }

    /// How many cells lie between `from` and the nearest player that way, or else `most`.
    #[inline(always)]
    pub(super) fn gap_ahead(&self, from: Cell, (down, right): (i16, i16), most: i16) -> i16 {
        let gap = |at: &Cell| {
            let (rows, cols) = (at.row - from.row, at.col - from.col);
            let (ahead, aside) = (rows * down + cols * right, rows * right + cols * down);
            if aside == 0 && ahead > 0 { ahead - 1 } else { i16::MAX }
        };
        self.players[..=self.highest.index()].iter().map(gap).fold(most, i16::min)
    }

    /// The entities that are on the board, in reading order.
    pub(super) fn sorted_entities(&self) -> Vec<(Cell, Entity)> {
        let mut entities = self.entities.clone();
        entities.retain(|&(cell, _)| cell != Self::NOWHERE);
        entities.sort_unstable();
        entities
    }
}

/// Pieces of one kind are alike, so it does not matter which of them stands where.
impl PartialEq for Pieces {
    fn eq(&self, other: &Self) -> bool {
        (self.players, &self.counts) == (other.players, &other.counts)
            && (self.entities == other.entities
                || self.sorted_entities() == other.sorted_entities())
    }
}
