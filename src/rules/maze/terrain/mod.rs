//! The board under the pieces: a one-byte code for each cell's tile, with portals and thin walls.

mod walls;

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::{Answer, Limit, Obstacle, Rulebook, Tile};
use crate::rules::{Cell, Direction};

/// A tile as a terrain stores it. The tiles that rules can mention have the codes that
/// [`Rulebook::palette`] gives them. Any other tile takes a spare code while it is on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TileCode(pub u8);

impl TileCode {
    pub const FLOOR: Self = Self(0);
    pub const BARRIER: Self = Self(1);
    pub const GOAL: Self = Self(2);
    pub const GEM: Self = Self(3);
    /// All pairs of portals share one code.
    pub const PORTAL: Self = Self(4);
    /// The tiles with those codes.
    pub(super) const BASIC: [Tile; 5] =
        [Tile::Floor, Tile::Barrier, Tile::Goal, Tile::Gem, Tile::Portal(0)];

    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// Play changes its tiles, when a gem is taken or a reaction runs, but no goal, portal or wall.
#[derive(Clone, Debug)]
pub struct Terrain {
    rows: usize,
    cols: usize,
    /// Each cell's [`TileCode`], row by row.
    codes: Vec<u8>,
    /// Indexed by code.
    kinds: Vec<TileKind>,
    /// How many codes belong to the rulebook.
    reserved: usize,
    /// For each cell, a bit for each side that has a thin wall. Empty until there is one.
    walls: Vec<u8>,
    wall_count: usize,
    /// Sorted.
    goals: Vec<Cell>,
    /// Each portal with the number of its pair. Sorted, so twins are next to each other.
    portals: Vec<(u8, Cell)>,
    /// A Zobrist hash of the walls, and of all tiles but goals and portals.
    fingerprint: u64,
}

/// What is known of all the cells with one code.
#[derive(Clone, Copy, Debug)]
struct TileKind {
    tile: Tile,
    answers: [Answer; 4],
    /// Whether entering it may do more than its answer says.
    is_eventful: bool,
    cells: u32,
    /// Its part in the fingerprint, or 0 if it has none.
    salt: u64,
}

impl TileKind {
    fn new(tile: Tile, ground: Answer, is_watched: bool) -> Self {
        let is_hashed = !matches!(tile, Tile::Floor | Tile::Goal | Tile::Portal(_));
        Self {
            tile,
            answers: tile.answers(ground),
            is_eventful: is_watched || matches!(tile, Tile::Goal | Tile::Gem | Tile::Portal(_)),
            cells: 0,
            salt: if is_hashed { FxBuildHasher.hash_one(tile) | 1 } else { 0 },
        }
    }
}

impl Terrain {
    /// Bare ground all over.
    pub(super) fn open(rows: usize, cols: usize, rulebook: &Rulebook) -> Self {
        // With no rules, only the basic tiles need a code of their own.
        let reserved = if rulebook.is_empty() { TileCode::BASIC.len() } else { usize::MAX };
        let kind = |(tile, code)| {
            TileKind::new(tile, rulebook.ground(), rulebook.watches_entry(TileCode(code)))
        };
        let mut kinds: Vec<_> = rulebook.palette().take(reserved).zip(0..).map(kind).collect();
        kinds[TileCode::FLOOR.index()].cells = (rows * cols) as u32;
        Self {
            rows,
            cols,
            codes: vec![TileCode::FLOOR.0; rows * cols],
            reserved: kinds.len(),
            kinds,
            walls: Vec::new(),
            wall_count: 0,
            goals: Vec::new(),
            portals: Vec::new(),
            fingerprint: 0,
        }
    }

    pub const fn rows(&self) -> usize {
        self.rows
    }

    pub const fn cols(&self) -> usize {
        self.cols
    }

    #[inline(always)]
    pub fn code(&self, cell: Cell) -> TileCode {
        TileCode(self.codes[cell.index(self.cols)])
    }

    /// Every code in use, and perhaps some spare ones.
    pub fn palette(&self) -> impl Iterator<Item = TileCode> + use<> {
        (0..self.kinds.len()).map(|code| TileCode(code as u8))
    }

    pub fn tile(&self, cell: Cell) -> Tile {
        match self.code(cell) {
            TileCode::PORTAL => Tile::Portal(self.portal(cell).map_or(0, |at| self.portals[at].0)),
            code => self.kinds[code.index()].tile,
        }
    }

    /// The tiles of a row, which is counted from 0.
    pub fn row(&self, row: usize) -> impl Iterator<Item = Tile> {
        self.row_as(row, |tile| tile)
    }

    /// The same, with each kind of tile converted only once.
    pub fn row_as<T: Copy>(
        &self,
        row: usize,
        convert: impl Fn(Tile) -> T,
    ) -> impl Iterator<Item = T> {
        let converted: Vec<T> = self.kinds.iter().map(|kind| convert(kind.tile)).collect();
        let codes = self.codes[row * self.cols..][..self.cols].iter().enumerate();
        codes.map(move |(col, &code)| match TileCode(code) {
            TileCode::PORTAL => convert(self.tile(Cell::new(row as i16 + 1, col as i16 + 1))),
            code => converted[code.index()],
        })
    }

