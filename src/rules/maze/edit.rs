//! Changes to a maze itself, outside the rules of play, and how they are undone.

use std::sync::Arc;

use super::{
    Ending, Limit, Maze, Mode, Piece, Pieces, Player, Rulebook, Rules, Symbols, Term, Terrain,
    Tile, Win,
};
use crate::rules::{Caption, Cell, Direction, EditError};

/// A change to a maze itself. Its cells are on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MazeEdit {
    /// A piece moves onto what lies in the cell; any other tile replaces all that is there. A goal
    /// becomes the only one. Portals come as [`MazeEdit::Portals`].
    Tile(Cell, Tile),
    /// The same for several cells, as one step. A goal joins those that are there.
    Tiles(Vec<Cell>, Tile),
    AddGoal(Cell),
    /// Lays the pair with this number, or moves it.
    Portals([Cell; 2], u8),
    /// Whether a thin wall stands between two cells.
    Wall(Cell, Cell, bool),
    /// With the terms of the win, which are empty unless it is [`Win::Condition`].
    Rules(Rules, Vec<Term>),
    /// A note was added or removed, which made this maze. A title or a story made this caption.
    Note {
        text: String,
        is_added: bool,
        maze: Arc<Maze>,
        caption: Option<Caption>,
    },
}

impl MazeEdit {
    /// The first cell that it names.
    pub fn cell(&self) -> Option<Cell> {
        match *self {
            Self::Tile(cell, _) | Self::AddGoal(cell) => Some(cell),
            Self::Tiles(ref cells, _) => cells.first().copied(),
            Self::Portals([cell, _], _) | Self::Wall(cell, ..) => Some(cell),
            Self::Rules(..) | Self::Note { .. } => None,
        }
    }
}

/// What an edit overwrote.
#[derive(Clone, Debug)]
pub struct Overwritten {
    /// In the order in which they were changed.
    tiles: Vec<(Cell, Tile)>,
    wall: Option<(Cell, Direction, bool)>,
    /// Only a note keeps the whole terrain, since the next edit must copy one that is shared.
    terrain: Option<Arc<Terrain>>,
    caption: Option<Caption>,
    pieces: Pieces,
    turn: Player,
    rules: Rules,
    rulebook: Arc<Rulebook>,
    ending: Option<Ending>,
    symbols: Symbols,
}

impl Maze {
    /// Makes an edit and judges the maze anew. One that is refused changes nothing.
    pub fn edit(&mut self, edit: MazeEdit) -> Result<Overwritten, EditError> {
        let mut before = Overwritten {
            tiles: Vec::new(),
            wall: None,
            terrain: None,
            caption: None,
            pieces: self.state.pieces.clone(),
            turn: self.turn,
            rules: self.rules,
            rulebook: self.rulebook.clone(),
            ending: self.ending,
            symbols: self.symbols.clone(),
        };
        let made = self.change(edit, &mut before).and_then(|()| self.check_against(&before));
        made.inspect_err(|_| self.restore(&before))?;
        self.settle();
        Ok(before)
    }

    /// Reverses the latest edit.
    pub fn restore(&mut self, before: &Overwritten) {
        for &(cell, tile) in before.tiles.iter().rev() {
            let was_room = self.state.terrain_mut().set(cell, tile);
            debug_assert!(was_room.is_ok());
        }
        if let Some((cell, side, stood)) = before.wall {
            self.state.terrain_mut().set_wall(cell, side, stood);
        }
        if let Some(terrain) = &before.terrain {
            self.state.terrain = terrain.clone();
        }
        if let Some(caption) = &before.caption {
            self.caption = caption.clone();
        }
        (self.state.pieces, self.symbols) = (before.pieces.clone(), before.symbols.clone());
        (self.turn, self.rules, self.ending) = (before.turn, before.rules, before.ending);
        self.rulebook = before.rulebook.clone();
    }

    /// A number for a new pair of portals.
    pub fn spare_portal(&self) -> u8 {
        let is_spare = |&pair: &u8| self.symbols.symbol(Tile::Portal(pair)).is_none();
        (0..u8::MAX).find(is_spare).unwrap_or(u8::MAX)
    }

    fn change(&mut self, edit: MazeEdit, before: &mut Overwritten) -> Result<(), EditError> {
        match edit {
            MazeEdit::Tile(cell, Tile::Goal) => {
                for goal in self.goals().to_vec().into_iter().rev().filter(|&goal| goal != cell) {
                    self.lay(goal, Tile::Floor, before)?;
                }
                self.replace(cell, Tile::Goal, before)?;
            }
            MazeEdit::Tile(cell, tile) => self.put(cell, tile, before)?,
            MazeEdit::Tiles(cells, tile) => {
                cells.into_iter().try_for_each(|cell| self.put(cell, tile, before))?;
            }
            MazeEdit::AddGoal(cell) => self.replace(cell, Tile::Goal, before)?,
            MazeEdit::Portals([a, b], _) if a == b => return Err(EditError::LonePortal(a)),
            MazeEdit::Portals(ends, pair) => self.lay_portals(ends, Tile::Portal(pair), before)?,
            MazeEdit::Wall(a, b, stands) => {
                let side = a.direction_to(b).ok_or(EditError::NotNeighbours(a, b))?;
                before.wall = Some((a, side, self.terrain().has_wall(a, side)));
                self.state.terrain_mut().set_wall(a, side, stands);
            }
            MazeEdit::Rules(rules, condition) => {
                if self.rulebook.win() != condition {
                    Arc::make_mut(&mut self.rulebook).set_win(condition);
                }
                self.rules = rules;
            }
            MazeEdit::Note { caption: Some(caption), .. } => {
                before.caption = Some(std::mem::replace(&mut self.caption, caption));
            }
            MazeEdit::Note { maze, .. } => {
                before.terrain = Some(self.state.terrain.clone());
                let (moves, caption) = (self.moves.clone(), self.caption.clone());
                *self = Self { turn: self.turn, moves, caption, ..Self::clone(&maze) };
            }
        }
        Ok(())
    }

