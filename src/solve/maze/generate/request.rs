//! What the generator is asked for.

use std::iter::repeat_n;
use std::ops::RangeInclusive;

use crate::rules::{Maze, Mode, Piece, Player, Rules, Tile, Win};
use crate::solve::Random;

/// The least length of the solution, unless `slides` is given.
const USUAL_SLIDES: usize = 8;

/// The maze that is wanted: 3 to 4096 cells a side, 1 to 9 players, and at least one slide.
#[derive(Clone, Debug)]
pub(crate) struct MazeRequest {
    /// The maze to add to, whose size, players, `mode` and `win` the request then has. Without it,
    /// the generator starts from an empty maze with a border.
    pub base: Option<Maze>,
    pub rows: usize,
    pub cols: usize,
    pub players: usize,
    /// The length of a shortest solution. The range is not empty.
    pub slides: Option<RangeInclusive<usize>>,
    pub mode: Mode,
    /// A player that it names is among the players, and gems or crates that it needs among the tiles.
    pub win: Win,
    /// Whether a player may have traps.
    pub traps: bool,
    pub unique: bool,
    /// Without any one of the others, the winner must need more slides of its own.
    pub teamwork: bool,
    /// Every inner barrier must affect the length or the number of the shortest solutions.
    pub tidy: bool,
    /// The tiles and pieces to add: each kind once, and within a maze's limits.
    /// All portals come as one kind, in an even number.
    pub tiles: Vec<(Tile, usize)>,
    pub walls: usize,
}

impl Default for MazeRequest {
    fn default() -> Self {
        Self {
            base: None,
            rows: 17,
            cols: 14,
            players: 1,
            slides: None,
            mode: Mode::Turns,
            win: Win::Any,
            traps: true,
            unique: false,
            teamwork: false,
            tidy: false,
            tiles: Vec::new(),
            walls: 0,
        }
    }
}

impl MazeRequest {
    pub(crate) fn count_of(&self, kind: Tile) -> usize {
        self.tiles.iter().find(|&&(tile, _)| tile == kind).map_or(0, |&(_, count)| count)
    }

    pub(super) fn rules(&self) -> Rules {
        Rules {
            mode: self.mode,
            win: self.win,
            within: self.base.as_ref().and_then(|base| base.rules().within),
        }
    }

    /// Whether it asks for a course maze, with or without thin walls.
    pub(super) fn is_plain(&self) -> bool {
        self.win == Win::Any
            && self.mode != Mode::Together
            && self.tiles.is_empty()
            && self.base.is_none()
    }

    /// How many players the generator places.
    pub(super) fn new_players(&self) -> usize {
        if self.base.is_some() { 0 } else { self.players }
    }

    /// All that the generator places, except barriers: the players in order, the goals, and the tiles.
    pub(super) fn things(&self) -> impl Iterator<Item = Tile> {
        let used = Vec::from_iter(self.base.iter().flat_map(Maze::kinds));
        let portals = (0..=u8::MAX).map(Tile::Portal).filter(move |portal| !used.contains(portal));
        let portals = portals.flat_map(|portal| [portal; 2]).take(self.count_of(Tile::Portal(0)));
        let others = self.tiles.iter().filter(|&&(kind, _)| kind != Tile::Portal(0));
        let players = Player::all().take(self.new_players()).map(Tile::Player);
        players
            .chain(repeat_n(Tile::Goal, self.missing_goals()))
            .chain(others.flat_map(|&(kind, count)| repeat_n(kind, count)))
            .chain(portals)
    }

    pub(super) fn thing_count(&self) -> usize {
        let start = self.new_players() + self.missing_goals();
        self.tiles.iter().fold(start, |sum, &(_, count)| sum.saturating_add(count))
    }

    /// How many crates and boxes the maze will have.
    pub(crate) fn crates(&self) -> usize {
        let added = self.tiles.iter().filter(|it| it.0.piece().is_some_and(Piece::is_crate));
        added.map(|it| it.1).chain(self.base.iter().map(|base| base.crates().len())).sum()
    }

    /// The goals that the win needs, if neither the base nor `tiles` brings them.
    fn missing_goals(&self) -> usize {
        let needed = match self.win {
            _ if self.count_of(Tile::Goal) > 0 => 0,
            Win::Any | Win::Player(_) => 1,
            Win::All => self.players,
            Win::Crates => self.crates(),
            Win::Gems | Win::Condition => 0,
        };
        needed.saturating_sub(self.base.as_ref().map_or(0, |base| base.goals().len()))
    }

    /// The lengths that will do. In turns the length decides who wins, so by default there is one
    /// length for each player.
    pub(super) fn lengths(&self) -> RangeInclusive<usize> {
        let round = if self.mode == Mode::Turns { self.players } else { 1 };
        // The pieces of a base may stand too far apart for the usual length.
        let spread = if self.base.is_some() { self.rows * self.cols } else { round - 1 };
        let most = self.rules().within.map_or(usize::MAX, |left| left.max(1) as usize);
        self.slides.clone().unwrap_or(USUAL_SLIDES.min(most)..=(USUAL_SLIDES + spread).min(most))
    }

    /// The lengths to aim for, so that each player who may win is as likely to.
    pub(super) fn fair_lengths(&self, random: &mut Random) -> RangeInclusive<usize> {
        if self.mode != Mode::Turns || self.players == 1 {
            return self.lengths();
        }
        let may_win = |length: &usize| {
            self.win.player().is_none_or(|hero| (length - 1) % self.players == hero.index())
        };
        let round: Vec<usize> = self.lengths().take(self.players).filter(may_win).collect();
        random.pick(&round).map_or_else(|| self.lengths(), |&length| length..=length)
    }
}