    /// Whether it is the plain barrier, `x`.
    pub fn is_barrier(&self, cell: Cell) -> bool {
        self.code(cell) == TileCode::BARRIER
    }

    #[inline]
    pub fn is_goal(&self, cell: Cell) -> bool {
        self.code(cell) == TileCode::GOAL
    }

    /// Whether it is a hole from all sides, so that nothing can stay on it.
    #[inline]
    pub fn is_pit(&self, cell: Cell) -> bool {
        self.answers(self.code(cell)) == [Answer::Hole; 4]
    }

    /// What a tile does to a piece that moves up, down, left and right.
    #[inline]
    pub fn answers(&self, tile: TileCode) -> [Answer; 4] {
        self.kinds[tile.index()].answers
    }

    /// How many cells have a tile.
    #[inline]
    pub fn count(&self, tile: TileCode) -> usize {
        self.kinds[tile.index()].cells as usize
    }

    #[inline]
    pub fn has_gems(&self) -> bool {
        self.count(TileCode::GEM) > 0
    }

    /// Sorted.
    pub fn goals(&self) -> &[Cell] {
        &self.goals
    }

    /// The custom tiles, named tiles and pairs of portals that are on it, each once.
    pub fn kinds(&self) -> impl Iterator<Item = Tile> {
        let custom = self.kinds[TileCode::BASIC.len()..].iter().filter(|kind| kind.cells > 0);
        let pairs = self.portals.chunk_by(|a, b| a.0 == b.0).map(|pair| Tile::Portal(pair[0].0));
        custom.map(|kind| kind.tile).chain(pairs)
    }

    /// Whether it has any of those.
    pub fn has_tiles(&self) -> bool {
        self.kinds().next().is_some()
    }

    /// The cells that are this tile, row by row.
    pub fn cells_of(&self, tile: Tile) -> impl Iterator<Item = Cell> {
        let cells = self.code_of(tile).into_iter().flat_map(|code| self.cells_with(code));
        cells.filter(move |&cell| self.tile(cell) == tile)
    }

    /// The cells that have this code, row by row.
    pub fn cells_with(&self, tile: TileCode) -> impl Iterator<Item = Cell> {
        let found = memchr::memchr_iter(tile.0, &self.codes).take(self.count(tile));
        found.map(|index| Cell::from_index(index, self.cols))
    }

    /// The other end, if this cell is a portal.
    pub fn twin(&self, cell: Cell) -> Option<Cell> {
        Some(self.portals.get(self.portal(cell)? ^ 1)?.1)
    }

    /// The cell beside one, unless the edge or a thin wall is in the way.
    #[inline(always)]
    pub fn neighbour(&self, from: Cell, direction: Direction) -> Result<Cell, Obstacle> {
        let to = from.step(direction);
        match () {
            () if !to.is_within(self.rows, self.cols) => Err(Obstacle::Edge),
            () if self.has_wall(from, direction) => Err(Obstacle::Wall),
            () => Ok(to),
        }
    }

    /// A tile's answer to a piece that moves this way, and whether more may happen on entering it.
    #[inline(always)]
    pub fn entry(&self, tile: TileCode, direction: Direction) -> (Answer, bool) {
        let kind = &self.kinds[tile.index()];
        (kind.answers[direction as usize], kind.is_eventful)
    }

    /// Changes a tile in play. Neither the old tile nor the new one is a goal or a portal.
    #[inline]
    pub fn set_code(&mut self, cell: Cell, tile: TileCode) {
        self.recode(cell.index(self.cols), tile);
    }

    /// How many steps from a cell surely meet nothing but ice that no reaction watches.
    #[inline]
    pub(super) fn ice_ahead(&self, from: Cell, direction: Direction) -> i16 {
        if self.has_walls() || self.entry(TileCode::FLOOR, direction) != (Answer::Ice, false) {
            return 0;
        }
        let (to_the_edge, stride) = match direction {
            Direction::Up => (from.row - 1, -(self.cols as isize)),
            Direction::Down => (self.rows as i16 - from.row, self.cols as isize),
            Direction::Left => (from.col - 1, -1),
            Direction::Right => (self.cols as i16 - from.col, 1),
        };
        let mut index = from.index(self.cols);
        let is_no_ice = |_: &i16| {
            index = index.wrapping_add_signed(stride);
            self.codes[index] != TileCode::FLOOR.0
        };
        (0..to_the_edge).find(is_no_ice).unwrap_or(to_the_edge)
    }

    /// A portal that is the only one with its number, or the third.
    pub(super) fn odd_portal(&self) -> Option<Cell> {
        let odd = self.portals.chunk_by(|a, b| a.0 == b.0).find(|pair| pair.len() != 2)?;
        odd.iter().take(3).next_back().map(|&(_, cell)| cell)
    }