    fn put(&mut self, cell: Cell, tile: Tile, before: &mut Overwritten) -> Result<(), EditError> {
        match (tile, tile.piece()) {
            (Tile::Portal(_), _) => Err(EditError::LonePortal(cell)),
            _ if self.tile(cell) == tile => Ok(()),
            (_, Some(piece)) => self.stand(cell, piece, before),
            (_, None) => Ok(self.replace(cell, tile, before)?),
        }
    }

    fn stand(
        &mut self,
        cell: Cell,
        piece: Piece,
        before: &mut Overwritten,
    ) -> Result<(), EditError> {
        if let (Tile::Player(covered), 1) = (self.tile(cell), self.players().count()) {
            return Err(EditError::CoversLastPlayer(covered));
        }
        if self.terrain().is_barrier(cell) {
            self.lay(cell, Tile::Floor, before)?;
        }
        self.state.pieces.lift(cell);
        self.state.pieces.add(cell, piece)?;
        self.symbols.provide(piece.into());
        Ok(())
    }

    fn lay_portals(
        &mut self,
        ends: [Cell; 2],
        portal: Tile,
        before: &mut Overwritten,
    ) -> Result<(), Limit> {
        for old in self.terrain().cells_of(portal).collect::<Vec<_>>() {
            self.lay(old, Tile::Floor, before)?;
        }
        ends.into_iter().try_for_each(|end| self.replace(end, Tile::Floor, before))?;
        ends.into_iter().try_for_each(|end| self.replace(end, portal, before))
    }

    /// Empties a cell for a tile that is no piece. A portal that was there takes its twin along.
    fn replace(&mut self, cell: Cell, tile: Tile, before: &mut Overwritten) -> Result<(), Limit> {
        if let Some(twin) = self.terrain().twin(cell) {
            self.symbols.forget(self.terrain().tile(cell));
            self.lay(twin, Tile::Floor, before)?;
        }
        self.state.pieces.lift(cell);
        self.symbols.provide(tile);
        self.lay(cell, tile, before)
    }

    fn lay(&mut self, cell: Cell, tile: Tile, before: &mut Overwritten) -> Result<(), Limit> {
        let old = self.terrain().tile(cell);
        // Only a real change is worth unsharing the terrain.
        if old != tile {
            self.state.terrain_mut().set(cell, tile)?;
            before.tiles.push((cell, old));
        }
        Ok(())
    }

    /// Refuses an edit that has left the maze without something that its rules need.
    fn check_against(&self, before: &Overwritten) -> Result<(), EditError> {
        let covered_a_goal = before.tiles.iter().any(|&(_, tile)| tile == Tile::Goal);
        if covered_a_goal && self.goals().is_empty() && self.rules.win.needs_a_goal() {
            return Err(EditError::CoversGoal);
        }
        if self.players().next().is_none() {
            return Err(EditError::CoversLastPlayer(before.turn));
        }
        match self.rules.win.player() {
            Some(hero) if self.position(hero).is_none() => Err(EditError::LacksWinner(hero)),
            _ => Ok(()),
        }
    }

    /// Gives the turn to a player who may move, and judges the maze as it stands.
    pub(super) fn settle(&mut self) {
        self.turn = match self.rules.mode {
            Mode::Alone => self.rules.win.player().unwrap_or_else(|| self.lowest_player()),
            Mode::Together => self.lowest_player(),
            _ if self.position(self.turn).is_none() => self.player_after(self.turn),
            _ => self.turn,
        };
        // A tile that is a hole from some sides only does not tell whether a player on it fell.
        let is_on = |player, hole: fn(&Terrain, Cell) -> bool| {
            self.position(player).is_some_and(|cell| hole(self.terrain(), cell))
        };
        let fell = self.fallen().filter(|&it| is_on(it, |terrain, at| terrain.tile(at).has_hole()));
        let fell = fell.or_else(|| self.players().find(|&player| is_on(player, Terrain::is_pit)));
        let mover = self.winner().filter(|&winner| self.position(winner).is_some());
        let mover = mover.unwrap_or_else(|| match self.rules.win {
            Win::Any => self.lowest_player(),
            _ => self.turn,
        });
        let lost = self.ending.filter(|&ending| ending == Ending::Lost);
        self.ending = lost.or(fell.map(Ending::Fell)).or_else(|| self.judge(mover));
    }

    /// How the game stands after a move by `mover` that lost nothing. `None` if it goes on.
    pub(super) fn judge(&self, mover: Player) -> Option<Ending> {
        match self.rules.win.winner(&self.rulebook, &self.state, mover) {
            Some(winner) => Some(Ending::Won(winner)),
            None if self.goals().is_empty() && self.rules.win.needs_a_goal() => {
                Some(Ending::NoGoal)
            }
            None => (self.rules.within == Some(0)).then_some(Ending::OutOfMoves),
        }
    }
}
