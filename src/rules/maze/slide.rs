//! A slide as a move of the game: the turn, the verdict, and taking it back.

use super::{Ending, Glide, Halt, Maze, Mode, Motion, Piece, Pieces, Player, Slide, Stride};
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

/// A slide that was tried, with all that it takes to explain it and to take it back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slid {
    pub slide: Slide,
    /// `None` if the game was over.
    pub motion: Option<Motion>,
    pub outcome: SlideOutcome,
    turn_before: Player,
}

impl Slid {
    /// The player's own part in it.
    pub fn glide(&self) -> Option<Glide> {
        self.motion.map(|motion| motion.player)
    }
}

impl Maze {
    /// Plays one slide, whoever's turn it is. `None` if that player is absent or may not move.
    // Inlined, like all that it calls: copying its result from frame to frame costs as much as a move.
    #[inline(always)]
    pub fn slide(&mut self, slide: Slide) -> Option<Slid> {
        let (mover, turn_before) = (slide.player, self.state.turn);
        if !self.may_move(mover) {
            return None;
        }
        if self.is_over() {
            return Some(Slid { slide, motion: None, outcome: SlideOutcome::Over, turn_before });
        }
        let motion = self.rules.win.slide(&self.terrain, &mut self.state, slide, |_| ())?;
        self.count_moves(1, mover);
        self.ending = if motion.player_fell() {
            Some(Ending::Fell(mover))
        } else {
            self.rules.judge(&self.terrain, &self.state, mover)
        };
        let outcome = match self.ending {
            Some(Ending::Won(_)) => SlideOutcome::Won,
            Some(_) => SlideOutcome::Lost,
            None if motion.changed_anything() => SlideOutcome::Moved,
            None => SlideOutcome::Blocked,
        };
        Some(Slid { slide, motion: Some(motion), outcome, turn_before })
    }

    /// Whose turn it is once a player has moved.
    pub fn turn_after(&self, mover: Player) -> Player {
        if self.rules.mode == Mode::Turns { self.player_after(mover) } else { mover }
    }

    /// The maze after so many moves that left these pieces and no player fallen, the last by `mover`.
    pub fn after(
        &self,
        moves: u32,
        mover: Player,
        players: &impl Pieces,
        crates: impl Iterator<Item = Cell>,
        gems: impl Iterator<Item = Cell>,
    ) -> Self {
        let mut maze = self.clone();
        maze.state.rearrange(players, crates, gems);
        maze.count_moves(moves, mover);
        maze.ending = maze.rules.judge(&maze.terrain, &maze.state, mover);
        maze
    }

    /// Uses up some moves, and passes the turn on from the last mover.
    fn count_moves(&mut self, moves: u32, mover: Player) {
        self.rules.within = self.rules.within.map(|left| left - moves);
        if self.may_move(mover) {
            self.state.turn = self.turn_after(mover);
        }
    }

    /// Reverses the latest slide.
    pub fn take_back(&mut self, slid: &Slid) {
        let Some(Motion { player, pushed, gems }) = &slid.motion else { return };
        match pushed {
            Some(pushed) if pushed.halt == Halt::Hole => self.state.return_crate(pushed.from),
            Some(pushed) => self.state.move_crate(pushed.to, Some(pushed.from)),
            None => {}
        }
        self.state.move_player(slid.slide.player, player.from);
        if *gems > 0 {
            self.state.return_gems(*gems);
        }
        self.state.turn = slid.turn_before;
        self.rules.within = self.rules.within.map(|left| left + 1);
        self.ending = None;
    }

    /// The strides that a slide would make from here: the player's, and then a crate's.
    pub fn path(&self, slide: Slide) -> Vec<Stride> {
        let mut path = Vec::new();
        let visit = |stride| path.push(stride);
        let motion = self.rules.win.slide(&self.terrain, &mut self.state.clone(), slide, visit);
        let Some(Motion { player, pushed, .. }) = motion.filter(|_| !self.is_over()) else {
            return Vec::new();
        };
        let glide = |piece| if piece == Piece::Crate { pushed } else { Some(player) };
        path.retain(|stride| glide(stride.piece).is_some_and(|glide| glide.halt != Halt::Endless));
        path
    }

    /// The strides that the latest slide made.
    pub fn path_taken(&self, slid: &Slid) -> Vec<Stride> {
        let mut before = self.clone();
        before.take_back(slid);
        before.path(slid.slide)
    }
}
