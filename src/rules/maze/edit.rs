use std::sync::Arc;

use super::{Ending, Limit, Maze, Mode, Pieces, Rules, State, Symbols, Tile, Win};
use crate::rules::{Cell, Direction, EditError};

/// A change to a maze itself. Its cells are on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MazeEdit {
    /// A piece moves onto what lies in the cell; any other tile replaces all that is there. A goal
    /// becomes the only one. Portals come as [`MazeEdit::Portals`].
    Tile(Cell, Tile),
    AddGoal(Cell),
    /// Lays the pair with this number, or moves it.
    Portals([Cell; 2], u8),
    /// Whether a thin wall stands between two cells.
    Wall(Cell, Cell, bool),
    Rules(Rules),
}

impl MazeEdit {
    /// The first cell that it names.
    pub const fn cell(self) -> Option<Cell> {
        match self {
            Self::Tile(cell, _) | Self::AddGoal(cell) => Some(cell),
            Self::Portals([cell, _], _) | Self::Wall(cell, ..) => Some(cell),
            Self::Rules(_) => None,
        }
    }
}

/// What an edit overwrote. It holds no terrain, which would be copied by the next edit.
#[derive(Clone, Debug)]
pub struct Overwritten {
    /// In the order in which they were changed.
    tiles: Vec<(Cell, Tile)>,
    wall: Option<(Cell, Direction, bool)>,
    state: State,
    rules: Rules,
    ending: Option<Ending>,
    symbols: Symbols,
}

impl Maze {
    /// Makes an edit and judges the maze anew. One that is refused changes nothing.
    pub fn edit(&mut self, edit: MazeEdit) -> Result<Overwritten, EditError> {
        let mut before = Overwritten {
            tiles: Vec::new(),
            wall: None,
            state: self.state.clone(),
            rules: self.rules,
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
            let index = cell.index(self.cols());
            let was_room = Arc::make_mut(&mut self.terrain).set(index, tile);
            debug_assert!(was_room.is_ok());
        }
        if let Some((cell, side, stood)) = before.wall {
            Arc::make_mut(&mut self.terrain).set_wall(cell, side, stood);
        }
        (self.state, self.symbols) = (before.state.clone(), before.symbols.clone());
        (self.rules, self.ending) = (before.rules, before.ending);
    }

    /// A number for a new pair of portals.
    pub fn spare_portal(&self) -> u8 {
        let is_spare = |&pair: &u8| self.symbols.symbol(Tile::Portal(pair)).is_none();
        (0..u8::MAX).find(is_spare).unwrap_or(u8::MAX)
    }

    fn change(&mut self, edit: MazeEdit, before: &mut Overwritten) -> Result<(), EditError> {
        match edit {
            MazeEdit::Tile(cell, Tile::Portal(_)) => return Err(EditError::LonePortal(cell)),
            MazeEdit::Tile(cell, Tile::Goal) => {
                for goal in self.goals().to_vec().into_iter().rev().filter(|&goal| goal != cell) {
                    self.lay(goal, Tile::Floor, before)?;
                }
                self.replace(cell, Tile::Goal, before)?;
            }
            MazeEdit::Tile(cell, tile) if self.tile(cell) == tile => {}
            MazeEdit::Tile(cell, piece) if piece.is_piece() => self.stand(cell, piece, before)?,
            MazeEdit::Tile(cell, tile) => self.replace(cell, tile, before)?,
            MazeEdit::AddGoal(cell) => self.replace(cell, Tile::Goal, before)?,
            MazeEdit::Portals([a, b], _) if a == b => return Err(EditError::LonePortal(a)),
            MazeEdit::Portals(ends, pair) => self.lay_portals(ends, Tile::Portal(pair), before)?,
            MazeEdit::Wall(a, b, stands) => {
                let side = a.direction_to(b).ok_or(EditError::NotNeighbours(a, b))?;
                before.wall = Some((a, side, self.terrain.has_wall(a, side)));
                Arc::make_mut(&mut self.terrain).set_wall(a, side, stands);
            }
            MazeEdit::Rules(rules) => self.rules = rules,
        }
        Ok(())
    }

