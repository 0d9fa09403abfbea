use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::{Limit, Player, Terrain, Tile};
use crate::rules::{Cell, Direction};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    Player(Player),
    Crate,
}

impl Piece {
    pub const fn player(self) -> Option<Player> {
        if let Self::Player(player) = self { Some(player) } else { None }
    }
}

/// What the rules ask of a position. [`State`] is one; a search may keep its own, packed tighter.
pub trait Pieces {
    fn position(&self, player: Player) -> Option<Cell>;
    fn piece_at(&self, cell: Cell) -> Option<Piece>;
    /// How many cells ahead are surely bare ice. More than 0 only speeds a slide up.
    #[inline]
    fn ice_ahead(&self, _terrain: &Terrain, _from: Cell, _direction: Direction) -> i16 {
        0
    }
    fn has_gems(&self) -> bool;
    /// Whether there was a gem to take.
    fn take_gem(&mut self, cell: Cell) -> bool;
    /// Puts back the gems that were taken last: all those of one slide.
    fn return_gems(&mut self, count: u16);
    fn move_player(&mut self, player: Player, to: Cell);
    /// With no cell to go to, the crate is gone.
    fn move_crate(&mut self, from: Cell, to: Option<Cell>);
}

/// What play changes: where the players and the crates stand, the gems that are left, and the turn.
#[derive(Clone, Debug)]
pub struct State {
    positions: [Cell; Player::COUNT],
    /// No player with a higher number has been here, so a slide need not look out for one.
    highest: Player,
    pub(super) turn: Player,
    /// Apart and shared, so that a maze with neither crates nor gems pays one pointer.
    loose: Option<Arc<Loose>>,
}

#[derive(Clone, Debug, Default)]
struct Loose {
    crates: Vec<Cell>,
    gems: Vec<Cell>,
    /// In the order in which they went, so that a slide need only remember how many it took.
    taken: Vec<Cell>,
}

/// Where an absent player is.
const NOWHERE: Cell = Cell::new(0, 0);

impl State {
    pub(super) const fn empty() -> Self {
        Self {
            positions: [NOWHERE; Player::COUNT],
            highest: Player::FIRST,
            turn: Player::FIRST,
            loose: None,
        }
    }

    /// The players present, in rising order.
    pub fn players(&self) -> impl Iterator<Item = Player> + Clone {
        Player::all().filter(|&player| self.position(player).is_some())
    }

    /// The next player present, going round.
    pub fn player_after(&self, player: Player) -> Player {
        let mut next = player.following(self.highest);
        while self.position(next).is_none() {
            next = next.following(self.highest);
        }
        next
    }

    /// Sorted.
    pub fn crates(&self) -> &[Cell] {
        self.loose.as_ref().map_or(&[], |loose| &loose.crates)
    }

    /// Sorted.
    pub fn gems(&self) -> &[Cell] {
        self.loose.as_ref().map_or(&[], |loose| &loose.gems)
    }

    pub fn has_gem(&self, cell: Cell) -> bool {
        self.gems().binary_search(&cell).is_ok()
    }

    /// Which of gems and crates it has.
    pub(super) fn loose_kinds(&self) -> impl Iterator<Item = Tile> {
        let kinds = [(Tile::Gem, self.gems()), (Tile::Crate, self.crates())];
        kinds.into_iter().filter(|(_, cells)| !cells.is_empty()).map(|(tile, _)| tile)
    }

    /// Adds a gem or a crate to a cell that has none.
    pub(super) fn add_loose(&mut self, cell: Cell, tile: Tile) -> Result<(), Limit> {
        let Loose { gems, crates, .. } = self.loose_mut();
        let (cells, limit) =
            if tile == Tile::Gem { (gems, Limit::Gems) } else { (crates, Limit::Crates) };
        (cells.len() < limit.most()).then(|| toggle(cells, cell)).ok_or(limit)
    }

    pub(super) fn remove_gem(&mut self, cell: Cell) {
        if self.has_gem(cell) {
            toggle(&mut self.loose_mut().gems, cell);
        }
    }

    pub(super) fn return_crate(&mut self, cell: Cell) {
        toggle(&mut self.loose_mut().crates, cell);
    }

