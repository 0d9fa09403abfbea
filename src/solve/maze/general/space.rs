use std::ops::Range;

use super::codec::Codec;
use super::spread::Spread;
use crate::meter::{Meter, Stopped};
use crate::rules::{Direction, Maze, Mode, Motion, Player, Slide};
use crate::solve::maze::graph::{GameGraph, Outcome};
use crate::solve::maze::index::{HashIndex, Id, mix};
use crate::solve::maze::objective::Objective;

/// Whether positions count as one that differ only in which helper of a team is which.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Helpers {
    Alike,
    Distinct,
}

/// The positions of an unfinished maze, numbered as they are met from 0, which is the start. One of
/// them at a time is spread out, to play moves on.
pub(crate) struct Space<'a> {
    pub maze: &'a Maze,
    pub objective: Objective,
    /// In rising order.
    pub movers: Vec<Player>,
    pub spread: Spread,
    /// Which of the movers is to move there. Always 0 when anyone may.
    pub turn: usize,
    pub takes_turns: bool,
    codec: Codec,
    /// The positions' keys, one after the other.
    keys: Vec<u64>,
    index: HashIndex,
    /// Scratch space for a key.
    key: Vec<u64>,
}

/// A move that has been played, and must be taken back.
pub(crate) struct Tried {
    pub slide: Slide,
    pub outcome: Outcome<()>,
    motion: Motion,
    turn_before: usize,
}

impl<'a> Space<'a> {
    pub(crate) fn new(
        maze: &'a Maze,
        objective: Objective,
        helpers: Helpers,
        meter: &mut Meter,
    ) -> Result<Self, Stopped> {
        let movers: Vec<Player> = objective.movers(maze).collect();
        let takes_turns = objective.mode == Mode::Turns && movers.len() > 1;
        let turn =
            movers.iter().position(|&mover| takes_turns && mover == maze.turn()).unwrap_or(0);
        // With several goals, who wins may turn on the players' numbers.
        let numbers_matter = objective.winner.is_some() && maze.goals().len() > 1;
        let merges = helpers == Helpers::Alike && !takes_turns && !numbers_matter;
        let is_named = |&player: &Player| {
            [objective.winner, maze.rules().win.player()].contains(&Some(player))
        };
        let (alike, distinct): (Vec<_>, Vec<_>) =
            movers.iter().partition(|player| merges && !is_named(player));
        let codec = Codec::new(maze, &distinct, &alike);
        let (spread, key) = (Spread::new(maze, meter)?, vec![0; codec.words]);
        let (keys, index) = Default::default();
        let mut space =
            Self { maze, objective, movers, spread, turn, takes_turns, codec, keys, index, key };
        space.add(meter)?;
        Ok(space)
    }

    pub(crate) fn len(&self) -> Id {
        self.index.len()
    }

    /// Whether one player is all that moves.
    pub(crate) fn is_lone(&self) -> bool {
        self.movers.len() == 1 && self.maze.state().crates().is_empty()
    }

    /// Spreads a position out.
    #[inline]
    pub(crate) fn load(&mut self, id: Id) {
        let key = key_of(&self.keys, self.key.len(), id);
        self.codec.unpack(key, &mut self.spread);
        self.turn = self.codec.turn(key);
    }

    /// The moves of the position that is spread out, as numbers that rise in the order of [`Slide`].
    #[inline]
    pub(crate) fn moves(&self) -> Range<usize> {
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
        let (slide, terrain, win) =
            (self.slide(chosen), self.maze.terrain(), self.maze.rules().win);
        let mut strides = 0;
        let motion = win.slide(terrain, &mut self.spread, slide, |_| strides += 1);
        meter.tick(1 + strides / 2)?;
        let Some(motion) = motion.filter(|motion| self.takes_turns || motion.changed_anything())
        else {
            return Ok(None);
        };
        let outcome = if motion.player_fell() {
            Outcome::Lost
        } else {
            win.winner(terrain, &self.spread, slide.player)
                .map_or(Outcome::Position(()), Outcome::Won)
        };
        let turn_before = self.turn;
        if self.takes_turns {
            self.turn = if self.turn + 1 == self.movers.len() { 0 } else { self.turn + 1 };
        }
        Ok(Some(Tried { slide, outcome, motion, turn_before }))
    }

    #[inline(always)]
    pub(crate) fn take_back(&mut self, tried: &Tried) {
        self.spread.take_back(tried.slide.player, &tried.motion);
        self.turn = tried.turn_before;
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
            Outcome::Lost => Outcome::Lost,
        };
        self.take_back(&tried);
        Ok(Some(outcome))
    }

    /// The number of the position that is spread out, which may be a new one.
    #[inline(always)]
    pub(crate) fn add(&mut self, meter: &mut Meter) -> Result<Id, Stopped> {
        meter.tick(8 + self.key.len())?;
        self.codec.pack(&self.spread, self.turn, &mut self.key);
        let (len, known) = (self.len(), |id| key_of(&self.keys, self.key.len(), id));
        let is_it = |id| known(id).iter().zip(&self.key).all(|(a, b)| a == b);
        let id = self.index.find_or_add(hash(&self.key), is_it, |id| hash(known(id)), meter)?;
        if id == len {
            self.key.iter().try_for_each(|&word| meter.push(&mut self.keys, word))?;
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
        self.spread.copy_pieces(self.maze);
        self.turn = self.codec.turn(key_of(&self.keys, self.key.len(), 0));
        let (mut way, mut positions) = (Vec::new(), positions.peekable());
        while let Some(next) = positions.next() {
            let is_end = positions.peek().is_none() && last != Outcome::Position(());
            for chosen in self.moves() {
                let Some(tried) = self.play(chosen, meter)? else { continue };
                let fits = match tried.outcome {
                    Outcome::Position(()) => !is_end,
                    Outcome::Won(winner) => {
                        is_end && (Outcome::Won(winner) == last || self.objective.accepts(winner))
                    }
                    Outcome::Lost => false,
                };
                if fits && self.add(meter)? == next {
                    meter.push(&mut way, tried.slide)?;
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
        self.movers[self.codec.turn(key_of(&self.keys, self.key.len(), id))]
    }

    fn outcomes(&mut self, id: Id, meter: &mut Meter) -> Result<[Outcome<Id>; 4], Stopped> {
        self.load(id);
        let mut outcomes = [Outcome::Lost; 4];
        for (outcome, chosen) in outcomes.iter_mut().zip(self.moves()) {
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
