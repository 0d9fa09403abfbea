//! How a move is played: the one implementation of the rules in `docs/rules.md`.
//!
//! Play, undo, pictures and the general search all come through [`Engine::play`]. This file slides
//! pieces, and finds endless slides by Brent's cycle detection. `react` runs a maker's reactions.

mod react;

use super::{
    Answer, Change, ChangeLog, Ending, EntityKind, Glide, Halt, MazeState, Obstacle, Piece,
    PieceId, Pieces, Player, Rulebook, TileCode, Who, Win,
};
use crate::diagnostic::Diagnostic;
use crate::rules::{Cell, Direction};

/// A slide counts as endless once reactions have run more often than this in it.
const MOST_REACTIONS: u32 = 100_000;
/// Likewise once a move has made this many changes, which is two for each cell of the largest maze.
const MOST_CHANGES: usize = 1 << 25;
/// A move tells its observer of its work in batches of this many steps, so a usual move never does.
const STEPS_A_REPORT: usize = 1 << 12;

/// A move in a maze.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Slide {
    pub player: Player,
    pub direction: Direction,
}

/// One cell of a slide's path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stride {
    pub piece: Piece,
    pub to: Cell,
    pub direction: Direction,
    /// Whether it came out of a portal there, rather than from the cell beside.
    pub is_jump: bool,
}

/// Watches a move as it is played. It sees the strides of a slide that turns out endless too.
pub trait Observer {
    type Error;

    fn stride(&mut self, _stride: Stride) {}
    /// The strides since the last call were this slide's.
    fn glide(&mut self, _glide: Glide) {}
    /// A long move has done so many more steps of work. An error abandons the move.
    fn charge(&mut self, _steps: usize) -> Result<(), Self::Error> {
        Ok(())
    }
}

/// An observer that is only charged for work, so that a time-out or Ctrl-C can end a long move.
pub(crate) type Charge<'a> = &'a mut dyn FnMut(usize) -> Result<(), Diagnostic>;

impl Observer for Charge<'_> {
    type Error = Diagnostic;

    fn charge(&mut self, steps: usize) -> Result<(), Diagnostic> {
        self(steps)
    }
}

/// The rules by which moves are played.
#[derive(Clone, Copy)]
pub struct Engine<'a> {
    pub rulebook: &'a Rulebook,
    pub win: Win,
    /// Whether each move slides every player.
    pub is_together: bool,
    /// Whether anything can happen after the slides: `on move`, or a fall into a hole underfoot.
    pub has_aftermath: bool,
}

/// A move under way.
struct MoveInPlay<'a, S, O: Observer> {
    rulebook: &'a Rulebook,
    win: Win,
    state: &'a mut S,
    log: &'a mut ChangeLog,
    observer: &'a mut O,
    /// How many reactions have run in the present slide.
    reactions_run: u32,
    /// The steps of work that the observer has not been charged for yet.
    work: usize,
    /// Why the observer abandoned the move.
    interruption: Option<O::Error>,
}

/// The error is a loss, which ends the move at once. An interruption unwinds the move in the same way.
type MoveResult<T = ()> = Result<T, Ending>;

/// How far a piece goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gait {
    Slide,
    /// It stops once it has entered one cell.
    Step,
}

impl Engine<'_> {
    /// Plays a move of a player who is present, and adds its changes to an empty log. Tells whether
    /// it won or lost the game. The turn and `within` are left to the caller. A move that the
    /// observer abandons is taken back.
    #[inline(always)]
    pub fn play<O: Observer>(
        self,
        state: &mut impl MazeState,
        log: &mut ChangeLog,
        Slide { player, direction }: Slide,
        observer: &mut O,
    ) -> Result<Option<Ending>, O::Error> {
        let Self { rulebook, win, .. } = self;
        let (reactions_run, work, interruption) = (0, 0, None);
        let mut play =
            MoveInPlay { rulebook, win, state, log, observer, reactions_run, work, interruption };
        let mut flow = if self.is_together {
            play.slide_all(play.list(Who::Players), direction, Gait::Slide)
        } else {
            play.slide(PieceId::of(player), direction, Gait::Slide)
        };
        if self.has_aftermath && flow.is_ok() {
            flow = play.finish_move(direction);
        }
        match (flow, play.interruption) {
            (Ok(()), _) => Ok(win.winner(rulebook, state, player).map(Ending::Won)),
            (Err(loss), None) => Ok(Some(loss)),
            (Err(_), Some(interruption)) => {
                log.undo(state);
                Err(interruption)
            }
        }
    }
}

