//! The state space of a maze: its positions, numbered in a hash index, and the moves between them.

use std::ops::Range;

use super::codec::{Codec, KeyLayout};
use super::dense::DenseState;
use super::floor::Floor;
use super::potential::Potential;
use crate::meter::{Meter, Stopped};
use crate::rules::{
    ChangeLog, Direction, Ending, Engine, Maze, MazeState, Mode, Observer, Piece, PieceId, Player,
    Slide, Stride,
};
use crate::solve::maze::graph::{GameGraph, Outcome};
use crate::solve::maze::index::{HashIndex, Id, mix};
use crate::solve::maze::objective::Objective;

/// Which boards count as one position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Merge {
    /// Those that differ only in the moves left, and in which helper of a team is which.
    AlikeHelpers,
    /// Those that differ only in the moves left.
    SameArrangement,
    /// Only equal boards, since a script's condition can see the moves left.
    EqualBoards,
}

/// A key holds the turn and the clock as one number, so the clock counts in steps above any turn.
const TICK: usize = 16;
const CLOCK_RANGE: usize = TICK << 24;

/// The positions of an unfinished maze, numbered as they are met from 0, which is the start. One of
/// them at a time is loaded, to play moves on.
pub(crate) struct Space<'a> {
    pub maze: &'a Maze,
    pub objective: Objective,
    /// In rising order.
    pub movers: Vec<Player>,
    pub potential: Potential,
    /// The position that is loaded.
    pub state: DenseState,
    /// Which of the movers is to move there. Always 0 when anyone may.
    pub turn: usize,
    pub takes_turns: bool,
    /// Each move adds `tick` to the `clock`. That is 0, unless the moves left are part of a position.
    clock: usize,
    tick: usize,
    engine: Engine<'a>,
    /// With this, the moves of a position are macro moves.
    pub floor: Option<Floor>,
    /// What the move that is being tried has changed.
    log: ChangeLog,
    codec: Codec,
    /// The positions' keys, one after the other.
    keys: Vec<u64>,
    index: HashIndex,
    /// The keys that are about to be looked up, one after the other.
    batch: Vec<u64>,
}

/// A move that has been played, and must be taken back.
pub(crate) struct Tried {
    pub slide: Slide,
    /// How many plain steps came before the slide, in a macro move.
    steps: u32,
    pub outcome: Outcome<()>,
    turn_before: usize,
}

/// A move from the position that was expanded, and where it leads.
pub(crate) struct Successor {
    pub mover: Player,
    pub moves: u32,
    pub outcome: Outcome<()>,
    /// Where its key starts in the batch.
    start: usize,
    hash: u64,
}

/// Counts a move's strides, and lets the meter end a move that is very long.
struct MoveWork<'a, 'm> {
    strides: usize,
    meter: &'a mut Meter<'m>,
}

impl Observer for MoveWork<'_, '_> {
    type Error = Stopped;

    #[inline(always)]
    fn stride(&mut self, _: Stride) {
        self.strides += 1;
    }

    fn charge(&mut self, steps: usize) -> Result<(), Stopped> {
        self.meter.tick(steps)
    }
}

impl<'a> Space<'a> {
    pub(crate) fn new(
        maze: &'a Maze,
        objective: Objective,
        merge: Merge,
        meter: &mut Meter,
    ) -> Result<Self, Stopped> {
        let movers: Vec<Player> = objective.movers(maze).collect();
        let takes_turns = objective.mode == Mode::Turns && movers.len() > 1;
        let turn =
            movers.iter().position(|&mover| takes_turns && mover == maze.turn()).unwrap_or(0);
        // With several goals, who wins may turn on the players' numbers.
        let numbers_matter = objective.winner.is_some() && maze.goals().len() > 1;
        let merges = merge == Merge::AlikeHelpers && !takes_turns && !numbers_matter;
        let is_named = |&player: &Player| {
            [objective.winner, maze.rules().win.player()].contains(&Some(player))
                || maze.rulebook().mentions(Piece::Player(player))
        };
        let potential = Potential::new(maze, objective);
        let is_alike = |player: &Player| {
            let is_peer = objective.mode == Mode::Together || movers.contains(player);
            merges && is_peer && !is_named(player)
        };
        let (alike, distinct) = potential.mobile.iter().partition(|player| is_alike(player));
        let is_timed = merge == Merge::EqualBoards && maze.rules().within.is_some();
        let turns = if takes_turns { movers.len() } else { 1 };
        let (tick, turns) = if is_timed { (TICK, CLOCK_RANGE) } else { (0, turns) };
        let mut layout = KeyLayout::default();
        let state = DenseState::new(maze, &potential, &mut layout, meter)?;
        let codec = Codec::new(maze, &potential, [distinct, alike], turns, layout);
        let engine = Engine {
            is_together: objective.mode == Mode::Together,
            has_aftermath: potential.may_stand_on_pits || !maze.rulebook().on_move().is_empty(),
            ..maze.rules().engine(maze.rulebook())
        };
        let mut space = Self {
            maze,
            objective,
            movers,
            potential,
            state,
            turn,
            takes_turns,
            clock: 0,
            tick,
            engine,
            floor: None,
            log: ChangeLog::default(),
            batch: Vec::new(),
            codec,
            keys: Vec::new(),
            index: HashIndex::default(),
        };
        space.add(meter)?;
        Ok(space)
    }

