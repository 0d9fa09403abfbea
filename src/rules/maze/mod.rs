//! Slippery Crossings. A maze is a shared [`Terrain`], a small [`State`] and its [`Rules`].

mod build;
mod edit;
mod key;
mod limit;
mod motion;
mod player;
mod rules;
#[cfg(test)]
pub(crate) mod samples;
mod slide;
mod state;
mod symbols;
mod terrain;
#[cfg(test)]
mod tests;
mod tile;

use std::hash::{Hash, Hasher};
use std::sync::Arc;

pub(crate) use build::{MazeBuilder, MazeError};
pub(crate) use edit::{MazeEdit, Overwritten};
pub(crate) use limit::Limit;
pub(crate) use motion::{Glide, Halt, Motion, Slide, Stride};
pub(crate) use player::Player;
pub(crate) use rules::{Ending, Mode, Rules, Win};
pub(crate) use slide::{Slid, SlideOutcome};
pub(crate) use state::{Piece, Pieces, State};
pub(crate) use symbols::Symbols;
pub(crate) use terrain::{Effect, Obstacle, Terrain};
pub(crate) use tile::{Answer, Tile};

use super::{Caption, Cell, Direction, Moves};

/// A maze with at least one player. Copies are cheap, and two are equal when their drawings and
/// rules are, whatever their symbols.
#[derive(Clone, Debug)]
pub struct Maze {
    terrain: Arc<Terrain>,
    state: State,
    rules: Rules,
    ending: Option<Ending>,
    symbols: Symbols,
    /// The moves that came with the maze. Nothing plays them unasked.
    pub moves: Moves<Direction>,
    pub caption: Caption,
}

impl Maze {
    pub const MAX_SIDE: usize = 4096;

    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    pub const fn state(&self) -> &State {
        &self.state
    }

    pub const fn rules(&self) -> Rules {
        self.rules
    }

    pub const fn symbols(&self) -> &Symbols {
        &self.symbols
    }

    pub fn rows(&self) -> usize {
        self.terrain.rows()
    }

    pub fn cols(&self) -> usize {
        self.terrain.cols()
    }

    pub fn contains(&self, cell: Cell) -> bool {
        cell.is_within(self.rows(), self.cols())
    }

    /// Whether it has nothing but what the course's mazes have.
    pub fn is_course(&self) -> bool {
        self.novelty().is_none()
    }

    /// The tiles on it that are not the course's, each once.
    pub fn kinds(&self) -> impl Iterator<Item = Tile> {
        self.terrain.kinds().chain(self.state.loose_kinds())
    }

    /// What the drawing shows in a cell of the maze: a piece hides what lies under it.
    pub fn tile(&self, cell: Cell) -> Tile {
        match self.state.piece_at(cell) {
            Some(Piece::Player(player)) => Tile::Player(player),
            Some(Piece::Crate) => Tile::Crate,
            None => self.tile_under(cell),
        }
    }

    /// What a cell would show with no piece on it.
    pub fn tile_under(&self, cell: Cell) -> Tile {
        if self.state.has_gem(cell) { Tile::Gem } else { self.terrain.tile(cell) }
    }

    /// The symbol of a tile that is on it.
    pub fn symbol(&self, tile: Tile) -> char {
        self.symbols.symbol(tile).unwrap_or('?')
    }

    /// The players present, in rising order.
    pub fn players(&self) -> impl Iterator<Item = Player> + Clone {
        self.state.players()
    }

    pub fn lowest_player(&self) -> Player {
        self.players().next().unwrap_or(self.state.turn)
    }

    /// The next player present, going round.
    pub fn player_after(&self, player: Player) -> Player {
        self.state.player_after(player)
    }

    pub fn position(&self, player: Player) -> Option<Cell> {
        self.state.position(player)
    }

    /// Whether a player is present, and not frozen by the mode.
    pub fn may_move(&self, player: Player) -> bool {
        self.position(player).is_some() && (self.rules.mode != Mode::Alone || player == self.turn())
    }

    pub const fn turn(&self) -> Player {
        self.state.turn
    }

    /// Sorted. A goal stays under a winner.
    pub fn goals(&self) -> &[Cell] {
        self.terrain.goals()
    }

    /// The first of the goals.
    pub fn goal(&self) -> Option<Cell> {
        self.goals().first().copied()
    }

    pub const fn ending(&self) -> Option<Ending> {
        self.ending
    }

    pub const fn winner(&self) -> Option<Player> {
        if let Some(Ending::Won(winner)) = self.ending { Some(winner) } else { None }
    }

    /// The player who fell into a hole.
    pub const fn fallen(&self) -> Option<Player> {
        if let Some(Ending::Fell(player)) = self.ending { Some(player) } else { None }
    }

    pub const fn is_over(&self) -> bool {
        self.ending.is_some()
    }

    /// The moves that came with the maze, as letters.
    pub fn spelled_moves(&self) -> String {
        Direction::spell(self.moves.iter().copied())
    }

    pub fn with_moves(self, moves: impl Into<Moves<Direction>>) -> Self {
        Self { moves: moves.into(), ..self }
    }

    /// The same drawing with `player` to move, if that player may.
    pub fn with_turn(mut self, player: Player) -> Option<Self> {
        self.may_move(player).then(|| {
            self.state.turn = player;
            self
        })
    }

    /// The same maze under other rules, if the player who must win is present.
    pub fn with_rules(mut self, rules: Rules) -> Option<Self> {
        self.edit(MazeEdit::Rules(rules)).ok().map(|_| self)
    }

    /// The same drawing as won by `winner`, if it can have been. A course maze that shows no goal
    /// gets one under that player.
    pub fn with_winner(mut self, winner: Player) -> Option<Self> {
        let index = self.position(winner)?.index(self.cols());
        if self.is_course() && self.goals().is_empty() {
            Arc::make_mut(&mut self.terrain).set(index, Tile::Goal).ok()?;
        }
        self.with_ending(Ending::Won(winner))
    }

    /// The same drawing with `player` fallen, if the tile under it has a hole.
    pub fn with_fallen(self, player: Player) -> Option<Self> {
        self.with_ending(Ending::Fell(player))
    }

    fn with_ending(mut self, ending: Ending) -> Option<Self> {
        self.ending = Some(ending);
        self.settle();
        (self.ending == Some(ending)).then_some(self)
    }

    /// The goals that its drawing tells of: a course maze's winner hides the goal.
    fn told_goals(&self) -> &[Cell] {
        if self.is_over() && self.is_course() { &[] } else { self.goals() }
    }
}

impl PartialEq for Maze {
    fn eq(&self, other: &Self) -> bool {
        self.state.looks_like(&other.state)
            && (self.rules, self.fallen()) == (other.rules, other.fallen())
            && self.told_goals() == other.told_goals()
            && (Arc::ptr_eq(&self.terrain, &other.terrain) || self.terrain.is_like(&other.terrain))
    }
}

impl Eq for Maze {}

impl Hash for Maze {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.terrain.fingerprint(), self.told_goals().first(), self.rules.within).hash(hasher);
        self.state.hash_looks(hasher);
    }
}