impl<S: MazeState, O: Observer> MoveInPlay<'_, S, O> {
    /// Slides a piece. A player pushes the crate that stops it.
    #[inline(always)]
    fn slide(&mut self, id: PieceId, mut direction: Direction, gait: Gait) -> MoveResult {
        let Glide { to, halt, .. } = self.glide(id, &mut direction, gait)?;
        match (halt, id.player()) {
            (Halt::Against(Obstacle::Entity(_)), Some(_)) => {
                self.push(id, to.step(direction), direction)
            }
            _ => Ok(()),
        }
    }

    /// [`Self::slide`] for all but a move's usual first slide, which is worth its own inlined copy.
    #[inline(never)]
    fn slide_other(&mut self, id: PieceId, direction: Direction, gait: Gait) -> MoveResult {
        self.spend(8)?;
        self.slide(id, direction, gait)
    }

    #[inline(never)]
    fn push(&mut self, player: PieceId, cell: Cell, direction: Direction) -> MoveResult {
        // A reaction to the bump may have removed the piece, or changed it.
        let Some(id) = self.state.occupant(cell) else { return Ok(()) };
        let kind = self.state.pieces().get(id).1.entity().map(|entity| entity.kind);
        if kind != Some(EntityKind::Creature) {
            self.slide_other(id, direction, Gait::Slide)?;
        }
        if kind == Some(EntityKind::Box) && self.state.occupant(cell).is_none() {
            self.slide_other(player, direction, Gait::Step)?;
        }
        Ok(())
    }

    /// Moves one piece until it halts, and logs that. `direction` follows its turns.
    #[inline(always)]
    fn glide(&mut self, id: PieceId, direction: &mut Direction, gait: Gait) -> MoveResult<Glide> {
        let (from, piece) = self.state.pieces().get(id);
        let (mut to, mark) = (from, self.log.rest.len());
        self.reactions_run = 0;
        let travelled = self.travel(id, piece, &mut to, direction, gait);
        let halt = travelled.unwrap_or(Halt::Reaction);
        if halt == Halt::Endless {
            self.log.undo_from(mark, self.state);
            to = from;
        }
        if halt != Halt::Reaction {
            self.state.place(id, to);
        }
        let glide = Glide { id, piece, from, to, halt };
        self.log.add_glide(mark, glide);
        self.observer.glide(glide);
        match travelled? {
            Halt::Hole => self.fall(id)?,
            Halt::Against(obstacle) if self.rulebook.watches_bumps() => {
                self.bump(id, to.step(*direction), obstacle)?;
            }
            _ => {}
        }
        Ok(glide)
    }

    /// Follows a piece cell by cell. The state is told where it is only when a reaction may look.
    #[inline(always)]
    fn travel(
        &mut self,
        id: PieceId,
        piece: Piece,
        at: &mut Cell,
        direction: &mut Direction,
        gait: Gait,
    ) -> MoveResult<Halt> {
        let mut laps = LapDetector::default();
        loop {
            let stride = |to, is_jump| Stride { piece, to, direction: *direction, is_jump };
            for _ in 0..if gait == Gait::Slide { self.state.ice_ahead(*at, *direction) } else { 0 }
            {
                *at = at.step(*direction);
                self.observer.stride(stride(*at, false));
            }
            let terrain = self.state.terrain();
            let next = match terrain.neighbour(*at, *direction) {
                Ok(next) => next,
                Err(obstacle) => return Ok(Halt::Against(obstacle)),
            };
            let tile = terrain.code(next);
            let (mut answer, is_eventful) = terrain.entry(tile, *direction);
            if answer == Answer::Barrier {
                return Ok(Halt::Against(Obstacle::Barrier));
            }
            if let Some(other) = self.state.occupant(next).filter(|&other| other != id) {
                return Ok(Halt::Against(match self.state.pieces().get(other).1 {
                    Piece::Player(player) => Obstacle::Player(player),
                    Piece::Entity(entity) => Obstacle::Entity(entity),
                }));
            }
            let (left, mut has_jumped) = (std::mem::replace(at, next), false);
            self.observer.stride(stride(next, false));
            if is_eventful {
                match self.enter(id, left, next, tile)? {
                    Entered::Halt(halt) => return Ok(halt),
                    Entered::Answer(replacement) => answer = replacement,
                    Entered::Jump(twin) => {
                        (*at, has_jumped) = (twin, true);
                        self.observer.stride(stride(twin, true));
                    }
                    Entered::Nothing => {}
                }
            }
            match answer {
                Answer::Stop => return Ok(Halt::Tile),
                Answer::Hole => return Ok(Halt::Hole),
                _ if gait == Gait::Step => return Ok(Halt::Step),
                Answer::Turn(to) => *direction = to,
                // Only a turn or a jump can bring it round again.
                _ if !has_jumped => continue,
                _ => {}
            }
            if laps.has_seen(*at, *direction, || self.stamp()) {
                return Ok(Halt::Endless);
            }
            self.spend(2)?;
        }
    }

    /// A piece has come into a cell that has a gem, a goal or a portal, or that reactions watch.
    #[inline]
    fn enter(
        &mut self,
        id: PieceId,
        left: Cell,
        cell: Cell,
        tile: TileCode,
    ) -> MoveResult<Entered> {
        if tile == TileCode::GEM && id.player().is_some() {
            self.change_tile(cell, TileCode::FLOOR);
        }
        if self.rulebook.has_reactions() {
            let replacement = self.leave_and_enter(id, left, cell, tile)?;
            if self.reactions_run > MOST_REACTIONS || self.log.rest.len() > MOST_CHANGES {
                return Ok(Entered::Halt(Halt::Endless));
            } else if self.state.pieces().get(id).0 == Pieces::NOWHERE {
                return Ok(Entered::Halt(Halt::Reaction));
            } else if let Some(answer) = replacement {
                return Ok(Entered::Answer(answer));
            }
        }
        let (state, terrain) = (&*self.state, self.state.terrain());
        let is_home = || !terrain.has_gems() && self.win.goal_is_for(state.pieces().get(id).1);
        let is_free = |&twin: &Cell| state.occupant(twin).is_none_or(|other| other == id);
        Ok(match tile {
            TileCode::GOAL if is_home() => Entered::Halt(Halt::Goal),
            TileCode::PORTAL => {
                terrain.twin(cell).filter(is_free).map_or(Entered::Nothing, Entered::Jump)
            }
            _ => Entered::Nothing,
        })
    }

    /// Counts steps of work. Whatever a move can do without limit calls this: a turn, a further slide
    /// or a reaction.
    #[inline]
    fn spend(&mut self, steps: usize) -> MoveResult {
        self.work += steps;
        if self.work < STEPS_A_REPORT { Ok(()) } else { self.report() }
    }

    #[cold]
    fn report(&mut self) -> MoveResult {
        self.interruption = self.observer.charge(std::mem::take(&mut self.work)).err();
        if self.interruption.is_some() { Err(Ending::Lost) } else { Ok(()) }
    }

    /// Differs whenever the state does, within one slide.
    fn stamp(&self) -> u64 {
        if self.rulebook.has_reactions() {
            self.state.fingerprint()
        } else {
            self.log.rest.len() as u64
        }
    }

    fn change_tile(&mut self, cell: Cell, to: TileCode) {
        self.log.rest.push(Change::Tile { cell, from: self.state.terrain().code(cell), to });
        self.state.set_tile(cell, to);
    }

    #[cold]
    fn fall(&mut self, id: PieceId) -> MoveResult {
        let (cell, piece) = self.state.pieces().get(id);
        self.log.rest.push(Change::Fell { id, cell, piece });
        if let Piece::Player(player) = piece {
            return Err(Ending::Fell(player));
        }
        self.state.place(id, Pieces::NOWHERE);
        Ok(())
    }

    /// Runs `on move`. Then each piece that stands on a hole falls, the players last.
    #[inline(never)]
    fn finish_move(&mut self, direction: Direction) -> MoveResult {
        self.after_slides(direction)?;
        let terrain = self.state.terrain();
        let on_holes = self.state.pieces().iter().filter(|&(_, cell, _)| terrain.is_pit(cell));
        let mut falling: Vec<PieceId> = on_holes.map(|(id, ..)| id).collect();
        falling.sort_by_key(|id| id.player());
        falling.into_iter().try_for_each(|id| self.fall(id))
    }
}

/// What came of entering a cell, beyond its tile's answer.
enum Entered {
    Nothing,
    Halt(Halt),
    /// A reaction replaced the answer.
    Answer(Answer),
    Jump(Cell),
}

/// Brent's cycle detection: it remembers one point of the path, and replaces it after ever longer
/// waits. A lap is complete when the piece is back there and the state is as it was.
#[derive(Default)]
struct LapDetector {
    landmark: Option<(Cell, Direction)>,
    stamp: u64,
    seen: u64,
}

impl LapDetector {
    #[inline]
    fn has_seen(&mut self, cell: Cell, direction: Direction, stamp: impl Fn() -> u64) -> bool {
        let is_lap = self.landmark == Some((cell, direction)) && self.stamp == stamp();
        self.seen += 1;
        if self.seen.is_power_of_two() {
            (self.landmark, self.stamp) = (Some((cell, direction)), stamp());
        }
        is_lap
    }
}