    fn stand(
        &mut self,
        cell: Cell,
        piece: Tile,
        before: &mut Overwritten,
    ) -> Result<(), EditError> {
        // The course's drawings have no way to tell that a goal lies under a player.
        if piece != Tile::Crate && self.terrain.is_goal(cell) && self.is_course() {
            return Err(EditError::CoversGoal);
        }
        if let (Tile::Player(covered), 1) = (self.tile(cell), self.players().count()) {
            return Err(EditError::CoversLastPlayer(covered));
        }
        if self.terrain.is_barrier(cell) {
            self.lay(cell, Tile::Floor, before)?;
        }
        self.state.lift(cell);
        match piece {
            Tile::Player(player) => self.state.move_player(player, cell),
            _ => self.state.add_loose(cell, piece)?,
        }
        self.symbols.provide(piece);
        Ok(())
    }

    fn lay_portals(
        &mut self,
        ends: [Cell; 2],
        portal: Tile,
        before: &mut Overwritten,
    ) -> Result<(), Limit> {
        for old in self.terrain.cells_of(portal).collect::<Vec<_>>() {
            self.lay(old, Tile::Floor, before)?;
        }
        ends.into_iter().try_for_each(|end| self.replace(end, Tile::Floor, before))?;
        ends.into_iter().try_for_each(|end| self.replace(end, portal, before))
    }

    /// Empties a cell for a tile that is no piece. A portal that was there takes its twin along.
    fn replace(&mut self, cell: Cell, tile: Tile, before: &mut Overwritten) -> Result<(), Limit> {
        if let Some(twin) = self.terrain.twin(cell) {
            self.symbols.forget(self.terrain.tile(cell));
            self.lay(twin, Tile::Floor, before)?;
        }
        self.state.lift(cell);
        self.state.remove_gem(cell);
        if tile == Tile::Gem {
            self.state.add_loose(cell, tile)?;
        }
        self.symbols.provide(tile);
        self.lay(cell, if tile == Tile::Gem { Tile::Floor } else { tile }, before)
    }

    fn lay(&mut self, cell: Cell, tile: Tile, before: &mut Overwritten) -> Result<(), Limit> {
        let (old, index) = (self.terrain.tile(cell), cell.index(self.cols()));
        // Only a real change is worth unsharing the terrain.
        if old != tile {
            Arc::make_mut(&mut self.terrain).set(index, tile)?;
            before.tiles.push((cell, old));
        }
        Ok(())
    }

    /// Refuses an edit that has left the maze without something that its rules need.
    fn check_against(&self, before: &Overwritten) -> Result<(), EditError> {
        let covered_a_goal = before.tiles.iter().any(|&(_, tile)| tile == Tile::Goal);
        if covered_a_goal && self.goals().is_empty() && self.rules.win != Win::Gems {
            return Err(EditError::CoversGoal);
        }
        if self.players().next().is_none() {
            return Err(EditError::CoversLastPlayer(before.state.turn));
        }
        match self.rules.win.player() {
            Some(hero) if self.position(hero).is_none() => Err(EditError::LacksWinner(hero)),
            _ => Ok(()),
        }
    }

    /// Gives the turn to a player who may move, and judges the maze as it stands.
    pub(super) fn settle(&mut self) {
        if self.rules.mode == Mode::Alone {
            self.state.turn = self.rules.win.player().unwrap_or_else(|| self.lowest_player());
        } else if self.position(self.state.turn).is_none() {
            self.state.turn = self.player_after(self.state.turn);
        }
        // A tile that is a hole from some sides only does not tell whether a player on it fell.
        let has_fallen = |&player: &_| {
            self.position(player).map(|cell| self.terrain.tile(cell)).is_some_and(|tile| {
                tile == Tile::HOLE || tile.has_hole() && self.fallen() == Some(player)
            })
        };
        let mover = self.winner().filter(|&winner| self.position(winner).is_some());
        let mover = mover.unwrap_or_else(|| match self.rules.win {
            Win::Any => self.lowest_player(),
            _ => self.state.turn,
        });
        let fell = self.players().find(has_fallen).map(Ending::Fell);
        self.ending = fell.or_else(|| self.rules.judge(&self.terrain, &self.state, mover));
    }
}