    /// Leaves out the positions between plain steps, if the rules allow that. One of the shortest
    /// solutions is still found, but no longer all of them.
    pub(crate) fn with_macro_moves(self) -> Self {
        Self { floor: Floor::of(self.maze, &self.potential), ..self }
    }

    pub(crate) fn len(&self) -> Id {
        self.index.len()
    }

    /// Makes a position the one that moves are played on.
    #[inline]
    pub(crate) fn load(&mut self, id: Id) {
        let key = key_of(&self.keys, self.codec.words, id);
        self.codec.unpack(key, &mut self.state);
        let time = self.codec.turn(key);
        (self.turn, self.clock) = (time % TICK, time / TICK * TICK);
    }

    /// The moves of the position that is loaded, as numbers for [`Self::play`].
    #[inline]
    fn moves(&mut self, meter: &mut Meter) -> Result<Range<usize>, Stopped> {
        let Some(floor) = &mut self.floor else { return Ok(self.slides()) };
        meter.tick(floor.flood(&self.state))?;
        Ok(0..floor.departures.len())
    }

    /// The same where there are no macro moves. The numbers rise in the order of [`Slide`].
    #[inline]
    pub(crate) fn slides(&self) -> Range<usize> {
        4 * self.turn..4 * if self.takes_turns { self.turn + 1 } else { self.movers.len() }
    }

    #[inline]
    pub(crate) fn slide(&self, chosen: usize) -> Slide {
        Slide { player: self.movers[chosen / 4], direction: Direction::ALL[chosen % 4] }
    }

    /// Plays a move. `None` if that changes nothing, not even the turn.
    #[inline(always)]
    pub(crate) fn play(
        &mut self,
        chosen: usize,
        meter: &mut Meter,
    ) -> Result<Option<Tried>, Stopped> {
        let (slide, steps) = match self.floor.as_ref().map(|floor| floor.departures[chosen]) {
            None => (self.slide(chosen), 0),
            Some(departure) => {
                self.state.place(PieceId::of(self.movers[0]), departure.cell);
                (self.slide(departure.direction as usize), departure.steps.into())
            }
        };
        let mut work = MoveWork { strides: 0, meter };
        let ending = self.engine.play(&mut self.state, &mut self.log, slide, &mut work)?;
        work.meter.tick(1 + work.strides / 2 + self.log.len())?;
        let outcome = match ending {
            None if !self.takes_turns && self.tick == 0 && self.log.is_idle() => {
                self.log.clear();
                return Ok(None);
            }
            None => Outcome::Position(()),
            Some(Ending::Won(winner)) => Outcome::Won(winner),
            Some(Ending::Fell(loser)) => Outcome::Lost(loser),
            Some(_) => Outcome::Lost(slide.player),
        };
        let turn_before = self.turn;
        self.clock += self.tick;
        if self.takes_turns {
            self.turn = if self.turn + 1 == self.movers.len() { 0 } else { self.turn + 1 };
        }
        Ok(Some(Tried { slide, steps, outcome, turn_before }))
    }

    #[inline(always)]
    pub(crate) fn take_back(&mut self, tried: &Tried) {
        self.log.undo(&mut self.state);
        self.turn = tried.turn_before;
        self.clock -= self.tick;
    }

    /// Where a move leads. `None` if it changes nothing.
    pub(crate) fn outcome(
        &mut self,
        chosen: usize,
        meter: &mut Meter,
    ) -> Result<Option<Outcome<Id>>, Stopped> {
        let Some(tried) = self.play(chosen, meter)? else { return Ok(None) };
        let outcome = match tried.outcome {
            Outcome::Position(()) => Outcome::Position(self.add(meter)?),
            Outcome::Won(winner) => Outcome::Won(winner),
            Outcome::Lost(loser) => Outcome::Lost(loser),
        };
        self.take_back(&tried);
        Ok(Some(outcome))
    }

