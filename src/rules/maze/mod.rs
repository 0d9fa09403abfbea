//! Slippery Crossings. A maze is a [`Terrain`] of tiles with [`Pieces`] on it, its built-in [`Rules`]
//! and its maker's [`Rulebook`]. The [`Engine`] plays a move on them and logs each [`Change`].

mod build;
mod edit;
mod engine;
mod key;
mod limit;
mod lint;
mod pieces;
mod player;
mod reaction;
mod rulebook;
mod rules;
#[cfg(test)]
pub(crate) mod samples;
mod sentences;
mod slide;
mod spelling;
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
pub(crate) use engine::{Charge, Engine, Gait, Observer, Slide, Stride};
pub(crate) use limit::Limit;
pub(crate) use pieces::{Entity, EntityKind, Piece, PieceId, Pieces};
pub(crate) use player::Player;
pub(crate) use reaction::{Effect, Reaction, Selector, Term, Trigger, Way, Who};
pub(crate) use rulebook::{CountId, Looks, NameId, Rulebook};
pub(crate) use rules::{Ending, Mode, Rules, Win};
pub(crate) use slide::{SlideOutcome, SlideRecord, Track};
use state::SharedState;
pub(crate) use state::{Change, ChangeLog, Glide, Halt, MazeState, Obstacle};
pub(crate) use symbols::Symbols;
pub(crate) use terrain::{Terrain, TileCode};
pub(crate) use tile::{Answer, Tile};

use super::{Caption, Cell, Direction, Moves};

/// A maze with at least one player. Copies are cheap, and two are equal when their drawings and
/// rules are, whatever their symbols and looks.
#[derive(Clone, Debug)]
pub struct Maze {
    state: SharedState,
    turn: Player,
    rules: Rules,
    rulebook: Arc<Rulebook>,
    ending: Option<Ending>,
    symbols: Symbols,
    /// The moves that came with the maze. Nothing plays them unasked.
    pub moves: Moves<Direction>,
    pub caption: Caption,
}

impl Maze {
    pub const MAX_SIDE: usize = 4096;

    pub fn terrain(&self) -> &Terrain {
        &self.state.terrain
    }

    pub const fn pieces(&self) -> &Pieces {
        &self.state.pieces
    }

    pub fn rulebook(&self) -> &Rulebook {
        &self.rulebook
    }

    /// The cells of the gems that are left, sorted.
    pub fn gems(&self) -> Vec<Cell> {
        self.terrain().cells_with(TileCode::GEM).collect()
    }

    /// The pieces that are not players, sorted by cell.
    pub fn entities(&self) -> Vec<(Cell, Entity)> {
        self.pieces().sorted_entities()
    }

    /// The cells of the crates and boxes, sorted.
    pub fn crates(&self) -> Vec<Cell> {
        let crates = self.entities().into_iter().filter(|it| Piece::Entity(it.1).is_crate());
        crates.map(|(cell, _)| cell).collect()
    }

    /// A tile's or a piece's name, or else its word or its four answers.
    pub fn word(&self, tile: Tile) -> String {
        self.rulebook.word(tile)
    }

    /// Whether a term of a condition holds now.
    pub fn satisfies(&self, term: Term) -> bool {
        term.holds(&self.state)
    }

    pub const fn rules(&self) -> Rules {
        self.rules
    }

    pub const fn symbols(&self) -> &Symbols {
        &self.symbols
    }

    pub fn rows(&self) -> usize {
        self.terrain().rows()
    }

    pub fn cols(&self) -> usize {
        self.terrain().cols()
    }

    pub fn contains(&self, cell: Cell) -> bool {
        cell.is_within(self.rows(), self.cols())
    }

    /// Whether it has only barriers, ice, players, at most one goal and the default rules.
    pub fn is_course(&self) -> bool {
        self.novelty().is_none()
    }

    /// The tiles and pieces on it that are not the course's, each once.
    pub fn kinds(&self) -> impl Iterator<Item = Tile> {
        self.state.kinds()
    }