    /// Puts the players where they are in another position, with these crates and gems.
    pub(super) fn rearrange(
        &mut self,
        players: &impl Pieces,
        crates: impl Iterator<Item = Cell>,
        gems: impl Iterator<Item = Cell>,
    ) {
        for player in Player::all() {
            self.move_player(player, players.position(player).unwrap_or(NOWHERE));
        }
        if let Some(loose) = &mut self.loose {
            let (mut crates, mut gems): (Vec<_>, Vec<_>) = (crates.collect(), gems.collect());
            crates.sort_unstable();
            gems.sort_unstable();
            *loose = Arc::new(Loose { crates, gems, taken: Vec::new() });
        }
    }

    /// Takes away the piece in a cell, if there is one.
    pub(super) fn lift(&mut self, cell: Cell) {
        match self.piece_at(cell) {
            Some(Piece::Player(player)) => self.move_player(player, NOWHERE),
            Some(Piece::Crate) => self.move_crate(cell, None),
            None => {}
        }
    }

    /// Whether the two are drawn alike: the turn is not drawn.
    pub(super) fn looks_like(&self, other: &Self) -> bool {
        self.positions == other.positions
            && self.crates() == other.crates()
            && self.gems() == other.gems()
    }

    pub(super) fn hash_looks(&self, hasher: &mut impl Hasher) {
        let players = self.positions.iter().filter(|&&cell| cell != NOWHERE);
        players.chain(self.crates()).chain(self.gems()).for_each(|cell| cell.hash(hasher));
    }

    fn loose_mut(&mut self) -> &mut Loose {
        Arc::make_mut(self.loose.get_or_insert_default())
    }
}

impl Pieces for State {
    #[inline]
    fn position(&self, player: Player) -> Option<Cell> {
        Some(self.positions[player.index()]).filter(|&cell| cell != NOWHERE)
    }

    #[inline]
    fn piece_at(&self, cell: Cell) -> Option<Piece> {
        match self.positions[..=self.highest.index()].iter().position(|&at| at == cell) {
            Some(index) => Player::new(index as i64 + 1).map(Piece::Player),
            None => self.loose.as_ref()?.crates.binary_search(&cell).ok().map(|_| Piece::Crate),
        }
    }

    #[inline(always)]
    fn ice_ahead(&self, terrain: &Terrain, from: Cell, direction: Direction) -> i16 {
        let ice = if self.loose.is_some() { 0 } else { terrain.ice_ahead(from, direction) };
        if ice == 0 {
            return 0;
        }
        let (down, right) = direction.offset();
        let gap = |at: &Cell| {
            let (rows, cols) = (at.row - from.row, at.col - from.col);
            let (ahead, aside) = (rows * down + cols * right, rows * right + cols * down);
            if aside == 0 && ahead > 0 { ahead - 1 } else { i16::MAX }
        };
        self.positions[..=self.highest.index()].iter().map(gap).fold(ice, i16::min)
    }

    #[inline]
    fn has_gems(&self) -> bool {
        !self.gems().is_empty()
    }

    #[inline]
    fn take_gem(&mut self, cell: Cell) -> bool {
        let is_there = self.has_gem(cell);
        if is_there {
            self.remove_gem(cell);
            self.loose_mut().taken.push(cell);
        }
        is_there
    }

    fn return_gems(&mut self, count: u16) {
        for _ in 0..count {
            let Loose { gems, taken, .. } = self.loose_mut();
            taken.pop().into_iter().for_each(|cell| toggle(gems, cell));
        }
    }

    #[inline]
    fn move_player(&mut self, player: Player, to: Cell) {
        self.positions[player.index()] = to;
        if player > self.highest && to != NOWHERE {
            self.highest = player;
        }
    }

    fn move_crate(&mut self, from: Cell, to: Option<Cell>) {
        let crates = &mut self.loose_mut().crates;
        [from].into_iter().chain(to).for_each(|cell| toggle(crates, cell));
    }
}

/// Adds a cell to a sorted list, or removes it if it is there.
fn toggle(cells: &mut Vec<Cell>, cell: Cell) {
    match cells.binary_search(&cell) {
        Ok(at) => _ = cells.remove(at),
        Err(at) => cells.insert(at, cell),
    }
}

impl PartialEq for State {
    fn eq(&self, other: &Self) -> bool {
        self.turn == other.turn && self.looks_like(other)
    }
}

impl Eq for State {}

impl Hash for State {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.turn.hash(hasher);
        self.hash_looks(hasher);
    }
}
