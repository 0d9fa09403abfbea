//! Runs a maker's reactions to the events of a move.

use std::cmp::Ordering;

use super::{Gait, MoveInPlay, MoveResult, Observer};
use crate::rules::maze::{
    Answer, Change, Effect, Ending, Entity, MazeState, Obstacle, Piece, PieceId, Pieces, Reaction,
    Rulebook, Selector, Term, TileCode, Trigger, Way, Who,
};
use crate::rules::{Cell, Direction};

/// What the words `mover`, `it` and `along` stand for while the reactions to one event run.
#[derive(Clone, Copy, Default)]
struct EventContext {
    mover: Option<(PieceId, Piece)>,
    /// `it`, in a reaction to a tile.
    cell: Option<Cell>,
    /// `it`, in a reaction to a piece.
    bumped: Option<PieceId>,
    along: Option<Direction>,
}

impl<S: MazeState, O: Observer> MoveInPlay<'_, S, O> {
    /// Gives the answer that replaces the entered tile's own, if a reaction says so.
    #[inline(never)]
    pub(super) fn leave_and_enter(
        &mut self,
        id: PieceId,
        left: Cell,
        cell: Cell,
        tile: TileCode,
    ) -> MoveResult<Option<Answer>> {
        let (rulebook, mover) = (self.rulebook, Some((id, self.state.pieces().get(id).1)));
        let leaving = rulebook.on_leave(self.state.terrain().code(left));
        let context = |cell| EventContext { mover, cell: Some(cell), ..EventContext::default() };
        self.state.place(id, cell);
        self.react(leaving.iter().copied(), context(left))?;
        self.react(rulebook.on_enter(tile).iter().copied(), context(cell))
    }

    /// A piece has been stopped by what is in the cell `ahead`, or on the way there.
    #[inline(never)]
    pub(super) fn bump(&mut self, id: PieceId, ahead: Cell, obstacle: Obstacle) -> MoveResult {
        let (rulebook, pieces) = (self.rulebook, self.state.pieces());
        let cell = Some(ahead).filter(|_| obstacle == Obstacle::Barrier);
        let is_piece = matches!(obstacle, Obstacle::Player(_) | Obstacle::Entity(_));
        let bumped = if is_piece { self.state.occupant(ahead) } else { None };
        let tile = cell.map(|cell| self.state.terrain().code(cell));
        let piece = bumped.map(|id| pieces.get(id).1);
        let matches = |&index: &u16| match rulebook.reaction(index).trigger {
            Trigger::BumpTile(wanted) => tile == Some(wanted),
            Trigger::BumpPiece(who) => piece.is_some_and(|piece| who.includes(piece)),
            _ => true,
        };
        let context =
            EventContext { mover: Some((id, pieces.get(id).1)), cell, bumped, along: None };
        self.react(rulebook.on_bump().iter().copied().filter(matches), context).map(drop)
    }

    pub(super) fn after_slides(&mut self, along: Direction) -> MoveResult {
        let context = EventContext { along: Some(along), ..EventContext::default() };
        self.react(self.rulebook.on_move().iter().copied(), context).map(drop)
    }

    /// Runs those of some reactions whose `by` and `if` hold when their turn comes.
    #[inline]
    fn react(
        &mut self,
        reactions: impl Iterator<Item = u16>,
        context: EventContext,
    ) -> MoveResult<Option<Answer>> {
        let mut answer = None;
        for index in reactions {
            let reaction = self.rulebook.reaction(index);
            let parts = reaction.condition.len() + reaction.effects.len();
            self.spend(parts * (1 + self.state.pieces().entities().len() / 4))?;
            if context.mover.is_none_or(|(_, piece)| reaction.by.includes(piece))
                && Term::all_hold(&reaction.condition, self.state)
            {
                self.reactions_run += 1;
                self.change_tiles(reaction, context.cell);
                answer = self.run_effects(index, reaction, context)?.or(answer);
            }
        }
        Ok(answer)
    }

    /// Every effect picks its cells before any changes. Of two that pick one, the later wins.
    fn change_tiles(&mut self, reaction: &Reaction, it: Option<Cell>) {
        let (terrain, changes) = (self.state.terrain(), &mut self.log.rest);
        let mark = changes.len();
        for (index, effect) in reaction.effects.iter().enumerate() {
            let &Effect::TileBecomes(picked, to) = effect else { continue };
            let mut log = |cell: Cell| {
                let from = terrain.code(cell);
                let picks_it = |later: &Effect| match *later {
                    Effect::TileBecomes(None, _) => it == Some(cell),
                    Effect::TileBecomes(tile, _) => tile == Some(from),
                    _ => false,
                };
                if from != to && !reaction.effects[index + 1..].iter().any(picks_it) {
                    changes.push(Change::Tile { cell, from, to });
                }
            };
            match picked {
                Some(tile) => {
                    self.work += terrain.count(tile) + terrain.rows() * terrain.cols() / 256;
                    terrain.cells_with(tile).for_each(log);
                }
                None => it.into_iter().for_each(&mut log),
            }
        }
        for change in &changes[mark..] {
            if let &Change::Tile { cell, to, .. } = change {
                self.state.set_tile(cell, to);
            }
        }
    }

    /// Each piece becomes what the last effect that picks it says.
    fn change_pieces(&mut self, reaction: &Reaction, context: EventContext) {
        for index in 0..self.state.pieces().entities().len() {
            let (id, (cell, from)) =
                (PieceId::entity(index), self.state.pieces().entities()[index]);
            let picks_it = |selector| match selector {
                Selector::It => context.bumped == Some(id),
                Selector::Mover => context.mover.is_some_and(|(mover, _)| mover == id),
                Selector::Every(who) => who.includes(Piece::Entity(from)),
            };
            let fate = |effect: &Effect| match *effect {
                Effect::PieceBecomes(selector, to) if picks_it(selector) => Some(to),
                _ => None,
            };
            let fate: Option<Option<Entity>> = reaction.effects.iter().rev().find_map(fate);
            if let Some(to) = fate.filter(|&to| to != Some(from) && cell != Pieces::NOWHERE) {
                self.log.rest.push(Change::Piece { id, cell, from, to });
                match to {
                    Some(entity) => self.state.pieces_mut().transform(id, entity),
                    None => self.state.place(id, Pieces::NOWHERE),
                }
            }
        }
    }

    /// Runs all that a reaction does after its tiles have changed.
    fn run_effects(
        &mut self,
        index: u16,
        reaction: &Reaction,
        context: EventContext,
    ) -> MoveResult<Option<Answer>> {
        if reaction.effects.iter().any(|effect| matches!(effect, Effect::PieceBecomes(..))) {
            self.change_pieces(reaction, context);
        }
        // Listed before any of them moves, so that a guard that turns round does not move twice.
        let mut lists = Vec::new();
        for effect in reaction.effects.iter().rev() {
            if let &Effect::Moves(who, ..) = effect {
                lists.push(self.list(who));
            }
        }
        let mut answer = None;
        for effect in &reaction.effects {
            match *effect {
                Effect::TileBecomes(..) | Effect::PieceBecomes(..) => {}
                Effect::Add(count, amount) => {
                    let from = self.state.pieces().counts()[count.index()];
                    let to = from.saturating_add_signed(amount).min(Rulebook::MOST_HELD);
                    if from != to {
                        self.log.rest.push(Change::Count { count, from, to });
                        self.state.pieces_mut().set_count(count, to);
                    }
                }
                Effect::Answer(replacement) => answer = Some(replacement),
                Effect::Lose => {
                    self.log.rest.push(Change::Lost { reaction: index });
                    return Err(Ending::Lost);
                }
                Effect::Moves(_, gait, way) => {
                    let ids = lists.pop().unwrap_or_default();
                    match (way, context.along) {
                        (Way::Fixed(direction), _) | (Way::Along, Some(direction)) => {
                            self.slide_all(ids, direction, gait)?;
                        }
                        (Way::Back, Some(along)) => self.slide_all(ids, along.opposite(), gait)?,
                        (Way::Toward(player), _) => self.chase(ids, PieceId::of(player), gait)?,
                        (Way::Along | Way::Back, None) => {}
                    }
                }
            }
        }
        Ok(answer)
    }

    pub(super) fn list(&self, who: Who) -> Vec<PieceId> {
        let listed = self.state.pieces().iter().filter(|&(.., piece)| who.includes(piece));
        listed.map(|(id, ..)| id).collect()
    }

    /// Moves pieces one at a time: the one furthest that way first, with ties in reading order.
    #[inline(never)]
    pub(super) fn slide_all(
        &mut self,
        mut ids: Vec<PieceId>,
        direction: Direction,
        gait: Gait,
    ) -> MoveResult {
        let (down, right) = direction.offset();
        ids.sort_unstable_by_key(|&id| {
            let cell = self.cell(id);
            (-(cell.row * down + cell.col * right), cell)
        });
        for id in ids {
            if self.cell(id) != Pieces::NOWHERE {
                self.slide_other(id, direction, gait)?;
            }
        }
        Ok(())
    }

    /// Moves pieces toward a player, in reading order: sideways if they can, or else up or down.
    fn chase(&mut self, mut ids: Vec<PieceId>, prey: PieceId, gait: Gait) -> MoveResult {
        use Direction::{Down, Left, Right, Up};
        ids.sort_unstable_by_key(|&id| self.cell(id));
        for id in ids {
            let (from, to) = (self.cell(id), self.cell(prey));
            let axes = [(to.col.cmp(&from.col), Left, Right), (to.row.cmp(&from.row), Up, Down)];
            for (order, less, greater) in axes {
                let is_ready = self.cell(id) == from && ![from, to].contains(&Pieces::NOWHERE);
                if is_ready && order != Ordering::Equal {
                    self.slide_other(id, if order.is_lt() { less } else { greater }, gait)?;
                }
            }
        }
        Ok(())
    }

    fn cell(&self, id: PieceId) -> Cell {
        self.state.pieces().get(id).0
    }
}