    /// Lists the moves of a position that change something and do not lose.
    ///
    /// A large search spends most of its time waiting for its index. So the entries of all the
    /// successors are fetched together, before [`Self::id_of`] needs any of them.
    #[inline(always)]
    pub(crate) fn expand(
        &mut self,
        id: Id,
        successors: &mut Vec<Successor>,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        self.load(id);
        self.batch.clear();
        for chosen in self.moves(meter)? {
            let Some(tried) = self.play(chosen, meter)? else { continue };
            if !matches!(tried.outcome, Outcome::Lost(_)) {
                let (mover, moves, outcome) = (tried.slide.player, tried.steps + 1, tried.outcome);
                let (start, hash) = (self.batch.len(), self.pack());
                successors.push(Successor { mover, moves, outcome, start, hash });
            }
            self.take_back(&tried);
        }
        self.index.prefetch(successors.iter().map(|it| it.hash));
        let likely = successors.iter().filter_map(|it| self.index.find(it.hash, |_| true));
        std::hint::black_box(
            likely.fold(0, |all, id| all ^ self.keys[id as usize * self.codec.words]),
        );
        Ok(())
    }

    /// The number of the position that a successor leads to, which may be a new one.
    #[inline(always)]
    pub(crate) fn id_of(&mut self, next: &Successor, meter: &mut Meter) -> Result<Id, Stopped> {
        self.intern(next.start, next.hash, meter)
    }

    /// The number of the position that is loaded, which may be a new one.
    #[inline]
    pub(crate) fn add(&mut self, meter: &mut Meter) -> Result<Id, Stopped> {
        self.batch.clear();
        let hash = self.pack();
        self.intern(0, hash, meter)
    }

    /// Adds the loaded position's key to the batch, and gives its hash.
    #[inline(always)]
    fn pack(&mut self) -> u64 {
        let start = self.batch.len();
        self.codec.pack(&self.state, self.turn + self.clock, &mut self.batch);
        hash(&self.batch[start..])
    }

    #[inline(always)]
    fn intern(&mut self, start: usize, key_hash: u64, meter: &mut Meter) -> Result<Id, Stopped> {
        let (len, words) = (self.len(), self.codec.words);
        meter.tick(8 + words)?;
        let (key, known) = (&self.batch[start..][..words], |id| key_of(&self.keys, words, id));
        let is_it = |id| known(id).iter().zip(key).all(|(a, b)| a == b);
        let id = self.index.find_or_add(key_hash, is_it, |id| hash(known(id)), meter)?;
        if id == len {
            key.iter().try_for_each(|&word| meter.push(&mut self.keys, word))?;
        }
        Ok(id)
    }

    /// The moves from the start through these positions, of which the last may end the game.
    /// Helpers may have been swapped in each of them, so the moves are found anew.
    pub(crate) fn retrace(
        &mut self,
        positions: impl Iterator<Item = Id>,
        last: Outcome<()>,
        meter: &mut Meter,
    ) -> Result<Vec<Slide>, Stopped> {
        self.load(0);
        for (id, cell, _) in self.maze.pieces().iter().filter(|(id, ..)| id.player().is_some()) {
            self.state.place(id, cell);
        }
        let (mut way, mut positions) = (Vec::new(), positions.peekable());
        while let Some(next) = positions.next() {
            let is_end = positions.peek().is_none() && last != Outcome::Position(());
            for chosen in self.moves(meter)? {
                let Some(tried) = self.play(chosen, meter)? else { continue };
                let fits = match tried.outcome {
                    Outcome::Position(()) => !is_end,
                    Outcome::Won(winner) => {
                        is_end && (Outcome::Won(winner) == last || self.objective.accepts(winner))
                    }
                    Outcome::Lost(_) => false,
                };
                if fits && self.add(meter)? == next {
                    if let Some(floor) = &self.floor {
                        let steps = floor.way_to(floor.departures[chosen].cell).into_iter();
                        way.extend(steps.map(|direction| Slide { direction, ..tried.slide }));
                    }
                    meter.push(&mut way, tried.slide)?;
                    self.log.clear();
                    break;
                }
                self.take_back(&tried);
            }
        }
        Ok(way)
    }
}

impl GameGraph for Space<'_> {
    fn mover(&self, id: Id) -> Player {
        self.movers[self.codec.turn(key_of(&self.keys, self.codec.words, id))]
    }

    fn outcomes(&mut self, id: Id, meter: &mut Meter) -> Result<[Outcome<Id>; 4], Stopped> {
        self.load(id);
        let mut outcomes = [Outcome::Position(id); 4];
        for (outcome, chosen) in outcomes.iter_mut().zip(self.slides()) {
            *outcome = self.outcome(chosen, meter)?.unwrap_or(Outcome::Position(id));
        }
        Ok(outcomes)
    }

    /// A position that was met earlier is nearer to what is already explored.
    fn rank(&self, _: Id, to: Id) -> u32 {
        to
    }
}

#[inline]
fn key_of(keys: &[u64], words: usize, id: Id) -> &[u64] {
    &keys[id as usize * words..][..words]
}

#[inline]
fn hash(key: &[u64]) -> u64 {
    key.iter().fold(0, |hash, word| mix(hash.rotate_left(26) ^ word))
}