    /// Lays a tile that is no piece, if that keeps the maze within its limits.
    pub(super) fn set(&mut self, cell: Cell, tile: Tile) -> Result<(), Limit> {
        let (old, was_new) = (self.tile(cell), self.is_new(tile));
        self.lay(cell, tile)?;
        let kinds = if was_new { self.kinds().count() } else { 0 };
        let checked = Limit::Gems.allows(self.count(TileCode::GEM)).and(Limit::Kinds.allows(kinds));
        checked.or_else(|limit| self.lay(cell, old).and(Err(limit)))
    }

    /// [`Self::set`] for the commonest case, a barrier on bare ground.
    #[inline]
    pub(super) fn raise_barrier(&mut self, index: usize) {
        self.recode(index, TileCode::BARRIER);
    }

    /// Whether the two differ in nothing but their goals and the numbers of their portals.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        let summary = |it: &Self| (it.fingerprint, it.rows, it.cols, it.wall_count);
        let meanings = |it: &Self| -> Vec<Tile> {
            let tiles = it.kinds.iter().map(|kind| kind.tile);
            tiles.map(|tile| if tile == Tile::Goal { Tile::Floor } else { tile }).collect()
        };
        let same_cells = || {
            let (ours, theirs) = (meanings(self), meanings(other));
            let is_same = |(&a, &b): (&u8, &u8)| ours[usize::from(a)] == theirs[usize::from(b)];
            ours == theirs && self.codes == other.codes
                || self.codes.iter().zip(&other.codes).all(is_same)
        };
        summary(self) == summary(other)
            && (!self.has_walls() || self.walls == other.walls)
            && self.portals.iter().all(|&(_, cell)| self.twin(cell) == other.twin(cell))
            && same_cells()
    }

    pub(super) const fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    /// Where a cell is in the list of portals.
    fn portal(&self, cell: Cell) -> Option<usize> {
        self.portals.iter().position(|&(_, end)| end == cell)
    }

    fn is_new(&self, tile: Tile) -> bool {
        match tile {
            Tile::Portal(pair) => self.portals.iter().all(|portal| portal.0 != pair),
            _ => self.code_of(tile).is_none_or(|code| self.count(code) == 0),
        }
    }

    fn code_of(&self, tile: Tile) -> Option<TileCode> {
        let tile = if let Tile::Portal(_) = tile { Tile::Portal(0) } else { tile };
        self.kinds.iter().position(|kind| kind.tile == tile).map(|code| TileCode(code as u8))
    }

    fn lay(&mut self, cell: Cell, tile: Tile) -> Result<(), Limit> {
        let code = self.code_of(tile).map_or_else(|| self.add_kind(tile), Ok)?;
        match self.code(cell) {
            TileCode::GOAL => self.goals.retain(|&goal| goal != cell),
            TileCode::PORTAL => self.portals.retain(|&(_, end)| end != cell),
            _ => {}
        }
        match tile {
            Tile::Goal => insert_sorted(&mut self.goals, cell),
            Tile::Portal(pair) => insert_sorted(&mut self.portals, (pair, cell)),
            _ => {}
        }
        self.set_code(cell, code);
        Ok(())
    }

    /// Gives a spare code to a tile that no rule can mention.
    fn add_kind(&mut self, tile: Tile) -> Result<TileCode, Limit> {
        // Only a `leave` reaction can run on entering it, and with one even a barrier is eventful.
        let is_watched = self.kinds[TileCode::BARRIER.index()].is_eventful;
        let kind = TileKind::new(tile, Answer::Ice, is_watched);
        let spare = (self.reserved..self.kinds.len()).find(|&code| self.kinds[code].cells == 0);
        let code = u8::try_from(spare.unwrap_or(self.kinds.len())).map_err(|_| Limit::Kinds)?;
        match spare {
            Some(code) => self.kinds[code] = kind,
            None => self.kinds.push(kind),
        }
        Ok(TileCode(code))
    }

    #[inline(always)]
    fn recode(&mut self, index: usize, tile: TileCode) {
        let old = std::mem::replace(&mut self.codes[index], tile.0);
        for (code, change) in [(old, -1), (tile.0, 1)] {
            let kind = &mut self.kinds[usize::from(code)];
            kind.cells = kind.cells.wrapping_add_signed(change);
            self.fingerprint ^= mix(index, kind.salt);
        }
    }
}

fn insert_sorted<T: Ord>(items: &mut Vec<T>, item: T) {
    items.insert(items.partition_point(|other| *other < item), item);
}

/// The Zobrist key of a thing in a cell. It is 0 for the salt 0.
#[inline]
pub(super) const fn mix(index: usize, salt: u64) -> u64 {
    let key = (index as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let product = (key ^ key >> 29) as u128 * salt as u128;
    (product >> 64) as u64 ^ product as u64
}
