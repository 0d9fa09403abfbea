//! A move as a step of the game: the turn, the verdict, its record, and taking it back.

use std::convert::Infallible;
use std::sync::Arc;

use super::{
    Change, ChangeLog, Charge, Ending, Engine, Glide, Halt, Maze, MazeState, Mode, Observer,
    Player, Rulebook, Rules, Slide, Stride,
};
use crate::rules::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SlideOutcome {
    Moved,
    Blocked,
    Won,
    Lost,
    /// The game had ended before.
    Over,
}

impl SlideOutcome {
    pub const fn name(self) -> &'static str {
        ["moved", "blocked", "won", "lost", "over"][self as usize]
    }
}

/// A move that was tried, with all that it takes to explain it and to take it back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SlideRecord {
    /// In `mode together` it names the lowest player.
    pub slide: Slide,
    pub outcome: SlideOutcome,
    turn_before: Player,
    /// `None` if the game was over.
    first: Option<Glide>,
    /// One thin pointer, and none for a plain slide, so that a long game stays small.
    rest: Option<Arc<Vec<Change>>>,
}

impl SlideRecord {
    /// All that happened, in order. There is nothing if the game was over.
    pub fn changes(&self) -> impl Iterator<Item = Change> {
        let rest = self.rest.as_deref().into_iter().flatten().copied();
        self.first.map(Change::Slid).into_iter().chain(rest)
    }

    /// The slides among those changes.
    pub fn glides(&self) -> impl Iterator<Item = Glide> {
        self.changes()
            .filter_map(|it| if let Change::Slid(glide) = it { Some(glide) } else { None })
    }

    /// The first slide of the move's player.
    pub fn glide(&self) -> Option<Glide> {
        self.glides().find(|glide| glide.id.player() == Some(self.slide.player))
    }
}

/// One slide of one piece, with the cells that it entered. An endless slide entered none.
#[derive(Clone, Debug)]
pub struct Track {
    pub glide: Glide,
    pub strides: Vec<Stride>,
}

#[derive(Default)]
struct Tracker {
    tracks: Vec<Track>,
    strides: Vec<Stride>,
}

impl Observer for Tracker {
    type Error = Infallible;

    fn stride(&mut self, stride: Stride) {
        self.strides.push(stride);
    }

    fn glide(&mut self, glide: Glide) {
        let strides =
            Some(std::mem::take(&mut self.strides)).filter(|_| glide.halt != Halt::Endless);
        self.tracks.push(Track { glide, strides: strides.unwrap_or_default() });
    }
}

impl Rules {
    /// The engine that plays by these rules on any state.
    #[inline(always)]
    pub fn engine(self, rulebook: &Rulebook) -> Engine<'_> {
        let is_together = self.mode == Mode::Together;
        Engine { rulebook, win: self.win, is_together, has_aftermath: true }
    }
}

impl Maze {
    /// Plays one move, whoever's turn it is. `None` if that player is absent or may not move.
    pub fn slide(&mut self, slide: Slide) -> Option<SlideRecord> {
        let mut free: Charge<'_> = &mut |_| Ok(());
        self.slide_observed(slide, &mut free).ok()?
    }

    /// The same, unless the observer abandons the move. The maze is then unchanged.
    // Inlined, like all that it calls: copying its result from frame to frame costs as much as a move.
    #[inline(always)]
    pub fn slide_observed<O: Observer>(
        &mut self,
        mut slide: Slide,
        observer: &mut O,
    ) -> Result<Option<SlideRecord>, O::Error> {
        if !self.may_move(slide.player) {
            return Ok(None);
        }
        if self.rules.mode == Mode::Together {
            slide.player = self.turn;
        }
        let (turn_before, mut log) = (self.turn, ChangeLog::default());
        let outcome =
            if self.is_over() { SlideOutcome::Over } else { self.play(slide, &mut log, observer)? };
        let rest = (!log.rest.is_empty()).then(|| Arc::new(log.rest));
        Ok(Some(SlideRecord { slide, outcome, turn_before, first: log.first, rest }))
    }

    #[inline(always)]
    fn play<O: Observer>(
        &mut self,
        slide: Slide,
        log: &mut ChangeLog,
        observer: &mut O,
    ) -> Result<SlideOutcome, O::Error> {
        // With only players and no reactions, no change can cancel another and no hole can open.
        let is_simple = self.state.pieces.entities().is_empty() && !self.rulebook.has_reactions();
        let before = (!is_simple).then(|| self.state.fingerprint());
        let engine = Engine { has_aftermath: !is_simple, ..self.rules.engine(&self.rulebook) };
        let ending = engine.play(&mut self.state, log, slide, observer)?;
        self.rules.within = self.rules.within.map(|left| left - 1);
        self.turn = self.turn_after(slide.player);
        self.ending = ending.or((self.rules.within == Some(0)).then_some(Ending::OutOfMoves));
        Ok(match self.ending {
            Some(Ending::Won(_)) => SlideOutcome::Won,
            Some(_) => SlideOutcome::Lost,
            None if log.is_idle() || before.is_some_and(|it| it == self.state.fingerprint()) => {
                SlideOutcome::Blocked
            }
            None => SlideOutcome::Moved,
        })
    }

    /// Whose turn it is once a player has moved.
    #[inline]
    pub fn turn_after(&self, mover: Player) -> Player {
        match self.rules.mode {
            Mode::Turns => self.player_after(mover),
            Mode::Team | Mode::Alone => mover,
            Mode::Together => self.turn,
        }
    }

    /// Makes this copy of `start` the maze after so many moves, which led to `state` with no loss.
    /// The last was by `mover`, and no tile has changed outside `cells`.
    pub fn follow(
        &mut self,
        start: &Self,
        (moves, mover): (u32, Player),
        state: &impl MazeState,
        cells: impl Iterator<Item = Cell>,
    ) {
        self.state.pieces.clone_from(state.pieces());
        for cell in cells {
            if self.terrain().code(cell) != state.terrain().code(cell) {
                self.state.set_tile(cell, state.terrain().code(cell));
            }
        }
        self.rules.within = start.rules.within.map(|left| left - moves);
        self.turn = if start.may_move(mover) { start.turn_after(mover) } else { start.turn };
        self.ending = self.judge(mover);
    }

    /// Reverses the latest move.
    #[inline]
    pub fn take_back(&mut self, record: &SlideRecord) {
        if let Some(first) = record.first {
            if let Some(rest) = &record.rest {
                rest.iter().rev().for_each(|change| change.undo(&mut self.state));
            }
            self.state.place(first.id, first.from);
            self.turn = record.turn_before;
            self.rules.within = self.rules.within.map(|left| left + 1);
            self.ending = None;
        }
    }

    /// The slides that a move would make from here, in the order of [`SlideRecord::glides`].
    pub fn tracks(&self, slide: Slide) -> Vec<Track> {
        let mut tracker = Tracker::default();
        let Ok(_) = self.clone().slide_observed(slide, &mut tracker);
        tracker.tracks
    }

    /// Puts a piece where one of those slides ends, and changes nothing else. It is for animation.
    pub fn preview(&mut self, glide: &Glide) {
        self.state.place(glide.id, glide.to);
    }

    /// The strides of all those slides, one after the other.
    pub fn path(&self, slide: Slide) -> Vec<Stride> {
        self.tracks(slide).into_iter().flat_map(|track| track.strides).collect()
    }

    /// The strides that the latest move made.
    pub fn path_taken(&self, record: &SlideRecord) -> Vec<Stride> {
        let mut before = self.clone();
        before.take_back(record);
        before.path(record.slide)
    }
}
