//! Laying a maze out, cell by cell.

use std::sync::Arc;

use super::{
    CountId, Limit, Maze, Pieces, Player, Rulebook, Rules, SharedState, Symbols, Terrain, Tile,
    TileCode,
};
use crate::rules::{Caption, Cell, Direction, Moves};

/// Why some tiles are no maze.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MazeError {
    TooLarge,
    NoPlayer,
    /// A player, or the goal of a course maze, stands in two cells.
    Twice {
        tile: Tile,
        first: Cell,
        second: Cell,
    },
    /// This portal is the only one with its number, or the third.
    OddPortal(Cell),
    /// What this cell holds is one too many.
    Limit(Limit, Cell),
    /// The player who must win is not there.
    AbsentPlayer(Player),
}

/// A maze that is being laid out.
pub(crate) struct MazeBuilder {
    terrain: Terrain,
    pieces: Pieces,
    rulebook: Arc<Rulebook>,
}

impl MazeBuilder {
    /// Ice all over.
    pub(crate) fn new(rows: usize, cols: usize) -> Result<Self, MazeError> {
        Self::with_rulebook(rows, cols, Rulebook::empty())
    }

    /// Bare ground all over, and every count at 0.
    pub(crate) fn with_rulebook(
        rows: usize,
        cols: usize,
        rulebook: Arc<Rulebook>,
    ) -> Result<Self, MazeError> {
        if rows > Maze::MAX_SIDE || cols > Maze::MAX_SIDE {
            return Err(MazeError::TooLarge);
        }
        let pieces = Pieces::new(rulebook.counts().len());
        Ok(Self { terrain: Terrain::open(rows, cols, &rulebook), pieces, rulebook })
    }

    /// Adds a tile to a cell. A cell may get one piece, and one tile that is no piece.
    #[inline]
    pub(crate) fn add(&mut self, cell: Cell, tile: Tile) -> Result<(), MazeError> {
        let added = match (tile, tile.piece()) {
            (Tile::Floor, _) => Ok(()),
            (Tile::Barrier, _) => {
                self.terrain.set_code(cell, TileCode::BARRIER);
                Ok(())
            }
            (Tile::Player(player), _) if let Some(first) = self.pieces.position(player) => {
                return Err(MazeError::Twice { tile, first, second: cell });
            }
            (_, Some(piece)) => self.pieces.add(cell, piece),
            (_, None) => self.terrain.set(cell, tile),
        };
        added.map_err(|limit| MazeError::Limit(limit, cell))
    }

    pub(crate) fn hold(&mut self, count: CountId, value: u8) {
        self.pieces.set_count(count, value);
    }

    /// Puts a thin wall on a side of a cell that has a neighbour there.
    pub(crate) fn add_wall(&mut self, cell: Cell, side: Direction) {
        self.terrain.set_wall(cell, side, true);
    }

    /// The maze, judged as it stands. A tile that `symbols` lacks is given one.
    pub(crate) fn finish(self, rules: Rules, mut symbols: Symbols) -> Result<Maze, MazeError> {
        let Self { terrain, pieces, rulebook } = self;
        let turn = pieces.players().next().ok_or(MazeError::NoPlayer)?;
        if let Some(player) = rules.win.player().filter(|&hero| pieces.position(hero).is_none()) {
            return Err(MazeError::AbsentPlayer(player));
        }
        if let Some(cell) = terrain.odd_portal() {
            return Err(MazeError::OddPortal(cell));
        }
        let state = SharedState { terrain: Arc::new(terrain), pieces };
        state.kinds().chain(rulebook.possible_tiles()).for_each(|tile| symbols.provide(tile));
        let (moves, caption) = (Moves::default(), Caption::default());
        let mut maze = Maze { state, turn, rules, rulebook, ending: None, symbols, moves, caption };
        maze.settle();
        Ok(maze)
    }
}

/// Starts from all that is drawn in a maze, with its rulebook and counts.
impl From<&Maze> for MazeBuilder {
    fn from(maze: &Maze) -> Self {
        let (terrain, pieces) = (maze.terrain().clone(), maze.pieces().clone());
        Self { terrain, pieces, rulebook: maze.rulebook.clone() }
    }
}

impl Maze {
    /// A maze with the course's rules and at most one goal, from its tiles, row by row.
    pub fn new(
        rows: usize,
        cols: usize,
        tiles: impl IntoIterator<Item = Tile>,
    ) -> Result<Self, MazeError> {
        let mut builder = MazeBuilder::new(rows, cols)?;
        for (index, tile) in (0..rows * cols).zip(tiles) {
            let cell = || Cell::from_index(index, cols);
            match (tile, builder.terrain.goals()) {
                (Tile::Floor, _) => {}
                (Tile::Barrier, _) => builder.terrain.raise_barrier(index),
                (Tile::Goal, &[first]) => {
                    return Err(MazeError::Twice { tile, first, second: cell() });
                }
                _ => builder.add(cell(), tile)?,
            }
        }
        builder.finish(Rules::default(), Symbols::default())
    }

    /// A walled, empty maze with `p1` top left and the goal bottom right, if there is room for both.
    pub fn blank(rows: usize, cols: usize) -> Option<Self> {
        let sides = 3..=Self::MAX_SIDE;
        if !sides.contains(&rows) || !sides.contains(&cols) || (rows, cols) == (3, 3) {
            return None;
        }
        let mut builder = MazeBuilder::new(rows, cols).ok()?;
        let top_and_bottom = (0..cols).flat_map(|col| [col, (rows - 1) * cols + col]);
        let sides = (1..rows - 1).flat_map(|row| [row * cols, (row + 1) * cols - 1]);
        top_and_bottom.chain(sides).for_each(|index| builder.terrain.raise_barrier(index));
        builder.add(Cell::new(2, 2), Tile::Player(Player::FIRST)).ok()?;
        builder.add(Cell::new(rows as i16 - 1, cols as i16 - 1), Tile::Goal).ok()?;
        builder.finish(Rules::default(), Symbols::default()).ok()
    }
}
