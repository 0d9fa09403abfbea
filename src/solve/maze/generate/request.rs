use std::ops::RangeInclusive;

use crate::rules::{Mode, Player, Rules, Tile, Win};
use crate::solve::Random;

/// The length of a solution that was not asked for.
const USUAL_SLIDES: usize = 8;

/// The maze that is wanted: 3 to 4096 cells a side, 1 to 9 players, and at least one slide.
#[derive(Clone, Debug)]
pub(crate) struct Request {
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
    /// Every inner barrier must bear on the length or the number of the shortest solutions.
    pub tidy: bool,
    /// Each kind once, and within a maze's limits. All portals come as one kind, in an even number.
    pub tiles: Vec<(Tile, usize)>,
    pub walls: usize,
}

impl Default for Request {
    fn default() -> Self {
        Self {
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

impl Request {
    pub(crate) fn count_of(&self, kind: Tile) -> usize {
        self.tiles.iter().find(|&&(tile, _)| tile == kind).map_or(0, |&(_, count)| count)
    }

    pub(super) fn rules(&self) -> Rules {
        Rules { mode: self.mode, win: self.win, within: None }
    }

    /// Whether it is won as a course maze is, with no tiles on the way.
    pub(super) fn is_plain(&self) -> bool {
        self.win == Win::Any && self.tiles.is_empty()
    }

    /// How many cells lie inside the walls.
    pub(super) fn inside(&self) -> usize {
        (self.rows - 2) * (self.cols - 2)
    }

    /// All that is to go on the board but barriers: the players in order, the goals, and the tiles.
    pub(super) fn things(&self) -> impl Iterator<Item = Tile> {
        let tiles = self.tiles.iter().flat_map(|&(kind, count)| {
            (0..count).map(
                move |n| if kind == Tile::Portal(0) { Tile::Portal((n / 2) as u8) } else { kind },
            )
        });
        let players = Player::all().take(self.players).map(Tile::Player);
        players.chain(std::iter::repeat_n(Tile::Goal, self.goals())).chain(tiles)
    }

    pub(super) fn thing_count(&self) -> usize {
        self.tiles
            .iter()
            .fold(self.players + self.goals(), |sum, &(_, count)| sum.saturating_add(count))
    }

    fn goals(&self) -> usize {
        match self.win {
            Win::Any | Win::Player(_) => 1,
            Win::All => self.players,
            Win::Crates => self.count_of(Tile::CRATE),
            Win::Gems | Win::Condition => 0,
        }
    }

    /// The lengths that will do. In turns the length decides who wins, so by default there is one
    /// length for each player.
    pub(super) fn lengths(&self) -> RangeInclusive<usize> {
        let round = if self.mode == Mode::Turns { self.players } else { 1 };
        self.slides.clone().unwrap_or(USUAL_SLIDES..=USUAL_SLIDES + round - 1)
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
