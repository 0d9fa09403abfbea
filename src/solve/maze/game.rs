use std::ops::Range;

use super::Mode;
use super::meter::Meter;
use super::position::{ANYWHERE, Position};
use super::rink::Rink;
use crate::rules::{Direction, Maze, Player, Slide};
use crate::solve::Stopped;

/// An unfinished maze under the rules of one mode.
///
/// Its moving players are seated in turn order, from the hero if the mode names one. There is room
/// for `N`, and the seats left over are [`ANYWHERE`] for good.
pub struct Game<const N: usize> {
    pub rink: Rink,
    pub start: Position<N>,
    pub seats: usize,
    /// Whether only seat 0 may win.
    pub has_hero: bool,
    /// Whether anyone may move at any time, so that the hero's helpers are interchangeable.
    pub is_team: bool,
    players: [Player; N],
    lowest_seat: usize,
}

/// What a move leads to.
#[derive(Clone, Copy)]
pub enum After<const N: usize> {
    Position(Position<N>),
    Won,
    /// The wrong player landed on the goal.
    Lost,
}

/// A seat and a direction as one number. The moves of a position rise in the order of [`Slide`].
pub type Move = u8;

impl<const N: usize> Game<N> {
    /// The mode must move at most `N` of the maze's players.
    pub fn new(maze: &Maze, mode: Mode, meter: &mut Meter) -> Result<Self, Stopped> {
        let rink = Rink::new(maze, maze.players().filter(|&player| !mode.moves(player)), meter)?;
        let below_hero = mode.movers(maze).filter(|&player| Some(player) < mode.hero()).count();
        let seats = mode.movers(maze).count();
        let lowest_seat = (seats - below_hero) % seats;
        let is_team = seats > 1 && matches!(mode, Mode::Team(_));
        let mut players = [Player::FIRST; N];
        let mut start = Position { spots: [ANYWHERE; N], turn: 0 };
        for (rank, player) in mode.movers(maze).enumerate() {
            let seat = (lowest_seat + rank) % seats;
            players[seat] = player;
            start.spots[seat] = maze.position(player).map_or(ANYWHERE, |cell| rink.spot(cell));
            if player == maze.turn() && !is_team {
                start.turn = seat as u32;
            }
        }
        let has_hero = mode.hero().is_some();
        Ok(Self { rink, start, seats, has_hero, is_team, players, lowest_seat })
    }

    pub fn may_win(&self, seat: usize) -> bool {
        seat == 0 || !self.has_hero
    }

    /// The seats that may move when `played` moves have been made.
    pub fn movers_after(&self, played: u32) -> Range<usize> {
        let seat = (self.start.turn + played) as usize % self.seats;
        if self.is_team { 0..self.seats } else { seat..seat + 1 }
    }

    /// The seats that can have made the move before a position.
    pub fn last_movers(&self, position: &Position<N>) -> Range<usize> {
        let seat = self.wrapped(position.turn as usize + self.seats - 1);
        if self.is_team { 0..self.seats } else { seat..seat + 1 }
    }

    /// The turn that follows a move of `seat`.
    pub fn turn_after(&self, seat: usize) -> u32 {
        if self.is_team { 0 } else { self.wrapped(seat + 1) as u32 }
    }

    pub fn moves(&self, position: &Position<N>) -> Range<Move> {
        let (first, seats) =
            if self.is_team { (self.lowest_seat, self.seats) } else { (position.turn as usize, 1) };
        4 * first as Move..4 * (first + seats) as Move
    }

    pub fn slide(&self, chosen: Move) -> Slide {
        let (seat, direction) = self.split(chosen);
        Slide { player: self.players[seat], direction }
    }

    #[inline]
    pub fn play(&self, position: &Position<N>, chosen: Move) -> After<N> {
        let (seat, direction) = self.split(chosen);
        let to = self.rink.slide(position.spots[seat], direction, &position.spots);
        if to != self.rink.goal {
            After::Position(Position { turn: self.turn_after(seat), ..position.with(seat, to) })
        } else if self.may_win(seat) {
            After::Won
        } else {
            After::Lost
        }
    }

    /// One position to stand for all that differ only in which helper of a team is which.
    #[inline]
    pub fn canonical(&self, mut position: Position<N>) -> Position<N> {
        if self.is_team {
            // Unlike a library sort, this unrolls into a few instructions with no branch.
            let spots = &mut position.spots;
            for last in 2..N {
                for i in (1..last).rev() {
                    let (a, b) = (spots[i], spots[i + 1]);
                    (spots[i], spots[i + 1]) = (a.min(b), a.max(b));
                }
            }
        }
        position
    }

    fn split(&self, chosen: Move) -> (usize, Direction) {
        (self.wrapped(usize::from(chosen / 4)), Direction::ALL[usize::from(chosen % 4)])
    }

    /// The seat with this number, going round at most once.
    fn wrapped(&self, seat: usize) -> usize {
        if seat < self.seats { seat } else { seat - self.seats }
    }
}

/// Evaluates `$body` with the constant `$n` set to a size of position that holds `$seats` players.
///
/// Small positions of a fixed size are several times faster to copy, hash and compare.
macro_rules! with_room_for {
    ($seats:expr, $n:ident => $body:expr) => {
        match $seats {
            1 => {
                const $n: usize = 1;
                $body
            }
            2..=4 => {
                const $n: usize = 4;
                $body
            }
            _ => {
                const $n: usize = $crate::rules::Player::COUNT;
                $body
            }
        }
    };
}
pub(super) use with_room_for;