    /// What the drawing shows in a cell of the maze: a piece hides what lies under it.
    pub fn tile(&self, cell: Cell) -> Tile {
        self.state.piece_at(cell).map_or_else(|| self.tile_under(cell), Tile::from)
    }

    /// What a cell would show with no piece on it.
    pub fn tile_under(&self, cell: Cell) -> Tile {
        self.terrain().tile(cell)
    }

    /// The symbol of a tile that is on it.
    pub fn symbol(&self, tile: Tile) -> char {
        self.symbols.symbol(tile).unwrap_or('?')
    }

    /// The players present, in rising order.
    pub fn players(&self) -> impl Iterator<Item = Player> + Clone {
        self.pieces().players()
    }

    pub fn lowest_player(&self) -> Player {
        self.players().next().unwrap_or(self.turn)
    }

    /// The next player present, going round.
    pub fn player_after(&self, player: Player) -> Player {
        self.pieces().player_after(player)
    }

    pub fn position(&self, player: Player) -> Option<Cell> {
        self.pieces().position(player)
    }

    /// Whether a player is present, and not frozen by the mode.
    #[inline]
    pub fn may_move(&self, player: Player) -> bool {
        self.position(player).is_some() && (self.rules.mode != Mode::Alone || player == self.turn())
    }

    pub const fn turn(&self) -> Player {
        self.turn
    }

    /// Sorted. A goal stays under a winner.
    pub fn goals(&self) -> &[Cell] {
        self.terrain().goals()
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

    /// Whether a fall or a reaction has lost the game.
    pub fn is_lost(&self) -> bool {
        self.ending.is_some_and(Ending::is_fatal)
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
        let is_fixed = self.rules.mode == Mode::Together && player != self.turn;
        (self.may_move(player) && !is_fixed).then(|| {
            self.turn = player;
            self
        })
    }

    /// The same maze under other rules, if the player who must win is present.
    pub fn with_rules(mut self, rules: Rules) -> Option<Self> {
        let condition = if rules.win == Win::Condition { self.rulebook.win() } else { &[] };
        self.edit(MazeEdit::Rules(rules, condition.into())).ok().map(|_| self)
    }

    /// The same drawing as won by `winner`, if it can have been. A course maze that shows no goal
    /// gets one under that player.
    pub fn with_winner(mut self, winner: Player) -> Option<Self> {
        let cell = self.position(winner)?;
        if self.is_course() && self.goals().is_empty() {
            self.state.terrain_mut().set(cell, Tile::Goal).ok()?;
        }
        self.with_ending(Ending::Won(winner))
    }

    /// The same drawing with `player` fallen, if the tile under it has a hole.
    pub fn with_fallen(self, player: Player) -> Option<Self> {
        self.with_ending(Ending::Fell(player))
    }

    /// The same drawing as lost by a reaction.
    pub fn with_loss(self) -> Self {
        Self { ending: Some(Ending::Lost), ..self }
    }

    fn with_ending(mut self, ending: Ending) -> Option<Self> {
        self.ending = Some(ending);
        self.settle();
        (self.ending == Some(ending)).then_some(self)
    }

    /// The goals that count for equality. In a finished course maze the winner hides the goal, so none do.
    fn visible_goals(&self) -> &[Cell] {
        if self.is_over() && self.is_course() { &[] } else { self.goals() }
    }
}

impl PartialEq for Maze {
    fn eq(&self, other: &Self) -> bool {
        let (ours, theirs) = (&self.state.terrain, &other.state.terrain);
        self.pieces() == other.pieces()
            && (self.rules, self.is_lost()) == (other.rules, other.is_lost())
            && self.visible_goals() == other.visible_goals()
            && (Arc::ptr_eq(&self.rulebook, &other.rulebook) || self.rulebook == other.rulebook)
            && (Arc::ptr_eq(ours, theirs) || ours.is_like(theirs))
    }
}

impl Eq for Maze {}

impl Hash for Maze {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.state.fingerprint(), self.visible_goals().first(), self.rules.within).hash(hasher);
    }
}
