//! Slippery Crossings.

mod edit;
mod player;
mod slide;
mod tile;
mod walls;

use std::hash::{Hash, Hasher};
use std::sync::Arc;

pub use edit::Overwritten;
pub use player::Player;
pub use slide::{Obstacle, Slid, Slide, SlideOutcome};
pub use tile::Tile;
use walls::Walls;

use super::{Cell, Direction};

/// A maze with at least one player. Copies are cheap, and two are equal when their drawings are.
#[derive(Clone, Debug)]
pub struct Maze {
    walls: Arc<Walls>,
    pieces: Pieces,
    /// The moves that came with the maze. Nothing plays them unasked.
    pub moves: Arc<[Direction]>,
}

#[derive(Clone, Copy, Debug)]
struct Pieces {
    positions: [Option<Cell>; Player::COUNT],
    goal: Option<Cell>,
    turn: Player,
}

/// Why some tiles are no maze.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MazeError {
    TooLarge,
    NoPlayer,
    /// The goal or a player stands in two cells.
    Twice {
        tile: Tile,
        first: Cell,
        second: Cell,
    },
}

impl Maze {
    pub const MAX_SIDE: usize = 4096;

    /// Builds a maze from its `rows * cols` tiles, row by row. The lowest player starts.
    pub fn new(
        rows: usize,
        cols: usize,
        tiles: impl IntoIterator<Item = Tile>,
    ) -> Result<Self, MazeError> {
        if rows > Self::MAX_SIDE || cols > Self::MAX_SIDE {
            return Err(MazeError::TooLarge);
        }
        let mut walls = Walls::open(rows, cols);
        let (mut positions, mut goal) = ([None; Player::COUNT], None);
        for (index, tile) in (0..rows * cols).zip(tiles) {
            let place = match tile {
                Tile::Floor => continue,
                Tile::Barrier => {
                    walls.set(index, true);
                    continue;
                }
                Tile::Goal => &mut goal,
                Tile::Player(player) => &mut positions[player.index()],
            };
            let second = Cell::from_index(index, cols);
            if let Some(first) = place.replace(second) {
                return Err(MazeError::Twice { tile, first, second });
            }
        }
        let turn = Player::all().find(|player| positions[player.index()].is_some());
        let pieces = Pieces { positions, goal, turn: turn.ok_or(MazeError::NoPlayer)? };
        Ok(Self { walls: Arc::new(walls), pieces, moves: Arc::default() })
    }

    /// A walled, empty maze with `p1` top left and the goal bottom right, if there is room for both.
    pub fn blank(rows: usize, cols: usize) -> Option<Self> {
        let sides = 3..=Self::MAX_SIDE;
        if !sides.contains(&rows) || !sides.contains(&cols) || (rows, cols) == (3, 3) {
            return None;
        }
        let (last_row, last_col) = (rows as i16, cols as i16);
        let tiles = Cell::all(rows, cols).map(|Cell { row, col }| match (row, col) {
            (2, 2) => Tile::Player(Player::FIRST),
            _ if row == 1 || col == 1 || row == last_row || col == last_col => Tile::Barrier,
            _ if (row, col) == (last_row - 1, last_col - 1) => Tile::Goal,
            _ => Tile::Floor,
        });
        Self::new(rows, cols, tiles).ok()
    }

    pub fn rows(&self) -> usize {
        self.walls.rows
    }

    pub fn cols(&self) -> usize {
        self.walls.cols
    }

    pub fn contains(&self, cell: Cell) -> bool {
        cell.is_within(self.rows(), self.cols())
    }

    /// Whether each cell is a barrier, row by row.
    pub fn barriers(&self) -> &[bool] {
        self.walls.barriers()
    }

    /// What the drawing shows in a cell of the maze: a winner hides the goal.
    pub fn tile(&self, cell: Cell) -> Tile {
        if self.walls.is_barrier(cell) {
            Tile::Barrier
        } else if let Some(player) = self.player_at(cell) {
            Tile::Player(player)
        } else if self.pieces.goal == Some(cell) {
            Tile::Goal
        } else {
            Tile::Floor
        }
    }

    /// The players present, in rising order.
    pub fn players(&self) -> impl Iterator<Item = Player> + Clone {
        Player::all().filter(|&player| self.position(player).is_some())
    }

    pub fn lowest_player(&self) -> Player {
        self.players().next().unwrap_or(self.pieces.turn)
    }

    /// The next player present, going round.
    pub fn player_after(&self, player: Player) -> Player {
        let mut next = player.following();
        while self.position(next).is_none() {
            next = next.following();
        }
        next
    }

    pub fn position(&self, player: Player) -> Option<Cell> {
        self.pieces.positions[player.index()]
    }

    pub fn player_at(&self, cell: Cell) -> Option<Player> {
        Player::all().find(|&player| self.position(player) == Some(cell))
    }

    pub fn turn(&self) -> Player {
        self.pieces.turn
    }

    /// The goal, which stays under a winner.
    pub fn goal(&self) -> Option<Cell> {
        self.pieces.goal
    }

    pub fn winner(&self) -> Option<Player> {
        self.player_at(self.pieces.goal?)
    }

    pub fn is_over(&self) -> bool {
        self.open_goal().is_none()
    }

    /// The moves that came with the maze, as letters.
    pub fn spelled_moves(&self) -> String {
        Direction::spell(self.moves.iter().copied())
    }

    pub fn with_moves(self, moves: impl Into<Arc<[Direction]>>) -> Self {
        Self { moves: moves.into(), ..self }
    }

    /// The same drawing with `player` to move, if that player is present.
    pub fn with_turn(mut self, player: Player) -> Option<Self> {
        self.position(player)?;
        self.pieces.turn = player;
        Some(self)
    }

    /// The same drawing with its hidden goal under `winner`, if it shows that player and no goal.
    pub fn with_winner(mut self, winner: Player) -> Option<Self> {
        self.pieces.goal = Some(self.position(winner).filter(|_| self.is_over())?);
        Some(self)
    }

    fn open_goal(&self) -> Option<Cell> {
        self.pieces.goal.filter(|&goal| !self.pieces.positions.contains(&Some(goal)))
    }
}

impl PartialEq for Maze {
    fn eq(&self, other: &Self) -> bool {
        self.pieces.positions == other.pieces.positions
            && self.open_goal() == other.open_goal()
            && self.walls == other.walls
    }
}

impl Eq for Maze {}

impl Hash for Maze {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.walls.fingerprint, self.open_goal()).hash(state);
        self.pieces.positions.iter().flatten().for_each(|cell| cell.hash(state));
    }
}
